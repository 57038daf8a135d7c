// Looks inside a segmented topic: how the broker finds the selected offset, and the bytes of its batch. Its buttons
// roll, clean and (in a sandbox) damage the log. Its actions make up the menu "On disk".
#pragma once

#include "ui/kit/throttle.h"
#include "ui/panels/files/bytes_view.h"
#include "ui/panels/topics/topic_dialogs.h"

#include <QStackedWidget>

namespace minikafka::ui {

class DiskPanel final : public Card {
public:
    explicit DiskPanel(WindowModel& model, QWidget* parent = nullptr);

    enum class Look {
        Wide,
        Stacked,   ///< For a narrow place, and with no frame of its own.
        Presented, ///< In a large font. It shows only the buttons until a record is selected.
    };
    /// `scale` enlarges the fonts.
    void setLook(Look look, double scale);
    [[nodiscard]] QAction* settingsAction() const { return m_settings; }

private:
    // The engine traces a lookup only while this panel is visible.
    void showEvent(QShowEvent*) override
    {
        m_model.setShows(&View::showsLookup, true);
        showLookup();
    }
    void hideEvent(QHideEvent*) override { m_model.setShows(&View::showsLookup, false); }

    void addDamageMenu();
    void arrange();
    void applyLook();
    void find();
    void countAsFound();
    void showSnapshot();
    void showLookup();

    WindowModel& m_model;
    LookupView* m_steps = new LookupView(m_model);
    BytesView* m_bytes = new BytesView(m_model.theme());
    QStackedWidget* m_pages = new QStackedWidget;
    QLineEdit* m_offset = makeField("Offset to find", "offset", "quiet");
    ElidedLabel* m_verdict = withName(new ElidedLabel, "What the lookup cost");
    QMenu* m_corruptions = new QMenu("&Damage", this);
    QAction* m_settings = addCommand(this, "Topic &settings…", {}, "The topic's settings, under Kafka's names",
                                     [this] { askForSettings(this, m_model); });
    QAction* m_find = addCommand(this, "&Find the offset", {"Ctrl+Shift+F"}, "Look this offset up, as a fetch does",
                                 [this] { find(); });
    QAction* m_showsBytes
        = addToggle(this, "Show &bytes", "The batch that holds the offset, byte by byte", [this] { showLookup(); });
    QAction* m_roll = addCommand(this, "&Roll", {"Ctrl+Shift+R"}, "Close the active segment, and start a new one",
                                 [this] { m_model.run(command::Maintain{Maintenance::Roll}); });
    QAction* m_expire = addCommand(this, "Run r&etention", {"Ctrl+Shift+E"},
                                   "Remove the segments that are past retention.ms or retention.bytes",
                                   [this] { m_model.run(command::Maintain{Maintenance::Expire}); });
    QAction* m_compact
        = addCommand(this, "&Compact", {"Ctrl+Shift+M"}, "In the closed segments, keep only each key's last record",
                     [this] { m_model.run(command::Maintain{Maintenance::Compact}); });
    QPushButton* m_corruptButton = menuButton(m_corruptions, "Damage", "small");
    QPushButton* m_settingsButton = buttonFor(m_settings, "Settings", "quiet");
    QBoxLayout* m_footer = nullptr;
    std::optional<Offset> m_shownOffset;
    Throttle m_throttle{120, [this] { showLookup(); }};
    double m_scale = 1;
    Look m_look = Look::Wide;
};

} // namespace minikafka::ui

// Looks inside a segmented topic: how the broker finds the selected offset, and the bytes of its batch. Its buttons
// roll, clean and (in a sandbox) damage the log. Its actions make up the menu "On disk".
#pragma once

#include "ui/kit/throttle.h"
#include "ui/panels/files/bytes_view.h"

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
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent*) override { m_model.setShows(&View::showsLookup, false); }

    void addCommands();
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
    QLineEdit* m_offset = withName(new QLineEdit, "Offset to find");
    ElidedLabel* m_verdict = withName(new ElidedLabel, "What the lookup cost");
    QMenu* m_corruptions = new QMenu("&Damage", this);
    QAction* m_settings = nullptr;
    QAction* m_find = nullptr;
    QAction* m_showsBytes = nullptr;
    QAction* m_roll = nullptr;
    QAction* m_expire = nullptr;
    QAction* m_compact = nullptr;
    QPushButton* m_corruptButton = nullptr;
    QPushButton* m_settingsButton = nullptr;
    QBoxLayout* m_footer = nullptr;
    std::optional<Offset> m_shownOffset;
    Throttle m_throttle{120, [this] { showLookup(); }};
    double m_scale = 1;
    Look m_look = Look::Wide;
};

} // namespace minikafka::ui

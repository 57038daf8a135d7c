// Inside a topic of segments: how the selected offset is found, the bytes of its batch, and the buttons that roll,
// clean and, in a sandbox, damage the log. Its actions are the menu "On disk".
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QTimer>

class QLineEdit;
class QStackedWidget;

namespace minikafka::ui {

class BytesView;
class LookupView;

class DiskPanel final : public Card {
    Q_OBJECT

public:
    explicit DiskPanel(WindowModel& model, QWidget* parent = nullptr);

    enum class Look {
        Wide,
        Stacked,   ///< For a narrow place, and with no frame of its own.
        Presented, ///< In large type, and just the buttons until a record is selected.
    };
    /// `scale` enlarges its type.
    void setLook(Look look, double scale);
    [[nodiscard]] QAction* settingsAction() const { return m_settings; }

Q_SIGNALS:
    void inputRefused(const QString& why);

protected:
    // The engine traces a lookup only while somebody looks.
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addCommands();
    void arrange();
    void applyLook();
    void find();
    void countAsFound();
    void showSnapshot();
    void showLookup();

    WindowModel& m_model;
    LookupView* m_steps;
    BytesView* m_bytes;
    QStackedWidget* m_pages;
    QLineEdit* m_offset;
    ElidedLabel* m_verdict;
    QMenu* m_corruptions;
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
    QTimer m_rest; ///< Nobody can read sixty pages a second.
    double m_scale = 1;
    Look m_look = Look::Wide;
    bool m_isBehind = false;
};

} // namespace minikafka::ui

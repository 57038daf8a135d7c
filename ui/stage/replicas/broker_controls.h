// The menus and the buttons that act on the brokers.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"
#include "ui/stage/replicas/replica_rows.h"

namespace minikafka::ui {

[[nodiscard]] QMenu* makeBrokerMenu(WindowModel& model, int id, QWidget* parent);
/// This menu is hidden while there is only one broker and that broker runs normally.
[[nodiscard]] QMenu* makeBrokersMenu(WindowModel& model, QAction* overview, QWidget* parent);

/// The buttons on the brokers' cards. They are real widgets over the picture, so the keyboard and a screen reader
/// reach them, and a saved picture leaves them out.
class BrokerButtons {
public:
    BrokerButtons(QWidget& view, WindowModel& model);

    /// Puts the buttons on the cards of `rows`, and hides the buttons of every other broker.
    void place(std::span<const ReplicaRow> rows) const;

private:
    struct Buttons {
        QPushButton* stop;
        QPushButton* pause;
        QPushButton* more;
    };

    std::map<int, Buttons> m_byBroker;
};

} // namespace minikafka::ui

// The menus and the buttons that act on the brokers.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

[[nodiscard]] QMenu* makeBrokerMenu(WindowModel& model, int id, QWidget* parent);
/// This menu is hidden while there is only one broker and that broker runs normally.
[[nodiscard]] QMenu* makeBrokersMenu(WindowModel& model, QAction* overview, QWidget* parent);

/// Where one broker's buttons go. A button with an empty place is hidden.
struct BrokerButtonPlaces {
    BrokerInfo broker;
    double unit = 1;
    QRectF stop, isolate, more;
};

/// The buttons on the brokers' cards. They are real widgets over the picture, so the keyboard and a screen reader
/// reach them, and a saved picture leaves them out.
class BrokerButtons {
public:
    BrokerButtons(QWidget& view, WindowModel& model);

    /// Hides the buttons of every broker that is not in `places`.
    void place(std::span<const BrokerButtonPlaces> places) const;

private:
    struct Buttons {
        QPushButton* stop;
        QPushButton* isolate;
        QPushButton* more;
    };

    std::map<int, Buttons> m_byBroker;
};

/// Gives a button over a picture its place, and a size of type that suits `unit`.
void placeOnPicture(QPushButton* button, const QRectF& where, double unit);

} // namespace minikafka::ui

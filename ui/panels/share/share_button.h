// The one button that shares the broker with a class. While it is shared, it shows the code for latecomers. Its actions
// go in the Ports menu.
#pragma once

#include "ui/kit/dialogs.h"
#include "ui/model/window_model.h"

#include <QPointer>

namespace minikafka::ui {

class ShareButton final : public QPushButton {
    Q_OBJECT

public:
    explicit ShareButton(WindowModel& model);

    /// Turns HTTP on too, at `port`, if it is off.
    void share(int port);

Q_SIGNALS:
    void wanted();

private:
    void act(command::Share::Act what) { m_model.run(Command{command::Share{what}, {}}); }
    void showSnapshot();

    WindowModel& m_model;
    QAction* m_freeze;
    QAction* m_stop;
    QPointer<QDialog> m_dialog;
    bool m_wantsDialog = false;
};

} // namespace minikafka::ui

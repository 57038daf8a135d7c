// The switch for the HTTP port, with its address. Its actions are the HTTP menu's.
#pragma once

#include "ui/common/window_model.h"
#include "ui/window/banner.h"

#include <QAbstractButton>

namespace minikafka::ui {

class HttpSwitch final : public QAbstractButton {
    Q_OBJECT

public:
    /// `port` is the one to try when it is first switched on.
    HttpSwitch(WindowModel& model, Banner& banner, int port, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void flip();
    void askForPort();
    void showSnapshot();

    WindowModel& m_model;
    Banner& m_banner;
    int m_port;
    HttpState m_shown;
    QAction* m_serve;
    QAction* m_copy;
};

} // namespace minikafka::ui

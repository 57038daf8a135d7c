// The switch for one of the two ports, with its address. Its actions go in the Ports menu.
#pragma once

#include "ui/common/window_model.h"
#include "ui/window/banner.h"

#include <QAbstractButton>

namespace minikafka::ui {

class PortSwitch final : public QAbstractButton {
    Q_OBJECT

public:
    enum class Kind { Http, Kafka };

    /// `port` is the one to try when it is first switched on.
    PortSwitch(Kind kind, WindowModel& model, Banner& banner, int port, QWidget* parent = nullptr);

    [[nodiscard]] QAction* switchAction() const { return m_serve; }
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QString name() const { return m_isHttp ? "HTTP" : "Kafka"; }
    [[nodiscard]] QString labelFor(int port) const;
    void start(int port);
    void flip();
    void askForPort();
    void showSnapshot();

    bool m_isHttp;
    WindowModel& m_model;
    Banner& m_banner;
    int m_port;
    PortState m_shown;
    QAction* m_serve;
    QAction* m_copy;
};

} // namespace minikafka::ui

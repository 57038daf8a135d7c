// The switch for one of the two ports, with its address. Its actions go in the Ports menu.
#pragma once

#include "core/base/io/address.h"
#include "ui/kit/banner.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class PortSwitch final : public QAbstractButton {
public:
    /// `kind` is Http or Kafka. `port` is the port to try when the switch is first turned on.
    PortSwitch(Notice::Kind kind, WindowModel& model, Banner& banner, int port);

    [[nodiscard]] QAction* switchAction() const { return m_serve; }
    /// The port in use, or the port to try next.
    [[nodiscard]] int port() const { return m_port; }
    [[nodiscard]] QSize sizeHint() const override;

private:
    void paintEvent(QPaintEvent* event) override;
    [[nodiscard]] QString name() const { return m_isHttp ? "HTTP" : "Kafka"; }
    [[nodiscard]] QString label() const { return QString(m_isHttp ? "HTTP  127.0.0.1:%1" : "Kafka  :%1").arg(m_port); }
    [[nodiscard]] PortKind portKind() const { return m_isHttp ? PortKind::Http : PortKind::Kafka; }
    void start(int port) { m_model.engine().startPort(portKind(), port); }
    void flip();
    void showSnapshot();

    bool m_isHttp;
    WindowModel& m_model;
    Banner& m_banner;
    int m_port;
    PortState m_shown;
    QAction* m_serve = addToggle(this, m_isHttp ? "&Serve HTTP" : "Serve &Kafka clients", {}, [this] { flip(); });
    QAction* m_copy = nullptr;
};

} // namespace minikafka::ui

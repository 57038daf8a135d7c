// The switch for one of the two ports, with its address. Its actions go in the Ports menu.
#pragma once

#include "core/base/io/address.h"
#include "ui/kit/banner.h"
#include "ui/model/window_model.h"

#include <QAbstractButton>

namespace minikafka::ui {

class PortSwitch : public QAbstractButton {
    Q_OBJECT

public:
    enum class Kind { Http, Kafka };

    /// `port` is the one to try when it is first switched on.
    PortSwitch(Kind kind, WindowModel& model, Banner& banner, int port, QWidget* parent = nullptr);

    /// Where the Kafka port is opened, if the user asks for that.
    void setNetworkHost(std::string host) { m_networkHost = std::move(host); }
    [[nodiscard]] QAction* switchAction() const { return m_serve; }
    /// The one in use, or to be tried next.
    [[nodiscard]] int port() const { return m_port; }
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QString name() const { return m_isHttp ? "HTTP" : "Kafka"; }
    [[nodiscard]] QString labelFor(int port) const;
    void start(int port);
    void flip();
    void askForPort();
    void flipNetwork();
    void showSnapshot();

    bool m_isHttp;
    WindowModel& m_model;
    Banner& m_banner;
    int m_port;
    std::string m_networkHost = everyAddress;
    PortState m_shown;
    QAction* m_serve;
    QAction* m_copy;
    QAction* m_network = nullptr; ///< Only the Kafka port has one: HTTP is opened by sharing.
};

} // namespace minikafka::ui

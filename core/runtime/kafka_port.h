// Puts the Kafka ports in front of whichever data folder is open, and keeps them in step with its brokers.
#pragma once

#include "core/adapters/tcp/server.h"
#include "core/teaching/session/session.h"

namespace minikafka {

class KafkaPort {
public:
    /// `session` gives null while no folder is open. `used` is called for each request.
    KafkaPort(Clock& clock, wire::ServerOptions options, std::function<Session*()> session, std::function<void()> used);

    Result<void> start(int port);
    /// Moves the ports to that address, at once if they are open. Clients then connect again.
    Result<void> setHost(const std::string& host);
    /// It is for this computer only when it next starts.
    void stop();
    void observe(const Event& event);
    /// Call it before the session goes. Clients then connect again, and find the next one.
    void leaveFolder();

    [[nodiscard]] const PortState& state() const { return m_state; }

private:
    [[nodiscard]] wire::ServerHandlers handlers();
    void followBrokersSoon();

    Clock& m_clock;
    wire::ServerOptions m_options;
    std::function<Session*()> m_session;
    std::function<void()> m_used;
    PortState m_state;
    std::unique_ptr<wire::Server> m_server;
    Timer m_followTimer;
};

} // namespace minikafka

// The Kafka ports of the data folder that is open: one port for each broker that is running.
#pragma once

#include "core/adapters/tcp/server.h"
#include "core/runtime/workspace.h"

namespace minikafka {

class KafkaPort {
public:
    KafkaPort(Workspace& workspace, wire::ServerOptions options);

    Result<void> start(int port);
    /// Moves the ports to that address, at once if they are open. Clients then connect again.
    Result<void> setHost(const std::string& host);
    /// Also forgets the host, so that the next start is for this computer only.
    void stop();
    void observe(const Event& event);
    /// Call it before the session is replaced. Clients then connect again, and reach the new session.
    void dropConnections();

    [[nodiscard]] const PortState& state() const { return m_state; }

private:
    [[nodiscard]] wire::ServerHandlers handlers();
    void followBrokersSoon();

    Workspace& m_workspace;
    wire::ServerOptions m_options;
    PortState m_state;
    std::unique_ptr<wire::Server> m_server;
    Timer m_followTimer;
};

} // namespace minikafka

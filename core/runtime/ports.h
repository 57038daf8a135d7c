// The network ports through which other programs reach a workspace: HTTP, and Kafka's protocol. They outlive the
// workspace's session, and serve whichever session is open.
#pragma once

#include "core/teaching/commands/command.h"
#include "core/teaching/inspect/snapshot.h"

namespace minikafka {

class Session;

class Port {
public:
    virtual ~Port() = default;

    /// Port 0 picks a free port. If it cannot be opened, the old port stays open. state() holds the outcome too.
    virtual Result<void> start(int port) = 0;
    virtual void stop() = 0;
    [[nodiscard]] const PortState& state() const { return m_state; }

    // The workspace calls these two.
    virtual void observe(const Event& event) = 0;
    /// `next` replaces the workspace's session, if that has one. It is null if the workspace is closing.
    virtual void sessionWillClose(const Session* next) = 0;

protected:
    PortState m_state;
};

class HttpPort : public Port {
public:
    /// Starts or stops sharing the port with the class, or acts on the guests. Returns what a console prints.
    virtual Result<std::string> share(const command::Share& request) = 0;
    [[nodiscard]] virtual const std::shared_ptr<const ShareState>& shareState() const = 0;
};

class KafkaPort : public Port {
public:
    /// Chooses the address to listen on, until the port stops. An open port moves at once, and clients connect again.
    virtual Result<void> setHost(const std::string& host) = 0;
};

struct Ports {
    std::unique_ptr<HttpPort> http;
    std::unique_ptr<KafkaPort> kafka;
};

} // namespace minikafka

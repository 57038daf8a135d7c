// The ports through which other programs reach a workspace: HTTP, Kafka's protocol, and scripts from `minikafka run`.
#pragma once

#include "core/teaching/commands/command.h"
#include "core/teaching/inspect/snapshot.h"

namespace minikafka {

class Session;

class Ports {
public:
    virtual ~Ports() = default;

    /// Port 0 picks a free port. The port's state holds the outcome too, for the next snapshot.
    virtual Result<void> startHttp(int port) = 0;
    virtual Result<void> startKafka(int port) = 0;
    virtual void stopHttp() = 0;
    virtual void stopKafka() = 0;
    /// Chooses the address that the Kafka port listens on, until that port stops.
    virtual Result<void> setKafkaHost(const std::string& host) = 0;
    /// Starts or stops sharing the HTTP port with the class, or acts on the guests. Returns what a console prints.
    virtual Result<std::string> share(const command::Share& request) = 0;

    [[nodiscard]] virtual const PortState& httpState() const = 0;
    [[nodiscard]] virtual const PortState& kafkaState() const = 0;
    [[nodiscard]] virtual const std::shared_ptr<const ShareState>& shareState() const = 0;

    // The workspace calls these three.
    virtual void observe(const Event& event) = 0;
    /// `next` replaces the workspace's session, if that has one. It is null if the workspace is closing.
    virtual void sessionWillClose(const Session* next) = 0;
    virtual void sessionOpened(Session& session) = 0;
};

} // namespace minikafka

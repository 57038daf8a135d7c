// The Kafka ports of the data folder that is open: one port for each broker that is running.
#include "core/runtime/desktop/desktop_platform.h"

namespace minikafka {
namespace {

class DesktopKafkaPort final : public KafkaPort {
public:
    DesktopKafkaPort(Workspace& workspace, const PortOptions& options)
        : m_workspace(workspace)
        , m_options(options.kafka)
    {
    }

    Result<void> start(int port) override
    {
        if (m_server && m_server->port() == port)
            return {};
        const std::optional before = m_server ? std::optional(m_server->port()) : std::nullopt;
        m_server.reset(); // First, because brokers 2 and up may hold the port that is wanted.
        auto server = wire::Server::listen(port, handlers(), m_options);
        const Result<void> outcome = server ? Result<void>{} : fail(server.error());
        const int suggested = server ? 0 : wire::Server::freePortAfter(port);
        if (!server && before)
            server = wire::Server::listen(*before, handlers(), m_options);
        if (server)
            m_server = std::move(*server);
        m_state = {m_server != nullptr, m_server ? m_server->port() : port, outcome ? "" : outcome.error().message,
                   suggested, m_state.attempts + 1};
        if (m_server && !meansOnlyThisComputer(m_options.host)) {
            const auto addresses = addressesFor(m_options.host);
            m_state.networkAddress = addresses.empty() ? m_options.host : addresses.front();
        }
        return outcome;
    }

    Result<void> setHost(const std::string& host) override
    {
        const std::string plain = meansOnlyThisComputer(host) ? wire::ServerOptions().host
                                  : meansEveryAddress(host)   ? everyAddress
                                                              : addressesFor(host).front();
        if (std::exchange(m_options.host, plain) == plain || !m_server)
            return {};
        m_server.reset();
        return start(m_state.port);
    }

    /// Also forgets the host, so that the next start is for this computer only.
    void stop() override
    {
        m_options.host = wire::ServerOptions().host;
        m_server.reset();
        m_state = {false, m_state.port, {}, 0, m_state.attempts + 1};
    }

    void observe(const Event& event) override
    {
        if (event.as<event::BrokerChanged>() || event.as<event::TopicCreated>() || event.as<event::TopicLoaded>()
            || event.as<event::ReplicasAdded>())
            followBrokersSoon();
    }

    void sessionWillClose(const Session* next) override
    {
        if (!next || !next->kafka())
            return stop();
        if (m_server)
            m_server->dropConnections(); // Clients then connect again, and reach the new session.
        followBrokersSoon();
    }

private:
    /// Null unless the open session speaks Kafka's protocol.
    [[nodiscard]] Session* served() const
    {
        Session* session = m_workspace.session();
        return session && session->kafka() ? session : nullptr;
    }

    [[nodiscard]] wire::ServerHandlers handlers()
    {
        const auto announce = [this](Event::What what) {
            if (Session* session = served())
                session->announce({Origin::Kafka, {}, {}, std::move(what)});
        };
        wire::ServerHandlers handlers;
        handlers.serve = [this](const auto& peer, std::string_view request, wire::Deliver deliver) {
            if (!served())
                return deliver({.closes = true});
            m_workspace.noteKafkaRequest();
            served()->kafka()->serve(peer, request, std::move(deliver));
        };
        handlers.refused = [announce](std::string what, std::string cause) {
            announce(event::Refused{std::move(what), std::move(cause)});
        };
        handlers.peerLeft = [announce] { announce(event::Spoke{}); };
        handlers.runningBrokers = [this] {
            BrokerSet running;
            if (!served())
                return running;
            for (const BrokerInfo& broker : served()->cluster().describeBrokers().brokers) {
                if (!broker.isStopped)
                    running.add(broker.id);
            }
            return running;
        };
        return handlers;
    }

    /// This waits for the event loop, because the broker may now be serving a connection that is about to be closed.
    void followBrokersSoon()
    {
        if (!m_server)
            return;
        m_followTimer = m_workspace.clock().after(Milliseconds(0), [this] {
            if (m_server)
                m_server->followBrokers();
        });
    }

    Workspace& m_workspace;
    wire::ServerOptions m_options;
    std::unique_ptr<wire::Server> m_server;
    Timer m_followTimer;
};

} // namespace

std::unique_ptr<KafkaPort> makeKafkaPort(Workspace& workspace, const PortOptions& options)
{
    return std::make_unique<DesktopKafkaPort>(workspace, options);
}

} // namespace minikafka

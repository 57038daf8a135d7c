#include "core/runtime/desktop/kafka_port.h"

#include "core/adapters/network/network.h"

namespace minikafka {

KafkaPort::KafkaPort(Workspace& workspace, wire::ServerOptions options)
    : m_workspace(workspace)
    , m_options(std::move(options))
{
}

wire::ServerHandlers KafkaPort::handlers()
{
    const auto announce = [this](Event::What what) {
        if (Session* session = m_workspace.session(); session && session->kafka())
            session->announce({Origin::Kafka, {}, {}, std::move(what)});
    };
    wire::ServerHandlers handlers;
    handlers.serve = [this](const std::shared_ptr<wire::Peer>& peer, std::string_view request, wire::Deliver deliver) {
        Session* session = m_workspace.session();
        if (!session || !session->kafka())
            return deliver({.closes = true});
        m_workspace.noteKafkaRequest();
        session->kafka()->serve(peer, request, std::move(deliver));
    };
    handlers.refused = [announce](std::string what, std::string cause) {
        announce(event::Refused{std::move(what), std::move(cause)});
    };
    handlers.peerLeft = [announce] { announce(event::Spoke{}); };
    handlers.runningBrokers = [this] {
        BrokerSet running;
        Session* session = m_workspace.session();
        if (!session || !session->kafka())
            return running;
        for (const BrokerInfo& broker : session->cluster().describeBrokers().brokers) {
            if (!broker.isStopped)
                running.add(broker.id);
        }
        return running;
    };
    return handlers;
}

Result<void> KafkaPort::start(int port)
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

Result<void> KafkaPort::setHost(const std::string& host)
{
    const std::string plain = meansOnlyThisComputer(host) ? wire::ServerOptions().host
                              : meansEveryAddress(host)   ? everyAddress
                                                          : addressesFor(host).front();
    if (std::exchange(m_options.host, plain) == plain || !m_server)
        return {};
    m_server.reset();
    return start(m_state.port);
}

void KafkaPort::stop()
{
    m_options.host = wire::ServerOptions().host;
    m_server.reset();
    m_state = {false, m_state.port, {}, 0, m_state.attempts + 1};
}

void KafkaPort::observe(const Event& event)
{
    if (event.as<event::BrokerChanged>() || event.as<event::TopicCreated>() || event.as<event::TopicLoaded>()
        || event.as<event::ReplicasAdded>())
        followBrokersSoon();
}

void KafkaPort::dropConnections()
{
    if (m_server)
        m_server->dropConnections();
    followBrokersSoon();
}

/// This waits for the event loop, because the broker may now be serving a connection that is about to be closed.
void KafkaPort::followBrokersSoon()
{
    if (!m_server)
        return;
    m_followTimer = m_workspace.clock().after(Milliseconds(0), [this] {
        if (m_server)
            m_server->followBrokers();
    });
}

} // namespace minikafka

// The Kafka ports of the data folder that is open: one port for each broker that is running. While the broker is
// shared, guests reach them too, and must log in.
#include "core/runtime/desktop/desktop_platform.h"
#include "core/runtime/desktop/kafka_guest.h"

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
        followGuests();
        return outcome;
    }

    void welcomeGuests(std::shared_ptr<http::Guests> guests, const std::vector<std::string>& addresses) override
    {
        if (guests == m_guests && addresses == m_guestAddresses)
            return;
        m_guests = std::move(guests);
        m_guestAddresses = addresses;
        if (m_guests)
            m_guests->removeKafkaMembers = [this](int guest) { removeMembersOf(guest); };
        followGuests();
    }

    void stop() override
    {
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

    void serve(const std::shared_ptr<wire::Peer>& peer, std::string_view request, wire::Deliver deliver)
    {
        if (!served())
            return deliver({.closes = true});
        m_workspace.noteKafkaRequest();
        if (!peer->logIn) // Only guests log in.
            m_workspace.hooks().requestArrived();
        served()->kafka()->serve(peer, request, std::move(deliver));
    }

    /// Nothing limits the rate of a client that has not logged in, so its answers are held back. A refusal waits
    /// longest.
    void serveStranger(const std::shared_ptr<wire::Peer>& peer, std::string_view request, wire::Deliver deliver)
    {
        if (!served())
            return deliver({.closes = true});
        served()->kafka()->serve(peer, request, [this, peer, deliver](wire::Delivery answer) {
            const bool isRefused = answer.closes || (peer->isStranger() && peer->sasl == wire::Peer::Sasl::Over);
            later(isRefused ? http::Guests::refusalDelay : Milliseconds(10), [deliver, answer] { deliver(answer); });
        });
    }

    /// As with Kafka's quotas, a client that is too fast is not refused. It is made to wait.
    void serveGuest(const std::shared_ptr<wire::Peer>& peer, std::string_view request, wire::Deliver deliver)
    {
        const auto& user = static_cast<const KafkaGuest&>(*peer->user);
        const Milliseconds wait = user.guests().serveWhenDue(*user.guest(), request.size(), [&] {
            serve(peer, request, [guest = user.guest(), deliver](wire::Delivery answer) {
                http::Guests::chargeResponse(*guest, answer.frame.size());
                deliver(std::move(answer));
            });
        });
        if (wait > Milliseconds(0)) {
            later(wait, [this, peer, deliver, bytes = std::string(request)] {
                if (peer->isOpen)
                    serveGuest(peer, bytes, deliver);
            });
        }
    }

    void later(Milliseconds delay, std::function<void()> action)
    {
        const std::uint64_t key = ++m_lastWait;
        m_waits[key] = m_workspace.clock().after(delay, [this, key, action = std::move(action)] {
            m_waits.erase(key);
            action();
        });
    }

    void removeMembersOf(int guest) const
    {
        Broker* broker = served() ? served()->broker() : nullptr;
        if (!broker)
            return;
        for (const auto& [group, memberId] : broker->coordinator().membersOf(guest))
            broker->leaveGroup(group, {memberId});
        for (const auto& [group, memberId] : broker->shareProtocol()->membersOf(guest))
            broker->shareProtocol()->dismiss(group, memberId);
    }

    void followGuests()
    {
        if (m_server)
            m_server->welcomeGuestsAt(m_guestAddresses);
        const std::string address = m_server && !m_guestAddresses.empty() ? m_guestAddresses.front() : "";
        if (std::exchange(m_state.networkAddress, address) != address)
            m_workspace.hooks().changed();
    }

    [[nodiscard]] wire::ServerHandlers handlers()
    {
        const auto announce = [this](Event::What what) {
            if (Session* session = served())
                session->announce({Origin::Kafka, {}, {}, std::move(what)});
        };
        wire::ServerHandlers handlers;
        handlers.serve = [this](const auto& peer, std::string_view request, wire::Deliver deliver) {
            if (peer->isStranger())
                serveStranger(peer, request, std::move(deliver));
            else if (peer->logIn)
                serveGuest(peer, request, std::move(deliver));
            else
                serve(peer, request, std::move(deliver));
        };
        handlers.logIn = [this](const std::string& name, const std::string& password, const std::string& address) {
            return KafkaGuest::logIn(m_guests, name, password, address);
        };
        handlers.refused = [announce](std::string what, std::string cause) {
            announce(event::Refused{std::move(what), std::move(cause)});
        };
        handlers.peerLeft = [this, announce] {
            if (wire::Service* service = served() ? served()->kafka() : nullptr)
                service->shareSessions.closeAbandoned();
            announce(event::Spoke{});
        };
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
    std::shared_ptr<http::Guests> m_guests; ///< Null while sharing is off.
    std::vector<std::string> m_guestAddresses;
    std::unique_ptr<wire::Server> m_server;
    Timer m_followTimer;
    std::map<std::uint64_t, Timer> m_waits;
    std::uint64_t m_lastWait = 0;
};

} // namespace

std::unique_ptr<KafkaPort> makeKafkaPort(Workspace& workspace, const PortOptions& options)
{
    return std::make_unique<DesktopKafkaPort>(workspace, options);
}

} // namespace minikafka

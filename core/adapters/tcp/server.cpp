#include "core/adapters/tcp/server.h"

#include "core/adapters/network/listen.h"
#include "core/adapters/tcp/connection.h"

#include <QTcpServer>
#include <QTimer>

namespace minikafka::wire {
namespace {

constexpr int highestPort = UINT16_MAX;
constexpr const char* ownAddress = "127.0.0.1";

Result<void> listenOn(QTcpServer& listener, int port, const std::string& host)
{
    listener.setListenBacklogSize(1'024);
    if (port > highestPort)
        return refuse("The highest port is ", highestPort);
    return listenAlone(listener, QHostAddress(QString::fromStdString(host)), port);
}

bool areFree(int first)
{
    for (int port = first; port < first + maxBrokers; ++port) {
        if (QTcpServer probe; !listenOn(probe, port, ownAddress))
            return false;
    }
    return true;
}

class Ports final : public Server {
public:
    Ports(int port, ServerHandlers handlers, ServerOptions options)
        : m_context{std::move(handlers), options}
        , m_port(port)
    {
        m_sweeper.setInterval(std::min(Milliseconds(1'000), options.requestTimeout / 4));
        QObject::connect(&m_sweeper, &QTimer::timeout, &m_sweeper, [this] {
            for (Connection* connection : std::set(m_context.connections))
                connection->checkDeadline();
            if (m_context.connections.empty())
                m_sweeper.stop();
        });
    }
    ~Ports() override
    {
        m_context.handlers.peerLeft = [] {};
        m_listeners.clear();
    }

    [[nodiscard]] int port() const override { return m_port; }

    /// Lists the running brokers. `host` is the address that the client connected to, so we know that it can reach it.
    std::vector<Endpoint> endpoints(const std::string& host)
    {
        std::vector<Endpoint> all;
        for (const int broker : m_context.handlers.runningBrokers().list()) {
            if (const QTcpServer& listener = open(broker, host); listener.isListening())
                all.push_back({broker, host, listener.serverPort()});
        }
        return all;
    }

    void followBrokers() override
    {
        const BrokerSet running = m_context.handlers.runningBrokers();
        std::erase_if(m_listeners, [&](const auto& it) {
            return !running.contains(it.first.first) || !m_addresses.contains(it.first.second);
        });
        for (const std::string& address : m_addresses)
            endpoints(address);
    }

    void welcomeGuestsAt(const std::vector<std::string>& addresses) override
    {
        m_addresses = {addresses.begin(), addresses.end()};
        m_addresses.insert(ownAddress);
        followBrokers();
    }

    void dropConnections() override
    {
        for (Connection* connection : std::set(m_context.connections))
            connection->drop();
    }

private:
    /// Returns the broker's listener, and opens it if needed. It is the Qt parent of its connections, and closes them.
    QTcpServer& open(int broker, const std::string& host)
    {
        const auto [entry, isNew] = m_listeners.try_emplace({broker, host});
        QTcpServer& listener = entry->second;
        if (!isNew)
            return listener;
        const int wanted = m_port + broker - 1;
        if (!listenOn(listener, wanted, host)
            && listenOn(listener, 0, host)) // Any free port: Metadata tells clients which.
            m_context.handlers.refused(
                concat("port ", wanted, " for Broker ", broker),
                concat("Another program has it, so that broker listens on ", listener.serverPort(), "."));
        QObject::connect(&listener, &QTcpServer::newConnection, &listener, [this, &listener, broker, host] {
            while (QTcpSocket* socket = listener.nextPendingConnection())
                accept(socket, listener, broker, host);
        });
        return listener;
    }

    void accept(QTcpSocket* socket, QTcpServer& listener, int broker, const std::string& host)
    {
        const std::string address = socket->peerAddress().toString().toStdString();
        const auto peer = std::make_shared<Peer>(Peer{broker, address, [this, host] { return endpoints(host); }});
        if (host != ownAddress)
            peer->logIn = [logIn = m_context.handlers.logIn, address](const auto& name, const auto& password) {
                return logIn(name, password, address);
            };
        auto* connection = new Connection(socket, peer, m_context, &listener);
        if (const auto room = checkRoom(*peer); !room)
            connection->refuse(room.error().message);
        if (!m_sweeper.isActive())
            m_sweeper.start();
    }

    /// Guests cannot take all the connections, and one address cannot take all of the guests' share.
    [[nodiscard]] Result<void> checkRoom(const Peer& newest) const
    {
        const std::size_t most = m_context.options.maxConnections;
        if (m_context.connections.size() > most)
            return refuse("The limit is ", counted(std::int64_t(most), "connection"), ".");
        if (!newest.logIn)
            return {};
        std::size_t ofGuests = 0;
        std::size_t ofAddress = 0;
        for (const Connection* it : m_context.connections) {
            ofGuests += it->peer().logIn ? 1U : 0U;
            ofAddress += it->peer().logIn && it->peer().address == newest.address ? 1U : 0U;
        }
        if (ofGuests > most * 95 / 100 || ofAddress > most * 2 / 3)
            return refuse("Guests, or those at ", newest.address, ", have all the connections that they may have.");
        return {};
    }

    ConnectionContext m_context;
    int m_port;
    std::set<std::string> m_addresses{ownAddress};
    std::map<std::pair<int, std::string>, QTcpServer> m_listeners; ///< By broker and address.
    QTimer m_sweeper;
};

} // namespace

int Server::freePortAfter(int taken)
{
    constexpr int step = 100; // 9092, 9192, 9292: the last digits still show which broker a port belongs to.
    for (int port = taken + step; port < std::min(taken + (20 * step), highestPort); port += step) {
        if (areFree(port))
            return port;
    }
    return 0;
}

Result<std::unique_ptr<Server>> Server::listen(int port, ServerHandlers handlers, ServerOptions options)
{
    constexpr int tries = 20;
    int first = port;
    for (int attempt = 0; attempt == 0 || (port == 0 && attempt < tries && !areFree(first)); ++attempt) {
        QTcpServer probe;
        if (const auto opened = listenOn(probe, port, ownAddress); !opened) {
            const bool isTaken = opened.error().code == ErrorCode::Locked;
            return fail(isTaken ? ErrorCode::Locked : ErrorCode::Io,
                        isTaken ? concat("Port ", port, " is in use by another program, perhaps a real Kafka.")
                                : concat("Port ", port, " cannot be opened: ", opened.error().message, "."));
        }
        first = probe.serverPort();
    }
    auto server = std::make_unique<Ports>(first, std::move(handlers), options);
    server->followBrokers();
    return server;
}

} // namespace minikafka::wire

#include "core/adapters/http_server/server.h"

#include "core/adapters/http_server/connection.h"
#include "core/adapters/network/listen.h"
#include "core/base/io/address.h"

#include <QSysInfo>
#include <QTcpServer>

#include <list>

namespace minikafka::http {
namespace {

/// Accepts clients as Connections, and watches their deadlines.
class Listener final : public QTcpServer {
public:
    explicit Listener(ConnectionContext& context) : m_context(context)
    {
        setListenBacklogSize(1024); // With the default of 50, a burst of clients waits seconds to get in.
        context.sweeper.setSingleShot(true);
        connect(&context.sweeper, &QTimer::timeout, this, &Listener::sweep);
        connect(this, &QTcpServer::acceptError, this, [this] { m_context.sweepSoon(); });
    }

    void admit(qintptr descriptor, bool isGuest)
    {
        const std::size_t limit = m_context.options.maxConnections;
        if (m_connections.size() >= limit / 2)
            forgetClosed();
        auto* connection = new Connection(descriptor, m_context, this, isGuest);
        m_connections.emplace_back(connection); // It deletes itself when it disconnects.

        // Some connections are reserved for the teacher, and one guest address cannot use all the others.
        std::size_t count = m_connections.size();
        std::size_t most = isGuest ? limit - (limit / 20) : limit;
        if (isGuest && count <= most && count > limit * 2 / 3) {
            most = limit * 2 / 3;
            count = static_cast<std::size_t>(std::ranges::count_if(
                m_connections, [&](const auto& it) { return it && it->guestAddress() == connection->guestAddress(); }));
        }
        if (count > most)
            connection->refuseAndClose(
                errorResponse(isGuest ? 429 : 503, concat("The limit is ", counted(qint64(most), "connection"),
                                                          isGuest ? " for guests." : ".")));
        constexpr std::size_t mostRefused = 32; // A refused client holds a file descriptor for a moment.
        if (count > most + mostRefused)
            connection->abort();
    }

    void dropGuestsAt(const QHostAddress& address)
    {
        for (const auto& connection : std::list(m_connections)) {
            if (connection && !connection->guestAddress().empty() && connection->localAddress() == address)
                connection->abort();
        }
    }

private:
    void incomingConnection(qintptr descriptor) override { admit(descriptor, false); }

    void sweep()
    {
        m_context.sweepsSoon = false;
        for (const auto& connection : m_connections) {
            if (connection)
                connection->checkDeadline();
        }
        forgetClosed();
        resumeAccepting(); // Qt stops accepting if it runs out of file descriptors.
        std::optional<Milliseconds> first;
        for (const auto& connection : m_connections) {
            if (const auto left = connection->timeLeft())
                first = std::min(*left, first.value_or(*left));
        }
        if (first && !m_context.sweepsSoon) // A long Qt timer may be 5% late, so start a shorter one.
            m_context.sweeper.start(std::max(*first * 9 / 10, Milliseconds(200)));
    }

    void forgetClosed()
    {
        m_connections.remove_if([](const QPointer<Connection>& connection) {
            return !connection || connection->state() == QAbstractSocket::UnconnectedState;
        });
    }

    ConnectionContext& m_context;
    std::list<QPointer<Connection>> m_connections;
};

/// Listens at one of this computer's network addresses. A client is a guest because it connects here. Nothing in its
/// request can change that.
class GuestListener final : public QTcpServer {
public:
    explicit GuestListener(Listener& main) : m_main(main) { setListenBacklogSize(1024); }

private:
    void incomingConnection(qintptr descriptor) override { m_main.admit(descriptor, true); }

    Listener& m_main;
};

class QtServer final : public Server {
public:
    QtServer(ServerHandlers handlers, ServerOptions options)
        : m_context{
              std::move(handlers), options, QSysInfo::machineHostName().toStdString(), {}, QObject(), {}, QTimer()}
    {
    }

    Result<void> listen(int port)
    {
        if (const auto opened = listenAlone(m_listener, QHostAddress::LocalHost, port); !opened) {
            if (opened.error().code == ErrorCode::Locked)
                return fail(ErrorCode::Locked, "Port ", port, " is in use by another program.");
            return fail(ErrorCode::Io, "Cannot listen on port ", port, ": ", opened.error().message, ".");
        }
        m_context.address = withPort("127.0.0.1", m_listener.serverPort());
        return {};
    }

    [[nodiscard]] int port() const override { return m_listener.serverPort(); }

    Result<std::vector<std::string>> welcomeGuestsAt(const std::vector<std::string>& addresses) override
    {
        std::erase_if(m_guestListeners, [&](const auto& it) {
            const bool isWanted = std::ranges::find(addresses, it.first) != addresses.end();
            if (!isWanted)
                m_listener.dropGuestsAt(it.second.serverAddress());
            return !isWanted;
        });
        std::vector<std::string> open;
        std::string problem;
        for (const std::string& address : addresses) {
            GuestListener& listener = m_guestListeners.try_emplace(address, m_listener).first->second;
            const auto opened = listener.isListening()
                                    ? Result<void>{}
                                    : listenAlone(listener, QHostAddress(QString::fromStdString(address)), port());
            if (opened) {
                listener.resumeAccepting(); // As in sweep().
                open.push_back(address);
            } else if (opened.error().code == ErrorCode::NotFound) {
                problem = concat(address, " is not one of this computer's addresses.");
            } else {
                problem = concat("Cannot listen at ", withPort(address, port()), ": ", opened.error().message, ".");
            }
        }
        if (open.empty() && !problem.empty())
            return fail(ErrorCode::Io, problem);
        return open;
    }

private:
    ConnectionContext m_context;
    Listener m_listener{m_context};
    std::map<std::string, GuestListener> m_guestListeners;
};

} // namespace

bool Server::isAvailable()
{
    return true;
}

Result<std::unique_ptr<Server>> Server::listen(int port, ServerHandlers handlers, ServerOptions options)
{
    auto server = std::make_unique<QtServer>(std::move(handlers), options);
    if (auto listening = server->listen(port); !listening)
        return fail(listening.error());
    return server;
}

int Server::freePortAfter(int taken)
{
    constexpr int tries = 50;
    const int first = taken < 1024 ? 8000 : taken + 1; // Low ports are for the administrator.
    for (int port = first; port < first + tries && port <= UINT16_MAX; ++port) {
        if (QTcpServer probe; listenAlone(probe, QHostAddress::LocalHost, port))
            return port;
    }
    return 0;
}

} // namespace minikafka::http

#include "core/http/server.h"

#include "core/http/connection.h"
#include "core/text/text.h"

#include <QHttpServer>
#include <QSysInfo>
#include <QTcpServer>
#include <QTimer>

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

private:
    void incomingConnection(qintptr descriptor) override
    {
        const std::size_t limit = m_context.options.maxConnections;
        if (m_connections.size() >= limit)
            forgetClosed();
        auto* connection = new Connection(descriptor, m_context, this);
        m_connections.emplace_back(connection);
        addPendingConnection(connection); // Qt deletes it when it disconnects.
        if (m_connections.size() > limit)
            connection->turnAway(
                errorResponse(503, concat("The limit is ", counted(qint64(limit), "connection"), ".")));
        constexpr std::size_t mostTurnedAway = 32; // Each holds a descriptor for a moment.
        if (m_connections.size() > limit + mostTurnedAway)
            connection->abort();
    }

    void sweep()
    {
        m_context.sweepsSoon = false;
        for (const auto& connection : m_connections) {
            if (connection)
                connection->checkDeadline();
        }
        forgetClosed();
        resumeAccepting(); // Qt stops for good if it ever runs out of descriptors.
        std::optional<Milliseconds> first;
        for (const auto& connection : m_connections) {
            if (const auto left = connection->timeLeft())
                first = std::min(*left, first.value_or(*left));
        }
        if (first && !m_context.sweepsSoon) // A long timer may be a twentieth late, so it stops short.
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

class QtServer final : public Server {
public:
    QtServer(ServerHandlers handlers, ServerOptions options)
        : m_context{
              std::move(handlers), options, QSysInfo::machineHostName().toStdString(), {}, QObject(), {}, {}, QTimer()}
    {
        // With no routes of its own, QHttpServer calls this for everything. Its router would decode %2F too early.
        const auto handler = [this](const QHttpServerRequest& request, auto&&) {
            if (const auto connection = std::exchange(m_context.parsing, nullptr))
                connection->serve(request.body(), !request.headers().isEmpty());
        };
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
        m_server.setMissingHandler(&m_server,
                                   [handler](const QHttpServerRequest& request, QHttpServerResponder& responder) {
                                       handler(request, responder);
                                   });
#else
        m_server.setMissingHandler(handler);
#endif
    }

    Result<void> listen(int port)
    {
        auto listener = std::make_unique<Listener>(m_context);
        if (!listener->listen(QHostAddress::LocalHost, static_cast<quint16>(port))) {
            if (listener->serverError() == QAbstractSocket::AddressInUseError)
                return fail(ErrorCode::Locked, concat("Port ", port, " is in use by another program."));
            return fail(ErrorCode::Io,
                        concat("Cannot listen on port ", port, ": ", listener->errorString().toStdString(), "."));
        }
        m_port = listener->serverPort();
        m_context.address = concat("127.0.0.1:", m_port);
        m_server.bind(listener.release()); // It takes ownership.
        return {};
    }

    [[nodiscard]] int port() const override { return m_port; }

private:
    ConnectionContext m_context;
    QHttpServer m_server;
    int m_port = 0;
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
        if (QTcpServer().listen(QHostAddress::LocalHost, static_cast<quint16>(port)))
            return port;
    }
    return 0;
}

} // namespace minikafka::http

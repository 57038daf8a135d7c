// One client's socket. It reads one request, serves it, and writes the response. Only then does it read the next one.
// So responses keep the order of the requests, and a client that does not read its responses is made to wait.
#pragma once

#include "core/adapters/http_server/request_guard.h"
#include "core/adapters/http_server/server.h"

#include <QDeadlineTimer>
#include <QPointer>
#include <QTcpSocket>
#include <QTimer>

namespace minikafka::http {

class Connection;

/// What all the connections of a server share.
struct ConnectionContext {
    ServerHandlers handlers;
    ServerOptions options;
    std::string machineName;
    std::string address;
    QObject mailbox; ///< Receives the queued calls that serve all connections.
    std::vector<QPointer<Connection>> unflushed;
    /// Checks all deadlines. While nothing happens, it sleeps until the earliest, so waiting fetches cost no CPU time.
    QTimer sweeper;
    bool sweepsSoon = false;

    void sweepSoon()
    {
        if (!std::exchange(sweepsSoon, true))
            sweeper.start(200);
    }
};

class Connection final : public QTcpSocket {
    Q_OBJECT

public:
    Connection(qintptr descriptor, ConnectionContext& context, QObject* parent, bool isGuest);

    /// The client's address if it is a guest, and otherwise empty.
    [[nodiscard]] const std::string& guestAddress() const { return m_guestAddress; }

    /// Sends `refusal`, whatever the request was, and closes the connection.
    void refuseAndClose(const Response& refusal);
    void checkDeadline();
    /// Returns nothing while the cluster serves the request. The cluster has its own deadline for a waiting fetch.
    [[nodiscard]] std::optional<Milliseconds> timeLeft() const;

private:
    enum class Phase {
        Reading,  ///< Waiting for a whole request.
        Serving,  ///< Waiting for the cluster.
        Draining, ///< Waiting for the client to take what we have written.
        Closing,  ///< Discarding input. Closing a socket with unread input could destroy our last response.
    };

    void checkInput();
    void serve();
    void send(const Response& response, bool closes);
    void transmit(const QByteArray& bytes);
    void readNextRequest();
    void enter(Phase phase, Milliseconds timeout);
    void setDeadline(Milliseconds time);

    ConnectionContext& m_context;
    std::string m_guestAddress;
    std::string m_ownAddress; ///< With its port.
    std::unique_ptr<RequestGuard> m_guard;
    Phase m_phase = Phase::Reading;
    QDeadlineTimer m_deadline;
    QDeadlineTimer m_closingLimit;
    bool m_insideServe = false;
    bool m_mustWait = false;  ///< See ServerHandlers::mustWait.
    bool m_pipelines = false; ///< The client has sent a request before it had the last response.
};

} // namespace minikafka::http

// One client's socket. It checks each request before QHttpServer's parser can read it.
//
// Our readyRead slot is connected before Qt's, so it runs first. It reads the new bytes inside a QIODevice
// *transaction*, which keeps them in the buffer but hides them from Qt's slot. When the guard has seen a whole request,
// and the previous response is sent, we roll the transaction back, and Qt reads that request at once. This gives us
// size limits, responses in the order of the requests, and a pause for a client that does not read.
//
// We write responses ourselves and never keep Qt's responder. In Qt 6.4, using it after the client has left crashes.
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
    QPointer<Connection> parsing; ///< The connection whose request Qt is parsing now.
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

    /// Called when Qt has parsed the request that the guard accepted.
    void serve(const QByteArray& body, bool hasHeaders);
    /// Sends `refusal`, whatever the request was, and closes the connection.
    void refuseAndClose(const Response& refusal);
    void checkDeadline();
    /// Returns nothing while the cluster serves the request. The cluster has its own deadline for a waiting fetch.
    [[nodiscard]] std::optional<Milliseconds> timeLeft() const;

protected:
    /// Drops everything that Qt writes. From Qt 6.5 it would send a second "100 Continue", after the body has arrived.
    qint64 writeData(const char* data, qint64 size) override
    {
        return m_isTransmitting ? QTcpSocket::writeData(data, size) : size;
    }

private:
    enum class Phase {
        Reading,  ///< Waiting for a whole request.
        Serving,  ///< Waiting for the cluster.
        Draining, ///< Waiting for the client to take what we have written.
        Closing,  ///< Discarding input. Closing a socket with unread input could destroy our last response.
    };

    void checkInput();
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
    bool m_isTransmitting = false;
    bool m_pipelines = false; ///< The client has sent a request before it had the last response.
};

} // namespace minikafka::http

// One client's socket, with a gate in front of QHttpServer's parser.
//
// Our readyRead slot is connected before Qt's, so it runs first. It reads what has arrived inside a QIODevice
// *transaction*, which keeps the bytes in the buffer but leaves Qt's slot nothing to read. When the guard has seen a
// whole request, and the last response is out of the way, we roll the transaction back and Qt reads that request in
// one go. That one gate gives us limits, responses in the order asked, and a pause for a client that does not read.
//
// We write responses ourselves and never keep Qt's responder: in Qt 6.4 it dangles once the client has left.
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
    QObject mailbox; ///< For work that is posted on behalf of all of them.
    std::vector<QPointer<Connection>> unflushed;
    QPointer<Connection> parsing; ///< The one whose request Qt is about to hand over.
    /// Checks every deadline. While nothing happens it sleeps until the first, so waiting fetches cost nothing.
    QTimer sweeper;
    bool sweepsSoon = false;
    qint64 dateSecond = 0;
    std::string dateText = {};

    void sweepSoon();
    /// Now, for the Date header. It is formatted once a second.
    const std::string& date();
};

class Connection final : public QTcpSocket {
    Q_OBJECT

public:
    Connection(qintptr descriptor, ConnectionContext& context, QObject* parent, bool isGuest = false);

    /// The client's address, if it has come in from the network. Else empty.
    [[nodiscard]] const std::string& guestAddress() const { return m_guestAddress; }

    /// Qt has parsed the request that we let through.
    void serve(const QByteArray& body, bool hasHeaders);
    /// Answers, whatever was asked, and hangs up.
    void turnAway(const Response& refusal);
    void checkDeadline();
    /// None while it waits for the cluster, which keeps a waiting fetch's deadline.
    [[nodiscard]] std::optional<Milliseconds> timeLeft() const;

protected:
    /// Drops what Qt writes: from 6.5 it says "100 Continue" itself, after we have, and after the body has come.
    qint64 writeData(const char* data, qint64 size) override;

private:
    enum class Phase {
        Reading,  ///< Waiting for a whole request.
        Serving,  ///< Waiting for the cluster.
        Draining, ///< Waiting for the client to take what we have written.
        Closing,  ///< Discarding what it still sends: closing on unread input could destroy our last response.
    };

    void gate();
    void send(const Response& response, bool closes);
    void transmit(const QByteArray& bytes);
    void readNextRequest();
    void enter(Phase phase, Milliseconds timeout);
    void allow(Milliseconds time);

    ConnectionContext& m_context;
    std::string m_guestAddress;
    std::string m_ownAddress; ///< With its port.
    RequestGuard m_guard;
    Phase m_phase = Phase::Reading;
    QDeadlineTimer m_deadline;
    QDeadlineTimer m_closingLimit;
    bool m_insideServe = false;
    bool m_isTransmitting = false;
    bool m_pipelines = false; ///< The client has sent a request before it had the last response.
};

} // namespace minikafka::http

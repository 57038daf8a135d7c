// One client's socket. As in Kafka, it handles one request at a time, and reads the next only when the response has
// been sent. So responses stay in order, a waiting fetch delays no other connection, and a client that never reads its
// responses cannot fill our memory.
#pragma once

#include "core/adapters/tcp/server.h"

#include <QDeadlineTimer>
#include <QTcpSocket>

#include <set>

namespace minikafka::wire {

class Connection;

/// What all the connections of a server share.
struct ConnectionContext {
    ServerHandlers handlers;
    ServerOptions options;
    std::set<Connection*> connections = {};
    std::int64_t bufferedBytes = 0;
};

class Connection final : public QObject {
public:
    Connection(QTcpSocket* socket, std::shared_ptr<Peer> peer, ConnectionContext& context, QObject* parent);
    ~Connection() override { leave(); }

    [[nodiscard]] const Peer& peer() const { return *m_peer; }
    void drop();
    /// Closes the connection like drop(), and reports the reason in the Activity list.
    void refuse(const std::string& why);
    void checkDeadline();

private:
    enum class Phase { Idle, Receiving, Serving, Sending };

    void pump();
    void pumpSoon() { QMetaObject::invokeMethod(this, &Connection::pump, Qt::QueuedConnection); }
    /// Reads the bytes that have arrived. Returns whether the request is now complete.
    bool receive();
    bool receiveSize();
    void deliver(const Delivery& delivery);
    void enter(Phase phase);
    void hold(std::int64_t bytes) { m_context.bufferedBytes += bytes - std::exchange(m_held, bytes); }
    void leave();

    QTcpSocket* m_socket;
    std::shared_ptr<Peer> m_peer;
    ConnectionContext& m_context;
    Phase m_phase = Phase::Idle;
    QDeadlineTimer m_deadline;
    std::string m_request;
    std::int64_t m_size = 0; ///< The size of the request that is arriving. 0 until the size has been read.
    std::int64_t m_held = 0; ///< This connection's part of the context's `bufferedBytes`.
    bool m_isPumping = false;
    bool m_isProducing = false;
};

} // namespace minikafka::wire

#include "core/adapters/tcp/connection.h"

#include "core/kafka/record/bytes.h"

#include <QPointer>

#include <algorithm>

namespace minikafka::wire {
namespace {

constexpr std::int64_t sizeBytes = 4;
/// A request or response up to this size is always served, even if other clients have filled the buffers.
constexpr std::int64_t small = 64 << 10;

/// Explains an impossible request size. The cause is often another protocol, which its first four bytes identify.
std::string explainSize(std::string_view start, std::int64_t size, std::int64_t limit)
{
    if (start.starts_with("\x16\x03"))
        return "That is TLS, and this port speaks plain Kafka. Set security.protocol=PLAINTEXT, or SASL_PLAINTEXT for "
               "a guest.";
    constexpr std::array methods{"GET ", "POST", "PUT ", "HEAD", "DELE", "PATC", "OPTI", "PRI "};
    if (std::find(methods.begin(), methods.end(), start) != methods.end())
        return "That is HTTP, and this port speaks Kafka's protocol. Point curl or the browser at the HTTP port.";
    if (size > limit && start.front() < ' ')
        return concat("A request of ", byteSize(size), " is over the limit of ", byteSize(limit), ".");
    return "That is not Kafka's protocol: it does not begin with a request's size.";
}

} // namespace

Connection::Connection(QTcpSocket* socket, std::shared_ptr<Peer> peer, ConnectionContext& context, QObject* parent)
    : QObject(parent)
    , m_socket(socket)
    , m_peer(std::move(peer))
    , m_context(context)
{
    context.connections.insert(this);
    socket->setParent(this);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    socket->setReadBufferSize(2 * small); // When this buffer is full, TCP makes the client wait.
    connect(socket, &QTcpSocket::readyRead, this, &Connection::pump);
    connect(socket, &QTcpSocket::disconnected, this, &Connection::pumpSoon);
    connect(socket, &QTcpSocket::bytesWritten, this, [this] {
        if (m_phase == Phase::Sending && m_socket->bytesToWrite() == 0) {
            enter(Phase::Idle);
            pumpSoon();
        }
    });
    enter(Phase::Idle);
}

void Connection::leave()
{
    if (!std::exchange(m_peer->isOpen, false))
        return;
    m_socket->disconnect(this);
    hold(0);
    m_context.connections.erase(this);
    m_context.handlers.peerLeft();
}

void Connection::drop()
{
    leave();
    m_socket->abort();
    deleteLater();
}

void Connection::refuse(const std::string& why)
{
    m_context.handlers.refused("a connection to the Kafka port", why);
    m_socket->flush();
    drop();
}

void Connection::checkDeadline()
{
    if (!m_deadline.hasExpired())
        return;
    if (m_phase == Phase::Idle)
        return drop();
    refuse(concat(m_phase == Phase::Sending ? "It did not read its answer" : "Its request did not arrive whole",
                  " within ", durationText(m_context.options.requestTimeout.count()), "."));
}

void Connection::enter(Phase phase)
{
    m_phase = phase;
    if (phase == Phase::Idle)
        hold(0);
    m_deadline = phase == Phase::Serving
                     ? QDeadlineTimer(QDeadlineTimer::Forever) // Handlers have their own timeouts.
                     : QDeadlineTimer(phase == Phase::Idle && !m_peer->isStranger() ? m_context.options.idleTimeout
                                                                                    : m_context.options.requestTimeout);
}

void Connection::pump()
{
    constexpr int turn = 32; // After this many requests, let the other connections run.
    int served = 0;
    m_isPumping = true;
    for (; served < turn && m_peer->isOpen && m_phase <= Phase::Receiving && receive(); ++served) {
        enter(Phase::Serving);
        m_size = 0;
        m_isProducing = m_request.starts_with(std::string_view("\0\0", 2)); // The API key of Produce is 0.
        m_peer->mustBeBrief = m_context.bufferedBytes > m_context.options.maxBufferedBytes / 2;
        m_context.handlers.serve(m_peer, m_request, [self = QPointer(this)](const Delivery& delivery) {
            if (self && self->m_peer->isOpen)
                self->deliver(delivery);
        });
        m_request.clear();
        if (m_request.capacity() > std::size_t(2 * small))
            m_request.shrink_to_fit();
    }
    m_isPumping = false;
    m_socket->flush();

    // A producer may disconnect as soon as it has sent everything. The requests that have arrived are still served.
    const bool hasLeft = m_socket->state() != QAbstractSocket::ConnectedState;
    if (m_peer->isOpen && served == turn)
        pumpSoon();
    else if (m_peer->isOpen && hasLeft && (m_phase != Phase::Serving || !m_isProducing))
        drop();
}

bool Connection::receiveSize()
{
    if (m_phase == Phase::Idle && m_socket->bytesAvailable() > 0)
        enter(Phase::Receiving);
    if (m_socket->bytesAvailable() < sizeBytes)
        return false;
    std::string start(sizeBytes, '\0');
    m_socket->read(start.data(), sizeBytes);
    m_size = intAt<std::int32_t>(start, 0);
    const ServerOptions& options = m_context.options;
    const std::int64_t limit = m_peer->isStranger() ? small
                               : m_peer->logIn      ? options.maxGuestRequestBytes
                                                    : options.maxRequestBytes;
    if (m_size > 0 && m_size <= limit)
        return true;
    refuse(explainSize(start, m_size, limit));
    return false;
}

bool Connection::receive()
{
    if (m_size == 0 && !receiveSize())
        return false;
    // Allocate only for the bytes that have arrived, because the announced size may be false.
    const std::int64_t had = std::ssize(m_request);
    const std::int64_t more = std::min<std::int64_t>(m_size - had, m_socket->bytesAvailable());
    hold(had + more);
    if (m_held > small && m_context.bufferedBytes > m_context.options.maxBufferedBytes) {
        refuse(concat("Unfinished requests and unread answers are at their limit of ",
                      byteSize(m_context.options.maxBufferedBytes), "."));
        return false;
    }
    m_request.resize(static_cast<std::size_t>(had + more));
    m_socket->read(m_request.data() + had, more);
    return had + more == m_size;
}

void Connection::deliver(const Delivery& delivery)
{
    if (delivery.closes) {
        m_socket->flush(); // Send the responses to the earlier requests first.
        return drop();
    }
    if (!delivery.frame.empty() && m_socket->state() == QAbstractSocket::ConnectedState)
        m_socket->write(delivery.frame.data(), std::ssize(delivery.frame));
    if (m_isPumping && m_socket->bytesToWrite() < small)
        return enter(Phase::Idle); // pump() sends the responses of several requests with one system call.
    m_socket->flush();
    hold(m_socket->bytesToWrite());
    if (m_held > small && m_context.bufferedBytes > m_context.options.maxBufferedBytes)
        return refuse(
            concat("Unread answers are at their limit of ", byteSize(m_context.options.maxBufferedBytes), "."));
    enter(m_held > 0 ? Phase::Sending : Phase::Idle);
    if (!m_isPumping && (m_socket->bytesAvailable() > 0 || m_socket->state() != QAbstractSocket::ConnectedState))
        pumpSoon(); // Not at once: the broker is still inside the call that produced this response.
}

} // namespace minikafka::wire

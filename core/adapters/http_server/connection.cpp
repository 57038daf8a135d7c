#include "core/adapters/http_server/connection.h"

#include "core/adapters/network/network.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

#include <QDateTime>
#include <QLocale>
#include <QScopedValueRollback>

#include <array>

namespace minikafka::http {
namespace {

constexpr qint64 smallBufferBytes = qint64(64) * 1024;
constexpr qint64 maxUnsentBytes = qint64(256) * 1024;
constexpr qint64 gatheredBytes = 2048;
constexpr Milliseconds closingQuiet{200};
constexpr Milliseconds longestClosing{5'000};

/// The student page asks these by itself. A refusal is how it learns that it must join, or that its topic has gone.
bool isWorthTelling(std::string_view target)
{
    return target != "/favicon.ico" && target != "/me" && !target.substr(0, target.find('?')).ends_with("/peek");
}

} // namespace

void ConnectionContext::sweepSoon()
{
    if (!std::exchange(sweepsSoon, true))
        sweeper.start(200);
}

const std::string& ConnectionContext::date()
{
    if (const qint64 now = QDateTime::currentSecsSinceEpoch(); std::exchange(dateSecond, now) != now)
        dateText = QLocale::c()
                       .toString(QDateTime::fromSecsSinceEpoch(now).toUTC(), "ddd, dd MMM yyyy HH:mm:ss 'GMT'")
                       .toStdString();
    return dateText;
}

Connection::Connection(qintptr descriptor, ConnectionContext& context, QObject* parent, bool isGuest)
    : QTcpSocket(parent)
    , m_context(context)
    , m_guard(isGuest)
{
    setSocketDescriptor(descriptor);
    if (isGuest) // Never empty, even for a client that has gone already: that would make it the teacher.
        m_guestAddress = peerAddress().isNull() ? "unknown" : peerAddress().toString().toStdString();
    m_ownAddress = isGuest ? withPort(localAddress().toString().toStdString(), localPort()) : context.address;
    setSocketOption(LowDelayOption, 1); // Or the last part of a response waits 40 ms for an acknowledgement.
    setReadBufferSize(smallBufferBytes);
    enter(Phase::Reading, m_context.options.idleTimeout);

    connect(this, &QIODevice::readyRead, this, &Connection::gate);
    // A readyRead may still be queued when the client leaves, and Qt's parser would complain of the closed socket.
    connect(this, &QIODevice::aboutToClose, this,
            [this] { disconnect(this, &QIODevice::readyRead, nullptr, nullptr); });
    connect(this, &QIODevice::bytesWritten, this, [this] {
        if (m_phase != Phase::Draining)
            return;
        allow(m_context.options.idleTimeout);
        if (bytesToWrite() <= maxUnsentBytes)
            readNextRequest();
    });
}

void Connection::gate()
{
    if (m_phase == Phase::Closing) {
        setReadBufferSize(smallBufferBytes);
        if (isTransactionStarted())
            commitTransaction();
        if (skip(bytesAvailable()) > 0 && bytesToWrite() == 0)
            allow(Milliseconds(std::min(QDeadlineTimer(closingQuiet), m_closingLimit).remainingTime()));
        return;
    }

    if (!isTransactionStarted())
        startTransaction();
    const bool hadStarted = m_guard.hasStarted();
    const bool hadHead = m_guard.hasHead();
    std::array<char, 2048> piece; // NOLINT(cppcoreguidelines-pro-type-member-init): read() fills it.
    while (bytesAvailable() > 0 && (m_phase != Phase::Reading || (!m_guard.isComplete() && !m_guard.refusal()))) {
        const qint64 count = read(piece.data(), std::min<qint64>(piece.size(), bytesAvailable()));
        if (count <= 0)
            break;
        if (m_phase == Phase::Reading)
            m_guard.feed({piece.data(), static_cast<std::size_t>(count)});
    }
    if (m_phase != Phase::Reading)
        return;

    if (const auto& refusal = m_guard.refusal())
        return turnAway(*refusal);
    if (m_guard.isComplete()) {
        rollbackTransaction();
        m_context.parsing = this;
        return;
    }
    if (!hadStarted && m_guard.hasStarted())
        allow(m_context.options.requestTimeout);
    setReadBufferSize(smallBufferBytes + (m_guard.hasHead() ? maxChunkedBytes : 0)); // The guard limits a body.
    if (!hadHead && m_guard.hasHead() && m_guard.head().expectsContinue)
        transmit("HTTP/1.1 100 Continue\r\n\r\n");
}

void Connection::serve(const QByteArray& body, bool hasHeaders)
{
    const RequestHead& head = m_guard.head();
    // Qt drops every header if it dislikes one, and would then take the body for the next request.
    const bool qtAgrees = body.size() == m_guard.bodyBytes() && hasHeaders == (head.headerCount > 0);
    if (!qtAgrees)
        return turnAway(errorResponse(400, "A header is malformed, or one of them is too long."));

    // Read no further while more requests wait in the buffer: at the end of the input, Qt closes the socket.
    setReadBufferSize(bytesAvailable() > 0 ? bytesAvailable() : smallBufferBytes);
    m_pipelines = m_pipelines || bytesAvailable() > 0;
    m_phase = Phase::Serving;
    const QScopedValueRollback inside(m_insideServe, true);
    if (const auto refusal = m_guestAddress.empty() ? refuseForeign(head.provenance, m_context.machineName)
                                                    : refuseForeignPage(head.provenance))
        return send(*refusal, head.closes);

    const QPointer<Connection> self(this);
    const Request request{head.method,
                          head.target,
                          {body.data(), static_cast<std::size_t>(body.size())},
                          m_ownAddress,
                          [self] { return !self || self->state() != ConnectedState; },
                          m_guestAddress,
                          head.credential};
    m_context.handlers.serve(request, [self](const Response& response) {
        if (self && self->state() == ConnectedState)
            self->send(response, self->m_guard.head().closes);
    });

    // The last of several requests leaves the buffer empty, and only a full buffer keeps Qt from reading on to the end
    // of the input before the response is ready. A blank line between requests means nothing, so one fills it.
    if (m_phase == Phase::Serving && m_pipelines && bytesAvailable() == 0) {
        ungetChar('\n');
        setReadBufferSize(1);
    }
}

void Connection::turnAway(const Response& refusal)
{
    send(refusal, true);
    gate();
}

void Connection::send(const Response& response, bool closes)
{
    const RequestHead& head = m_guard.head();
    if (response.status >= 400 && isWorthTelling(head.target)) {
        const auto request = head.method.empty() ? "a request" : concat(head.method, " ", shortened(head.target, 60));
        m_context.handlers.refused(asUtf8(request), response.problem);
    }

    const std::string top = responseHead(response, closes, m_context.date());
    const std::string_view body = head.method == "HEAD" ? "" : std::string_view(response.body);
    QByteArray bytes;
    bytes.reserve(std::ssize(top) + std::ssize(body));
    transmit(bytes.append(QByteArrayView(top)).append(QByteArrayView(body)));

    if (closes && m_guard.isComplete() && !m_guard.refusal() && bytesAvailable() == 0) {
        enter(Phase::Closing, m_context.options.idleTimeout);
        // Queued, because from Qt 6.5 a disconnect must not come before the responder's destruction.
        QMetaObject::invokeMethod(this, [this] { disconnectFromHost(); }, Qt::QueuedConnection);
    } else if (closes) {
        enter(Phase::Closing, closingQuiet);
        m_closingLimit.setRemainingTime(longestClosing);
    } else if (bytesToWrite() > maxUnsentBytes) {
        enter(Phase::Draining, m_context.options.idleTimeout);
    } else {
        readNextRequest();
    }
}

void Connection::transmit(const QByteArray& bytes)
{
    const QScopedValueRollback ours(m_isTransmitting, true);
    write(bytes);

    // The bytes must leave before Qt next looks at the socket, or a client that has closed its sending half is taken
    // for gone. Until then they can wait: sending a whole round's responses together wakes a busy client less often.
    if (!m_insideServe || m_pipelines || bytes.size() > gatheredBytes) {
        flush();
        return;
    }
    if (m_context.unflushed.empty()) {
        const auto flushAll = [&unflushed = m_context.unflushed] {
            for (const auto& connection : std::exchange(unflushed, {})) {
                if (connection)
                    connection->flush();
            }
        };
        QMetaObject::invokeMethod(&m_context.mailbox, flushAll, Qt::QueuedConnection);
    }
    m_context.unflushed.emplace_back(this);
}

qint64 Connection::writeData(const char* data, qint64 size)
{
    return m_isTransmitting ? QTcpSocket::writeData(data, size) : size;
}

void Connection::readNextRequest()
{
    m_guard = RequestGuard(!m_guestAddress.empty());
    enter(Phase::Reading, m_context.options.idleTimeout);
    if (isTransactionStarted())
        rollbackTransaction(); // What arrived meanwhile has been hidden from Qt, but not yet shown to the guard.
    if (!m_insideServe && bytesAvailable() > 0) // After serve(), Qt does this itself.
        QMetaObject::invokeMethod(this, &QIODevice::readyRead, Qt::QueuedConnection);
}

void Connection::enter(Phase phase, Milliseconds timeout)
{
    m_phase = phase;
    allow(timeout);
}

void Connection::allow(Milliseconds time)
{
    m_deadline.setRemainingTime(time);
    m_context.sweepSoon();
}

std::optional<Milliseconds> Connection::timeLeft() const
{
    return m_phase == Phase::Serving ? std::nullopt : std::optional(Milliseconds(m_deadline.remainingTime()));
}

void Connection::checkDeadline()
{
    if (timeLeft() != Milliseconds(0))
        return;
    if (m_phase == Phase::Reading && m_guard.hasStarted()) {
        turnAway(errorResponse(408, concat("The request did not arrive whole within ",
                                           m_context.options.requestTimeout.count() / 1000, " seconds.")));
    } else if (m_phase == Phase::Closing && state() == ConnectedState) {
        allow(m_context.options.idleTimeout);
        disconnectFromHost(); // It waits for what is still unsent.
    } else {
        abort();
    }
}

} // namespace minikafka::http

#include "core/adapters/http_server/connection.h"

#include "core/base/io/address.h"
#include "core/base/text/encoding.h"

#include <QDateTime>
#include <QLocale>
#include <QScopedValueRollback>

namespace minikafka::http {
namespace {

constexpr qint64 smallBufferBytes = qint64(64) * 1024;
constexpr qint64 maxUnsentBytes = qint64(256) * 1024;
constexpr qint64 maxDelayedBytes = 2048;
constexpr Milliseconds quietBeforeClosing{200};
constexpr Milliseconds retryDelay{20};
constexpr Milliseconds longestClosing{5'000};

/// The student page sends these requests by itself, and expects errors: they show that it must join, or that its topic
/// is gone. A refused vote or hand-in is private.
bool isWorthReporting(std::string_view target)
{
    const std::string path = lowerCased(target.substr(0, target.find('?')));
    return path != "/favicon.ico" && path != "/me" && !path.ends_with("/peek") && !path.starts_with("/vote")
           && !path.starts_with("/work");
}

/// The current time for the Date header. It is formatted at most once a second.
const std::string& httpDate()
{
    thread_local qint64 second = 0;
    thread_local std::string text;
    if (const qint64 now = QDateTime::currentSecsSinceEpoch(); std::exchange(second, now) != now) {
        const QDateTime time = QDateTime::fromSecsSinceEpoch(now).toUTC();
        text = QLocale::c().toString(time, "ddd, dd MMM yyyy HH:mm:ss 'GMT'").toStdString();
    }
    return text;
}

} // namespace

Connection::Connection(qintptr descriptor, ConnectionContext& context, QObject* parent, bool isGuest)
    : QTcpSocket(parent)
    , m_context(context)
    , m_guard(RequestGuard::create(isGuest))
{
    setSocketDescriptor(descriptor);
    if (isGuest) // The address must not be empty, even if the client has left: empty means the teacher.
        m_guestAddress = peerAddress().isNull() ? "unknown" : peerAddress().toString().toStdString();
    m_ownAddress = isGuest ? withPort(localAddress().toString().toStdString(), localPort()) : context.address;
    setSocketOption(LowDelayOption, 1); // Without this, the end of a response can wait 40 ms.
    setReadBufferSize(smallBufferBytes);
    enter(Phase::Reading, m_context.options.idleTimeout);

    connect(this, &QIODevice::readyRead, this, &Connection::checkInput);
    connect(this, &QAbstractSocket::disconnected, this, &QObject::deleteLater);
    connect(this, &QIODevice::bytesWritten, this, [this] {
        if (m_phase != Phase::Draining)
            return;
        setDeadline(m_context.options.idleTimeout);
        if (bytesToWrite() <= maxUnsentBytes)
            readNextRequest();
    });
}

void Connection::checkInput()
{
    if (!isOpen()) // A readyRead may still be queued when the client leaves.
        return;
    if (m_phase == Phase::Closing) {
        setReadBufferSize(smallBufferBytes);
        if (skip(bytesAvailable()) > 0 && bytesToWrite() == 0)
            setDeadline(Milliseconds(std::min(QDeadlineTimer(quietBeforeClosing), m_closingLimit).remainingTime()));
    }
    if (m_phase != Phase::Reading)
        return;

    const bool hadStarted = m_guard->hasStarted();
    const bool hadHead = m_guard->hasHead();
    std::array<char, 2048> piece; // NOLINT(cppcoreguidelines-pro-type-member-init): peek() fills it.
    while (bytesAvailable() > 0 && !m_guard->isComplete() && !m_guard->refusal) {
        const qint64 count = peek(piece.data(), std::min<qint64>(piece.size(), bytesAvailable()));
        if (count <= 0)
            break;
        skip(m_guard->feed({piece.data(), static_cast<std::size_t>(count)})); // The next request stays in the buffer.
    }

    if (const auto& refusal = m_guard->refusal)
        return refuseAndClose(*refusal);
    if (m_guard->isComplete())
        return serve();
    if (!hadStarted && m_guard->hasStarted())
        setDeadline(m_context.options.requestTimeout);
    setReadBufferSize(smallBufferBytes);
    if (!hadHead && m_guard->hasHead() && m_guard->head.expectsContinue)
        transmit("HTTP/1.1 100 Continue\r\n\r\n");
}

void Connection::serve()
{
    const RequestHead& head = m_guard->head;
    std::string body = std::move(m_guard->body);

    // Read no further while more requests wait in the buffer: at the end of the input, Qt closes the socket.
    setReadBufferSize(bytesAvailable() > 0 ? bytesAvailable() : smallBufferBytes);
    m_pipelines = m_pipelines || bytesAvailable() > 0;
    m_phase = Phase::Serving;
    const QScopedValueRollback inside(m_insideServe, true);
    if (const auto refusal = refuseForeign(head, m_context.machineName, !m_guestAddress.empty()))
        return send(*refusal, head.closes);

    const QPointer<Connection> self(this);
    const Request request{head.method,
                          head.target,
                          body,
                          m_ownAddress,
                          [self] { return !self || self->state() != ConnectedState; },
                          m_guestAddress,
                          head.credential,
                          head.userAgent};
    m_mustWait = m_context.handlers.mustWait(head.target);
    if (!m_mustWait) {
        m_context.handlers.serve(request, [self](const Response& response) {
            if (!self || self->state() != ConnectedState)
                return;
            // The request itself may have found that it must wait. It has then been refused, and has changed nothing.
            self->m_mustWait = response.status == 503 && self->m_insideServe
                               && self->m_context.handlers.mustWait(self->m_guard->head.target);
            if (!self->m_mustWait)
                self->send(response, self->m_guard->head.closes);
        });
    }
    if (m_mustWait) {
        m_guard->body = std::move(body);
        QTimer::singleShot(retryDelay, this, [this] {
            if (state() == ConnectedState)
                serve();
        });
    }

    // After the last pipelined request, the buffer is empty. Qt would read on, find the end of the input, and close the
    // socket before the response is ready. A full buffer prevents that, so we fill it with an empty line, which HTTP
    // ignores between requests.
    if (m_phase == Phase::Serving && m_pipelines && bytesAvailable() == 0) {
        ungetChar('\n');
        setReadBufferSize(1);
    }
}

void Connection::refuseAndClose(const Response& refusal)
{
    send(refusal, true);
    checkInput();
}

void Connection::send(const Response& response, bool closes)
{
    const RequestHead& head = m_guard->head;
    if (response.status >= 400 && isWorthReporting(head.target)) {
        const auto request = head.method.empty() ? "a request" : concat(head.method, " ", shortened(head.target, 60));
        m_context.handlers.refused(asUtf8(request), response.problem);
    }

    const std::string top = responseHead(response, closes, httpDate());
    const std::string_view body = head.method == "HEAD" ? "" : std::string_view(response.body);
    QByteArray bytes;
    bytes.reserve(std::ssize(top) + std::ssize(body));
    transmit(bytes.append(QByteArrayView(top)).append(QByteArrayView(body)));
    if (head.method != "HEAD" && !response.lastingBody.empty())
        transmit(QByteArray::fromRawData(response.lastingBody.data(), qsizetype(response.lastingBody.size())));

    if (closes && m_guard->isComplete() && !m_guard->refusal && bytesAvailable() == 0) {
        enter(Phase::Closing, m_context.options.idleTimeout);
        // Queued, so that the route that called us does not see its client leave.
        QMetaObject::invokeMethod(this, [this] { disconnectFromHost(); }, Qt::QueuedConnection);
    } else if (closes) {
        enter(Phase::Closing, quietBeforeClosing);
        m_closingLimit.setRemainingTime(longestClosing);
    } else if (bytesToWrite() > maxUnsentBytes) {
        enter(Phase::Draining, m_context.options.idleTimeout);
    } else {
        readNextRequest();
    }
}

void Connection::transmit(const QByteArray& bytes)
{
    write(bytes);

    // The bytes must be sent before Qt next looks at the socket. Otherwise Qt disconnects a client that has closed only
    // its sending side. Until then, small responses wait, because sending them together wakes a busy client less often.
    if (!m_insideServe || m_pipelines || bytes.size() > maxDelayedBytes) {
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

void Connection::readNextRequest()
{
    m_guard = RequestGuard::create(!m_guestAddress.empty());
    enter(Phase::Reading, m_context.options.idleTimeout);
    if (bytesAvailable() > 0) // Queued, so that other clients get their turn.
        QMetaObject::invokeMethod(this, &Connection::checkInput, Qt::QueuedConnection);
}

void Connection::enter(Phase phase, Milliseconds timeout)
{
    m_phase = phase;
    setDeadline(timeout);
}

void Connection::setDeadline(Milliseconds time)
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
    if (m_phase == Phase::Reading && m_guard->hasStarted()) {
        refuseAndClose(errorResponse(408, concat("The request did not arrive whole within ",
                                                 m_context.options.requestTimeout.count() / 1000, " seconds.")));
    } else if (m_phase == Phase::Closing && state() == ConnectedState) {
        setDeadline(m_context.options.idleTimeout);
        disconnectFromHost(); // It waits for what is still unsent.
    } else {
        abort();
    }
}

} // namespace minikafka::http

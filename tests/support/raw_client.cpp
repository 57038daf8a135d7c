#include "tests/support/raw_client.h"

#include "core/base/text/text.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QHostAddress>
#include <QTimer>

namespace minikafka::testing {

bool eventually(const std::function<bool()>& condition, std::chrono::seconds longest)
{
    const QDeadlineTimer patience(longest);
    QTimer heartbeat; // Wakes the loop for conditions that no event announces.
    heartbeat.start(5);
    while (!condition()) {
        if (patience.hasExpired())
            return false;
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return true;
}

RawClient::RawClient(int port, const char* host)
{
    socket.connectToHost(QHostAddress(host), static_cast<quint16>(port));
    socket.waitForConnected();
    socket.setSocketOption(QAbstractSocket::LowDelayOption, 1);
}

void RawClient::send(std::string_view bytes)
{
    socket.write(QByteArrayView(bytes).toByteArray());
    socket.flush();
}

RawResponse RawClient::receive(bool hasBody)
{
    RawResponse response;
    const auto takeResponse = [&] {
        if (socket.bytesAvailable() > 0)
            m_received += socket.readAll().toStdString();
        const auto headEnd = m_received.find("\r\n\r\n");
        if (headEnd == std::string::npos)
            return false;
        const std::string head = m_received.substr(0, headEnd + 4);
        const auto lengthAt = head.find("Content-Length: ");
        const std::size_t length
            = hasBody && lengthAt != std::string::npos ? std::stoul(head.substr(lengthAt + 16)) : 0;
        if (m_received.size() < head.size() + length)
            return false;
        response = {std::stoi(head.substr(9, 3)), head, m_received.substr(head.size(), length)};
        m_received.erase(0, head.size() + length);
        return true;
    };
    std::ignore = eventually([&] { return takeResponse() || socket.state() == QAbstractSocket::UnconnectedState; });
    return response;
}

RawResponse RawClient::request(std::string_view method, std::string_view target, std::string_view body,
                               std::string_view headers)
{
    send(requestText(method, target, body, headers));
    return receive(method != "HEAD");
}

bool RawClient::waitUntilClosed()
{
    return eventually([&] { return socket.state() == QAbstractSocket::UnconnectedState; });
}

std::string RawClient::requestText(std::string_view method, std::string_view target, std::string_view body,
                                   std::string_view headers)
{
    return concat(method, " ", target, " HTTP/1.1\r\n", headers.starts_with("Host") ? "" : "Host: 127.0.0.1\r\n",
                  headers, body.empty() ? "" : concat("Content-Length: ", body.size(), "\r\n"), "\r\n", body);
}

} // namespace minikafka::testing

// The one HTTP request that this program sends: a student hands in. Qt's own client is not in every kit that we build
// with.
#include "core/runtime/desktop/desktop_platform.h"

#include <QNetworkProxy>
#include <QTcpSocket>
#include <QTimer>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace minikafka {
namespace {

class Poster {
public:
    Poster(const HttpPost& post, Reply<HttpAnswer> reply) : m_reply(std::move(reply))
    {
        constexpr std::uint64_t longestAnswer = 65'536;
        constexpr Milliseconds patience{10'000};
        m_parser.eager(true);
        m_parser.body_limit(longestAnswer);
        QObject::connect(&m_socket, &QTcpSocket::readyRead, &m_timer, [this] { read(); });
        QObject::connect(
            &m_socket, &QTcpSocket::errorOccurred, &m_timer,
            [this] { finish(refuse(m_socket.errorString().toStdString())); }, Qt::QueuedConnection);
        QObject::connect(&m_timer, &QTimer::timeout, &m_timer, [this] { finish(refuse("Time ran out")); });
        m_timer.start(patience);
        m_socket.setProxy(QNetworkProxy::NoProxy); // The teacher is in the same room.
        m_socket.connectToHost(QString::fromStdString(post.host), static_cast<quint16>(post.port));
        m_socket.write(QByteArray::fromStdString(concat(
            "POST ", post.path, " HTTP/1.1\r\nHost: ", withPort(post.host, post.port),
            post.bearer.empty() ? "" : "\r\nAuthorization: Bearer ", post.bearer,
            "\r\nUser-Agent: minikafka\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: ",
            post.body.size(), "\r\n\r\n", post.body)));
    }

private:
    void read()
    {
        m_received += m_socket.readAll().toStdString();
        boost::system::error_code error;
        if (m_reply)
            m_received.erase(0, m_parser.put(boost::asio::buffer(m_received), error));
        if (m_parser.is_done())
            finish(HttpAnswer{static_cast<int>(m_parser.get().result_int()), m_parser.get().body()});
        else if (error && error != boost::beast::http::error::need_more)
            finish(HttpAnswer{});
    }

    void finish(const Result<HttpAnswer>& answer)
    {
        m_timer.stop();
        m_socket.abort();
        if (const auto reply = std::exchange(m_reply, {}))
            reply(answer);
    }

    Reply<HttpAnswer> m_reply;
    boost::beast::http::response_parser<boost::beast::http::string_body> m_parser;
    std::string m_received;
    QTcpSocket m_socket;
    QTimer m_timer; ///< After the socket, so that the socket's last signals reach nobody.
};

} // namespace

std::shared_ptr<void> sendHttpPost(const HttpPost& post, Reply<HttpAnswer> reply)
{
    return std::make_shared<Poster>(post, std::move(reply));
}

} // namespace minikafka

#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/raw_client.h"

#include <QDateTime>

#ifndef Q_OS_WIN
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#else
#include <winsock2.h>
#define SHUT_WR SD_SEND
#endif

/// Limits, time-outs, malformed requests and clients that leave, over a raw socket.
class ServerTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<Scratch> m_folder;
    std::unique_ptr<Workspace> m_workspace;
    int m_port = 0;
    int m_fetches = 0;

    void start(WorkspaceOptions options, const PortOptions& ports = {})
    {
        m_workspace.reset();
        m_folder = std::make_unique<Scratch>();
        m_fetches = 0;
        m_workspace = std::make_unique<Workspace>(
            desktopPlatform(ports), std::move(options), false,
            [this](const Event& event) { m_fetches += event.as<event::Fetched>() ? 1 : 0; });
        VERIFY_OK(m_workspace->openFolder(m_folder->path()));
        VERIFY_OK(m_workspace->ports()->http->start(0));
        m_port = m_workspace->ports()->http->state().port;
    }

    [[nodiscard]] RawResponse answerTo(std::string_view bytes) const
    {
        RawClient client(m_port);
        client.send(bytes);
        return client.receive();
    }

    /// A round trip on a new connection: all that was sent before it has then been read.
    void settle() const { QCOMPARE(RawClient(m_port).request("GET", "/topics").status, 200); }

    static std::string chunked(std::string_view chunks)
    {
        return concat("POST /topics/t/produce HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n",
                      chunks);
    }

private Q_SLOTS:
    void theBrowserBuildIsServedOnlyWhereItIsPresent()
    {
        const Scratch site;
        start({}, {.webApp = site / "web"});
        RawClient client(m_port);
        VERIFY_CONTAINS(client.request("GET", "/app/").body, "./run web makes one");
        VERIFY_CONTAINS(client.request("GET", "/").body, "href=\"/app/\" hidden");

        const std::string program(3'000'000, 'w');
        site.write("web/index.html", "the page");
        site.write("web/12ab/minikafka.bin", program);
        site.write("secret.txt", "secret");
        VERIFY_CONTAINS(client.request("GET", "/").body, "href=\"/app/\">");
        COMPARE_TEXT(client.request("GET", "/app/?lesson=3").body, "the page");
        VERIFY_CONTAINS(client.request("GET", "/app?lesson=3").head, "Location: /app/?lesson=3\r\n");
        for (int time = 0; time < 2; ++time)
            QVERIFY(client.request("GET", "/app/12ab/minikafka.bin").body == program);
        client.send(RawClient::requestText("HEAD", "/app/12ab/minikafka.bin"));
        VERIFY_CONTAINS(client.receive(false).head, "Content-Length: 3000000");
        for (const char* outside :
             {"/app/../secret.txt", "/app/%2e%2e/secret.txt", "/app/..%2Fsecret.txt", "/app/12ab"})
            QCOMPARE(client.request("GET", outside).status, 404);
    }
    void init() { start({}); }
    void cleanup() { m_workspace.reset(); }

    void aRequestMayArriveAByteAtATime()
    {
        RawClient client(m_port);
        for (const std::string& text : {RawClient::requestText("POST", "/topics/t/produce", R"({"value":1})"),
                                        chunked("4\r\n{\"va\r\n7;note=x\r\nlue\":1}\r\n0\r\n\r\n")}) {
            for (const char byte : text) {
                client.send({&byte, 1});
                QCoreApplication::processEvents();
            }
            VERIFY_CONTAINS(client.receive().body, R"("value":1}})");
        }
    }

    void aClientMayLeaveWhileItWaits()
    {
        for (int i = 0; i < 20; ++i) {
            RawClient leaver(m_port);
            leaver.send(RawClient::requestText("GET", "/topics/t/consume?wait_ms=60000"));
            settle();
        }
        settle();
        QCOMPARE(RawClient(m_port).request("POST", "/topics/t/produce?value=1").status, 200);
        QCOMPARE(m_fetches, 0);
    }

    void pipelinedResponsesKeepTheirOrderBehindAWait()
    {
        RawClient client(m_port);
        client.send(RawClient::requestText("GET", "/topics/t/consume?wait_ms=60000")
                    + RawClient::requestText("POST", "/topics/second"));
        settle();
        client.send(RawClient::requestText("POST", "/topics/third/produce", R"({"value":3})"));
        settle();
        QVERIFY(!m_folder->has("second"));

        QCOMPARE(RawClient(m_port).request("POST", "/topics/t/produce?value=woken").status, 200);
        VERIFY_CONTAINS(client.receive().body, "woken");
        VERIFY_CONTAINS(client.receive().body, "second");
        VERIFY_CONTAINS(client.receive().body, "third");
        QCOMPARE(client.request("GET", "/topics/second/consume?wait_ms=10").status, 200);
        QCOMPARE(client.request("POST", "/topics/t/produce", "{\"value\":4}").status, 200);
    }

    void aWaitEndsByItself()
    {
        VERIFY_CONTAINS(RawClient(m_port).request("GET", "/topics/t/consume?wait_ms=30").body, "[]");
    }

    void thePortMayCloseWhileClientsWait()
    {
        RawClient client(m_port);
        client.send(RawClient::requestText("GET", "/topics/t/consume?wait_ms=60000"));
        settle();
        m_workspace->ports()->http->stop();
        QVERIFY(client.waitUntilClosed());
        VERIFY_OK(m_workspace->ports()->http->start(m_port));
        QCOMPARE(RawClient(m_port).request("POST", "/topics/t/produce?value=1").status, 200);
    }

    void pipelinedRequestsAreAllAnsweredWithSyncsToo()
    {
        for (const Durability durability : {Durability::Written, Durability::Synced}) {
            start({.durability = durability});
            RawClient client(m_port);
            std::string requests;
            for (int i = 0; i < 1500; ++i) // More than the socket's read buffer holds.
                requests += RawClient::requestText("POST", "/topics/t/produce", concat("{\"value\":", i, "}"));
            client.send(requests);
            for (int i = 0; i < 1500; ++i)
                VERIFY_CONTAINS(client.receive().body, concat("\"value\":", i, "}"));
        }
    }

    void oversizedRequestsAreRefusedBeforeTheyArrive()
    {
        const std::string post = "POST /topics/t/produce HTTP/1.1\r\nHost: localhost\r\n";
        VERIFY_CONTAINS(answerTo(post + "Content-Length: 8388609\r\n\r\n").body, "limit of 8 MiB");
        QCOMPARE(answerTo(post + "Content-Length: 99999999999999999999\r\n\r\n").status, 413);
        QCOMPARE(answerTo(post + "Expect: 100-continue\r\nContent-Length: 9000000\r\n\r\n").status, 413);
        QCOMPARE(answerTo(chunked("800001\r\n")).status, 413);
        VERIFY_CONTAINS(answerTo(post + "X: " + std::string(17'000, 'x')).body, "limit of 16 KiB");
        QCOMPARE(answerTo("GET /" + std::string(200'000, 'x')).status, 431);
        QCOMPARE(answerTo(post + replaced(std::string(101, '.'), ".", "X: 1\r\n") + "\r\n").status, 431);
        QCOMPARE(
            RawClient(m_port).request("POST", "/topics/t/produce", QByteArray(9'000'000, ' ').toStdString()).status,
            413);
    }

    void aRequestAtTheLimitsIsServed()
    {
        const std::string body = R"({"value":1})" + std::string((8 << 20) - 11, ' ');
        RawClient client(m_port);
        QCOMPARE(client.request("POST", "/topics/t/produce", body).status, 200);
        QCOMPARE(client
                     .request("POST", "/topics/t/produce", R"({"value":1})",
                              concat("Cookie: ", std::string(16'000, 'x'), "\r\n"))
                     .status,
                 200);
        QCOMPARE(
            client
                .request("POST", "/topics/t/produce", R"({"value":1})", replaced(std::string(98, '.'), ".", "X: 1\r\n"))
                .status,
            200);
    }

    void silentClientsAreTimedOut()
    {
        start({}, {.http = {.requestTimeout = Milliseconds(50), .idleTimeout = Milliseconds(300)}});
        RawClient idle(m_port);
        QCOMPARE(answerTo("POST /topics/t/produce HTTP/1.1\r\nHost: localhost\r\nContent-Length: 20\r\n\r\n{").status,
                 408);
        QVERIFY(idle.waitUntilClosed());
        QCOMPARE(RawClient(m_port).request("GET", "/topics/t/consume?wait_ms=700").status, 200);
    }

    void aClientThatDoesNotReadIsNotServed()
    {
        QCOMPARE(RawClient(m_port)
                     .request("POST", "/topics/t/produce", concat("{\"value\":\"", std::string(1'000'000, 'x'), "\"}"))
                     .status,
                 200);
        RawClient hoarder(m_port);
        hoarder.socket.setReadBufferSize(1);
        for (int i = 0; i < 100; ++i)
            hoarder.send(RawClient::requestText("GET", "/topics/t/consume"));
        for (int i = 0; i < 100; ++i)
            settle();
        QVERIFY2(m_fetches < 40, concat(m_fetches).c_str()); // As many as the kernel's buffers hold.

        hoarder.socket.setReadBufferSize(0);
        for (int i = 0; i < 100; ++i)
            QCOMPARE(hoarder.receive().status, 200);
    }

    void responsesAreNotHeldBackByTheKernel()
    {
#ifdef Q_OS_WIN
        NEEDS_UNIX("file descriptors for sockets");
#else
        RawClient client(m_port);
        QCOMPARE(client.request("GET", "/topics").status, 200);
        int checked = 0;
        for (int descriptor = 0; descriptor < 1024; ++descriptor) { // Find the server's end, in this same process.
            sockaddr_in peer{};
            socklen_t size = sizeof peer;
            if (getpeername(descriptor, reinterpret_cast<sockaddr*>(&peer), &size) != 0 || peer.sin_family != AF_INET
                || ntohs(peer.sin_port) != client.socket.localPort())
                continue;
            int noDelay = 0;
            size = sizeof noDelay;
            QCOMPARE(getsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &noDelay, &size), 0);
            QVERIFY(noDelay != 0);
            ++checked;
        }
        QCOMPARE(checked, 1);
#endif
    }

    void aBurstOfClientsGetsInWhileTheServerIsBusy()
    {
        std::vector<std::unique_ptr<RawClient>> clients;
        for (int i = 0; i < 120; ++i) { // The server's event loop does not run during this.
            clients.push_back(std::make_unique<RawClient>(m_port));
            QCOMPARE(clients.back()->socket.state(), QAbstractSocket::ConnectedState);
        }
        for (const auto& client : clients)
            QCOMPARE(client->request("GET", "/topics").status, 200);
    }

    void oneConnectionTooManyIsToldSo()
    {
        start({}, {.http = {.maxConnections = 2}});
        RawClient first(m_port);
        RawClient second(m_port);
        VERIFY_CONTAINS(RawClient(m_port).request("GET", "/topics").body, "The limit is 2 connections");
        QCOMPARE(first.request("GET", "/topics").status, 200);
        second.socket.abort();
        QVERIFY(eventually([&] { return RawClient(m_port).request("GET", "/topics").status == 200; }));
    }

    void expectContinueIsAnsweredAtOnceAndOnlyOnce()
    {
        RawClient client(m_port);
        client.send("POST /topics/t/produce HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
                    "Content-Length: 11\r\n\r\n");
        QCOMPARE(client.receive().status, 100);
        client.send(R"({"value":1})");
        QCOMPARE(client.receive().status, 200);
    }

    void http10IsNeverToldToContinue()
    {
        RawClient client(m_port);
        client.send("POST /topics/t/produce HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 11\r\n\r\n");
        settle();
        client.send(R"({"value":1})");
        QCOMPARE(client.receive().status, 200);
    }

    void aRequestHasExactlyOneHost()
    {
        for (const char* rest : {"1.1\r\n", "1.1\r\nHost:\r\n", "1.1\r\nHost: localhost\r\nhost: localhost\r\n",
                                 "1.1\r\nHost: example.org\r\nHost: localhost\r\n", "1.1\r\nHost: a, b.localhost\r\n",
                                 "1.0\r\nHost:\r\nHost: localhost\r\n"}) {
            const RawResponse answer = answerTo(concat("POST /topics/t HTTP/", rest, "\r\n"));
            QVERIFY2(answer.status == 400, rest);
            VERIFY_CONTAINS(answer.body, "Host header");
        }
        QVERIFY(!m_folder->has("t"));
        QCOMPARE(answerTo("POST /topics/t HTTP/1.0\r\n\r\n").status, 200);
    }

    void everyResponseHasTheDate()
    {
        for (const std::string& text : {RawClient::requestText("GET", "/topics"), std::string("hello\r\n")}) {
            const qint64 before = QDateTime::currentSecsSinceEpoch();
            const QString head = QString::fromStdString(answerTo(text).head);
            const QString date = head.section("\r\nDate: ", 1).section("\r\n", 0, 0);
            QVERIFY2(date.size() == 29 && date.endsWith(" GMT"), qPrintable(head));
            const qint64 told = QDateTime::fromString(date.chopped(3) + "+0000", Qt::RFC2822Date).toSecsSinceEpoch();
            QVERIFY(before <= told && told <= QDateTime::currentSecsSinceEpoch());
        }
    }

    void aTopicIdNeverReachesAnotherTopicOfTheSameName()
    {
        RawClient client(m_port);
        const auto idNow = [&] {
            const std::string body = client.request("GET", "/topics/t/peek").body;
            return concat("topic_id=", std::stoll(body.substr(body.find("\"topic_id\":") + 11)));
        };
        QCOMPARE(client.request("POST", "/topics/t").status, 200);
        const std::string id = idNow();
        const auto statuses = [&](const std::string& with) {
            const int produced = client.request("POST", "/topics/t/produce?value=1&" + with).status;
            const int read = client.request("GET", "/topics/t/consume?" + with).status;
            return concat(
                produced, " ", read, " ",
                client.request("POST", "/topics/t/commit?" + with, R"({"group":"g","next_offset":0})").status);
        };
        COMPARE_TEXT(statuses(id), "200 200 200");
        COMPARE_TEXT(idNow(), id);
        QCOMPARE(client.request("DELETE", "/topics/t").status, 200);
        COMPARE_TEXT(statuses(id), "404 404 404");
        QVERIFY(!m_folder->has("t"));
        QCOMPARE(client.request("POST", "/topics/t").status, 200);
        COMPARE_TEXT(statuses(idNow()), "200 200 200");
        COMPARE_TEXT(statuses(id), "404 404 404");
    }

    void aClientThatAsksToCloseGetsItsResponseFirst()
    {
        for (const char* text :
             {"GET /topics HTTP/1.0\r\n\r\n", "GET /topics HTTP/1.1\nhost: localhost\nconnection: Close\n\n",
              "GET /topics/t/consume?wait_ms=10 HTTP/1.0\r\n\r\n",
              "GET /topics HTTP/1.0\r\n\r\nPOST /topics/no HTTP/1.0\r\n\r\n"}) {
            RawClient client(m_port);
            client.send(text);
            QCOMPARE(client.receive().status, 200);
            QVERIFY(client.waitUntilClosed());
        }
        QVERIFY(!m_folder->has("no"));
    }

    void headGetsNoBody()
    {
        RawClient client(m_port);
        VERIFY_CONTAINS(client.request("HEAD", "/topics").head, "Content-Length: 13");
        QVERIFY(client.request("GET", "/topics").head.starts_with("HTTP/1.1 200"));
    }

    void aHalfClosedClientGetsItsResponse()
    {
        NEEDS_UNIX("a socket that Qt keeps open after the end of its input");
        for (const Durability durability : {Durability::Written, Durability::Synced}) {
            start({.durability = durability});
            for (const int requests : {1, 5}) {
                RawClient client(m_port);
                for (int i = 0; i < requests; ++i)
                    client.send(RawClient::requestText("POST", "/topics/t/produce?value=1"));
                QCOMPARE(shutdown(static_cast<int>(client.socket.socketDescriptor()), SHUT_WR), 0);
                for (int i = 0; i < requests; ++i)
                    QCOMPARE(client.receive().status, 200);
            }
        }
    }

    void thePathIsDecodedAfterItIsSplit()
    {
        RawClient client(m_port);
        VERIFY_CONTAINS(client.request("GET", "/topics/t/groups/a%2Fb+c%25").body, R"("group":"a/b+c%")");
        VERIFY_CONTAINS(client.request("GET", "/topics/t/consume?group=a+b%2B").body, R"("group":"a b+")");
        VERIFY_CONTAINS(client.request("GET", "/topics/t/produce").head, "405 Method Not Allowed");
        QCOMPARE(client.request("POST", "/topics/..").status, 400);
    }

    void garbageGetsA400AndStoresNothing()
    {
        const std::string post = "POST /topics/t/produce?value=1 HTTP/1.1\r\nHost: localhost\r\n";
        for (const std::string& text :
             {std::string("hello\r\n"), std::string("GET /topics/a b HTTP/1.1\r\n\r\n"), std::string("\x16\x03\x01"),
              std::string("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"), std::string("GET HTTP/1.1\r\n\r\n"),
              post + "no colon\r\n\r\n", post + "Content-Length: -1\r\n\r\n",
              post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\n  ",
              post + "Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n", chunked("b\r\n{\"value\":1}\r\nzz\r\n\r\n"),
              chunked("b\r\n{\"value\":1}2\r\n0\r\n\r\n")}) {
            RawClient client(m_port);
            client.send(text);
            QVERIFY2(client.receive().status == 400, text.c_str());
            QVERIFY(client.waitUntilClosed());
        }
        QVERIFY(!m_folder->has("t"));
    }

    void aMalformedRequestIsExplained()
    {
        const std::string post = "POST /topics/t/produce?value=1 HTTP/1.1\r\nHost: localhost\r\n";
        for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
                 {"GET /topics\r\n", "first line should look like"},
                 {"GET /a b HTTP/1.1\r\n", "space in it"},
                 {post + "X: 1\r\n 2\r\n\r\n", "on one line"},
                 {post + "Content-Length: 2, 2\r\n\r\n", "one whole number"},
                 {post + "Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n", "has both"},
                 {post + "Transfer-Encoding: chunked\r\nContent-Length: 2\r\n\r\n", "has both"},
                 {post + "Transfer-Encoding: gzip, chunked\r\n\r\n", "reads is chunked"},
                 {chunked("1\r\nx\r\nzz\r\n"), "not a hexadecimal number"},
                 {chunked("1\r\nxyz\r\n"), "does not end where its size says"}})
            VERIFY_CONTAINS(answerTo(text).body, cause);
    }

    void aTrailerIsNotAHeader()
    {
        RawClient client(m_port);
        client.send(chunked("b\r\n{\"value\":1}\r\n0\r\nHost: example.org\r\n\r\n"));
        QCOMPARE(client.receive().status, 200);
        QVERIFY(client.waitUntilClosed());
    }

    void aWebPageElsewhereIsRefused()
    {
        RawClient client(m_port);
        for (const char* headers :
             {"Origin: https://example.org\r\n", "Origin: null\r\n", "Origin: http://127.0.0.1:3000\r\n",
              "Host: example.org\r\n", "Host: 127.0.0.1.example.org\r\n",
              "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: image\r\n"})
            QVERIFY2(client.request("POST", "/topics/t", {}, headers).status == 403, headers);
        QVERIFY(!m_folder->has("t"));
        for (const char* headers : {"Host: LOCALHOST:1\r\nOrigin: http://localhost:1\r\n", "Host: [::1]:8000\r\n",
                                    "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n",
                                    "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"})
            QVERIFY2(client.request("GET", "/topics", {}, headers).status == 200, headers);
    }

    void aTakenPortIsReportedWithAFreeOne()
    {
        Workspace second(desktopPlatform(), {}, false, [](const Event&) {});
        COMPARE_TEXT(outcome(second.ports()->http->start(m_port)),
                     concat("Port ", m_port, " is in use by another program."));
        VERIFY_OK(second.ports()->http->start(second.ports()->http->state().suggestedPort));
        QCOMPARE(RawClient(second.ports()->http->state().port).request("GET", "/topics").status, 503);
    }
};

MINIKAFKA_SUITE(ServerTest)
#include "server_test.moc"

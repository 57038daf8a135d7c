#include "core/base/text/text.h"
#include "core/kafka/protocol/service.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/kafka_client.h"
#include "tests/support/typist.h"

#include <QTcpServer>

using namespace minikafka::wire;

namespace {

/// A data folder with its Kafka port, on this thread.
struct Served {
    Scratch folder;
    std::string refusals;
    Workspace workspace;
    int port = 0;

    explicit Served(ServerOptions options = {}, Durability durability = Durability::Written)
        : workspace(desktopPlatform({.kafka = options}), {.durability = durability}, false, [this](const Event& event) {
            refusals += event.as<event::Refused>() ? event.as<event::Refused>()->reason + "\n" : "";
        })
    {
        if (!workspace.openFolder(folder / "data") || !workspace.ports()->kafka->start(0))
            qFatal("The port did not open.");
        port = workspace.ports()->kafka->state().port;
    }

    std::string type(std::string_view lines)
    {
        return typeInto([this](const Command& command,
                               Reply<std::string> reply) { workspace.perform(command, true, std::move(reply)); },
                        lines);
    }
};

std::string ping(int correlationId = 7)
{
    return framed(encodeRequest<ApiVersions>({}, 0, correlationId));
}

bool answers(int port)
{
    RawClient client(port);
    client.send(ping());
    return !receiveFrame(client.socket).empty();
}

} // namespace

class KafkaPortTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aQuickRequestWaitsBehindAFetchOnItsOwnConnectionOnly()
    {
        Served served;
        served.type("create t");
        RawClient client(served.port);
        client.send(framed(encodeRequest<Fetch>(fetchRequest("t", 0, 60'000), 11, 1)) + ping(2));
        QVERIFY(eventually([&] { return served.type("waiting t") == "1"; }));
        QVERIFY(answers(served.port));
        QCOMPARE(client.socket.bytesAvailable(), 0);
        served.type("produce t");
        for (const int id : {1, 2})
            QCOMPARE(intAt<std::int32_t>(receiveFrame(client.socket), 4), id);
    }

    void aRequestMayArriveAByteAtATime()
    {
        const Served served;
        RawClient client(served.port);
        for (const char byte : ping()) {
            client.send({&byte, 1});
            QTest::qWait(1);
        }
        QCOMPARE(decodeResponse<ApiVersions>(receiveFrame(client.socket), 0).ranges.size(), servedApis().size());
    }

    void whatAProducerSentBeforeHangingUpIsAppended()
    {
        for (const Durability durability : {Durability::Written, Durability::Synced}) {
            Served served({}, durability);
            served.type("create t format=segments");
            RawClient client(served.port);
            for (int i = 0; i < 100; ++i)
                client.send(framed(
                    encodeRequest<Produce>(produceRequest("t", batchOf({1}, {"k", std::string(3'000, 'x')}), 0))));
            client.socket.disconnectFromHost();
            QVERIFY2(eventually([&] { return served.type("end t") == "100"; }), served.type("end t").c_str());
        }
    }

    void whatIsNotKafkaIsExplained_data()
    {
        QTest::addColumn<QByteArray>("sent");
        QTest::addColumn<QString>("explanation");
        QTest::newRow("TLS") << QByteArray("\x16\x03\x01\x02\x00", 5) << "That is TLS";
        QTest::newRow("HTTP") << QByteArray("GET / HTTP/1.1\r\n\r\n") << "That is HTTP";
        QTest::newRow("typing") << QByteArray("hello\n") << "not Kafka's protocol";
        QTest::newRow("a negative size") << QByteArray::fromHex("ffffffff") << "not Kafka's protocol";
        QTest::newRow("too large") << QByteArray::fromHex("08000000") << "128 MiB is over the limit of 100 MiB";
        QTest::newRow("endless") << QByteArray::fromHex("0000010000") << "did not arrive whole within 200ms";

        QTest::newRow("a version") << QByteArray::fromHex("0000000a 0001 0013 00000001 0000") << "versions 4 to 18";
    }

    void whatIsNotKafkaIsExplained()
    {
        QFETCH(const QByteArray, sent);
        QFETCH(const QString, explanation);
        const Served served({.requestTimeout = Milliseconds(200)});
        RawClient bystander(served.port);
        RawClient client(served.port);
        client.send(sent.toStdString());
        QVERIFY(client.waitUntilClosed());
        VERIFY_CONTAINS(served.refusals, explanation.toStdString());
        bystander.send(ping());
        QVERIFY(!receiveFrame(bystander.socket).empty());
    }

    void kafkaSentToTheHttpPortIsExplained()
    {
        if (!http::Server::isAvailable())
            QSKIP("This build has no HTTP.");
        Served served;
        VERIFY_OK(served.workspace.ports()->http->start(0));
        RawClient client(served.workspace.ports()->http->state().port);
        client.send(ping());
        QVERIFY(eventually([&] { return contains(served.refusals, "That is a Kafka client"); }));
    }

    void aClientThatNeverReadsIsServedNoFurther()
    {
        Served served({.requestTimeout = Milliseconds(500)});
        served.type("create t format=segments; fill t 10000");
        RawClient client(served.port);
        client.socket.setReadBufferSize(1);
        for (int i = 0; i < 2'000; ++i)
            client.send(framed(encodeRequest<Fetch>(fetchRequest("t", 0))));
        QVERIFY(eventually([&] { return contains(served.refusals, "did not read its answer"); }));
        QVERIFY(served.workspace.session()->kafka()->requestCount < 200); // What the system's own buffers took.
    }

    void unfinishedRequestsShareOneLimit()
    {
        const Served served({.maxBufferedBytes = 1 << 20});
        RawClient first(served.port);
        RawClient second(served.port);
        for (RawClient* client : {&first, &second})
            client->send(framed(std::string(900'000, '\0')).substr(0, 800'000));
        QVERIFY(eventually([&] { return contains(served.refusals, "at their limit of 1 MiB"); }));
        QVERIFY(answers(served.port));
    }

    void connectionsHaveALimit()
    {
        const Served served({.maxConnections = 1});
        RawClient first(served.port);
        QVERIFY(!answers(served.port));
        first.socket.abort();
        QTest::qWait(200); // The broker should see that first: under Wine, a refused client may miss the reset.
        QVERIFY(eventually([&] { return answers(served.port); }));
    }

    void eachRunningBrokerHasAPort()
    {
        Served served;
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost, static_cast<quint16>(served.port + 2)));
        served.type("create t replicas=3");
        RawClient client(served.port);
        client.send(framed(encodeRequest<Metadata>({})));
        const auto brokers = decodeResponse<Metadata>(receiveFrame(client.socket)).brokers;
        QCOMPARE(brokers.at(1).port, served.port + 1);
        QVERIFY(brokers.at(2).port != served.port + 2 && answers(brokers.at(2).port));
        VERIFY_CONTAINS(served.refusals, "Another program has it");

        served.type("stop-broker 1");
        QVERIFY(client.waitUntilClosed());
        QVERIFY(answers(served.port + 1));
        served.type("start-broker 1");
        QCoreApplication::processEvents();
        QVERIFY(answers(served.port));
    }

    void aPortThatIsTakenLeavesTheOldOneOpen()
    {
        Served served;
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost));
        QCOMPARE(codeOf(served.workspace.ports()->kafka->start(squatter.serverPort())), ErrorCode::Locked);
        QVERIFY(answers(served.port));
    }

    void anotherFolderEndsTheConnectionsThatWaitOnThisOne()
    {
        Served served;
        served.type("create t replicas=2; pause-broker 2");
        RawClient reader(served.port);
        RawClient writer(served.port);
        reader.send(framed(encodeRequest<Fetch>(fetchRequest("t", 0, 60'000))));
        writer.send(framed(encodeRequest<Produce>(produceRequest("t", batchOf({1})))));
        QVERIFY(eventually([&] { return served.type("waiting t") + served.type("acks-awaited t") == "11"; }));
        VERIFY_OK(served.workspace.openFolder(served.folder / "other"));
        QVERIFY(reader.waitUntilClosed() && writer.waitUntilClosed());
        QVERIFY(answers(served.port));
    }
};

MINIKAFKA_SUITE(KafkaPortTest)
#include "kafka_port_test.moc"

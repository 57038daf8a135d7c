#include "core/base/text/text.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/programs.h"
#include "tests/support/raw_client.h"

#include <csignal>

class ServeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFiveCurlCallsWork()
    {
        NEEDS_UNIX("bash or curl");
        const Scratch folder;
        const Served broker(folder.path());
        const QString orders = broker.url("/topics/orders");
        COMPARE_TEXT(curl({"-X", "POST", orders}), "{\"topic\":\"orders\",\"status\":\"created\"}");
        VERIFY_CONTAINS(curl({orders + "/produce", "-d", "{\"key\":\"user-1\",\"value\":{\"amount\":42}}"}),
                        "\"offset\":0");
        VERIFY_CONTAINS(curl({orders + "/consume?group=analytics"}), "\"value\":{\"amount\":42}}]");
        VERIFY_CONTAINS(curl({orders + "/commit", "-d", "{\"group\":\"analytics\",\"next_offset\":1}"}),
                        "\"committed_offset\":1");
        VERIFY_CONTAINS(curl({orders + "/groups/analytics"}), "\"lag\":0");
    }

    void aSignalStopsItCleanlyAndWaitingClientsAreAnswered()
    {
#ifdef Q_OS_WIN
        NEEDS_UNIX("signals");
#else
        const Scratch folder;
        for (const int signal : {SIGINT, SIGTERM}) {
            Served broker(folder.path());
            RawClient waiter(broker.port);
            waiter.send(RawClient::requestText("GET", "/topics/t/consume?wait_ms=60000"));
            QCOMPARE(RawClient(broker.port).request("GET", "/topics").status, 200);
            QCOMPARE(RawClient(broker.port).request("GET", "/topics/t").status, 200);
            QCOMPARE(::kill(static_cast<pid_t>(broker.process.processId()), signal), 0);
            QVERIFY(broker.process.waitForFinished());
            QCOMPARE(broker.process.exitStatus(), QProcess::NormalExit);
            QCOMPARE(broker.process.exitCode(), 0);
            QCOMPARE(waiter.receive().status, 200);
        }
#endif
    }

    void aSecondProcessIsToldOfTheFirst()
    {
        const Scratch folder;
        const Served first(folder / "a");
        const Finished sameFolder = runProgram(binary(), {"serve", "--http-port", "0", "--data", qt(folder / "a")});
        QCOMPARE(sameFolder.status, 1);
        VERIFY_CONTAINS(sameFolder.errors, concat("minikafka serve (process ", first.process.processId()));
        const Finished samePort
            = runProgram(binary(), {"serve", "--http-port", QString::number(first.port), "--data", qt(folder / "b")});
        QCOMPARE(samePort.status, 1);
        VERIFY_CONTAINS(samePort.errors, "Try --http-port");
    }

    void aWriteThatTheKernelCutsShortLeavesNoTrace()
    {
        NEEDS_UNIX("bash or curl");
        const Scratch folder;
        const Served broker(folder.path(), {}, "ulimit -f 1;"); // No file may pass 1 KiB.
        RawClient client(broker.port);
        QCOMPARE(client.request("POST", "/topics/t/produce?value=1").status, 200);
        const std::string before = folder.read("t/log.jsonl");
        QCOMPARE(client.request("POST", "/topics/t/produce?value=" + std::string(2000, 'x')).status, 507);
        COMPARE_TEXT(folder.read("t/log.jsonl"), before);
        VERIFY_CONTAINS(client.request("POST", "/topics/t/produce?value=2").body, "\"offset\":1,");
    }

    void tooManyClientsCannotStarveTheFiles()
    {
        NEEDS_UNIX("bash or curl");
        const Scratch folder;
        const Served broker(folder.path(), {}, "ulimit -n 300;");
        std::vector<std::unique_ptr<RawClient>> clients(400);
        for (auto& client : clients)
            client = std::make_unique<RawClient>(broker.port);
        for (int i = 0; i < 200; ++i)
            QCOMPARE(clients.front()->request("POST", concat("/topics/t", i, "/produce?value=1")).status, 200);
    }
};

MINIKAFKA_SUITE(ServeTest)
#include "serve_test.moc"

#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

class BrokerRoutesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBrokerIsStoppedStartedPausedAndSlowed()
    {
        Rig rig;
        rig.request("POST", "/topics/t", R"({"replicas":3})");
        COMPARE_TEXT(rig.request("POST", "/brokers/1/stop").body, R"({"broker":1,"status":"stopped","delay_ms":0})");
        COMPARE_TEXT(rig.request("POST", "/brokers/3/slow?delay_ms=500").body,
                     R"({"broker":3,"status":"slow","delay_ms":500})");
        VERIFY_CONTAINS(rig.request("POST", "/brokers/2/pause").body, "paused");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t").body,
                        R"("leader":2,"isr":[2,3],"replicas":[1,2,3],"eligible":[],"leader_epoch":1,)");
        QCOMPARE(rig.request("POST", "/brokers/1/pause").status, 409);
        for (const char* path : {"/brokers/1/start", "/brokers/2/resume", "/brokers/4/start"})
            VERIFY_CONTAINS(rig.request("POST", path).body, "running");
        COMPARE_TEXT(rig.request("POST", "/brokers/elect-preferred").body, R"({"moved":1})");
        for (const char* path : {"/brokers/0/stop", "/brokers/5/stop", "/brokers/6/start", "/brokers/x/stop"})
            QCOMPARE(rig.request("POST", path).status, 404);
    }

    void acksMayBeWrittenAsPeopleWriteIt()
    {
        Rig rig;
        rig.type("create t replicas=2");
        for (const char* acks : {"1", "\"1\"", "-1", "\"all\"", "\"ALL\"", "null"})
            QCOMPARE(rig.request("POST", "/topics/t/produce", std::string(R"({"value":1,"acks":)") + acks + "}").status,
                     200);
        COMPARE_TEXT(rig.request("POST", "/topics/t/produce?value=1&acks=0").body,
                     R"({"topic":"t","offset":-1,"record":null})");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce?value=1&acks=2").body, "acks must be 0, 1 or");
        QCOMPARE(rig.highWatermark("t"), 7);
    }

    void aWriteThatCannotBeKeptSaysWhy()
    {
        Rig rig;
        rig.type("create t replicas=2 min.insync.replicas=2; pause-broker 2");
        const auto produce = [&] { return rig.request("POST", "/topics/t/produce?value=1&timeout_ms=0"); };
        QCOMPARE(produce().status, 504);
        rig.type("stop-broker 2");
        QCOMPARE(produce().status, 503);
        VERIFY_CONTAINS(produce().body, "NOT_ENOUGH_REPLICAS");
        rig.type("stop-broker 1");
        VERIFY_CONTAINS(produce().body, "no leader");
        QCOMPARE(rig.request("GET", "/topics/t/consume").status, 503);
    }

    void aWaitingFetchIsWokenByTheWatermarkAndNotTheAppend()
    {
        Rig rig;
        rig.type("create t replicas=2; pause-broker 2");
        std::optional<Offset> next;
        rig.broker().fetch({}, {.where = {"t"}, .maxWait = Milliseconds(5'000)},
                           [&](const Result<FetchResponse>& it) { next = it.value().nextOffset; });
        rig.request("POST", "/topics/t/produce?value=1&acks=1");
        QCOMPARE(next, std::nullopt);
        rig.request("POST", "/brokers/2/resume");
        QCOMPARE(next, 1);
    }

    void thePaceIsTheUsersChoice()
    {
        Rig rig;
        rig.type("create t replicas=2");
        VERIFY_CONTAINS(rig.request("PATCH", "/brokers", R"({"pace_ms":1000})").body, R"("pace_ms":1000)");
        QCOMPARE(rig.request("PATCH", "/brokers?pace_ms=5001").status, 422);
        rig.request("POST", "/topics/t/produce?value=1&acks=1");
        rig.clock.advance(1'499);
        VERIFY_CONTAINS(rig.request("GET", "/topics/t").body, R"("log_end_offsets":{"1":1,"2":1})");
        QCOMPARE(rig.highWatermark("t"), 0);
        rig.clock.advance(1);
        QCOMPARE(rig.highWatermark("t"), 1);
    }
};

MINIKAFKA_SUITE(BrokerRoutesTest)
#include "broker_routes_test.moc"

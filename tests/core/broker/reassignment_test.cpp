#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"

/// The replica simulation adds crashes and broker faults at every step.
class ReassignmentTest : public QObject {
    Q_OBJECT

    static std::string headOf(Rig& rig, const char* topic = "t")
    {
        return splitAt(rig.type(concat("replicas ", topic)), '\n').front();
    }
    static std::string logOn(Rig& rig, int broker)
    {
        return rig.folder.read(concat("t/broker-", broker, "/t-0/00000000000000000000.log"));
    }
    static bool hasFolder(Rig& rig, int broker)
    {
        return std::filesystem::exists(rig.folder / concat("t/broker-", broker));
    }

private Q_SLOTS:
    void theOldReplicaGoesOnlyWhenTheNewOneIsInSync()
    {
        Rig rig;
        rig.type("create t replicas=3; produce t count=5; start-broker 4; pause-broker 4; reassign t brokers=2,3,4");
        rig.type("produce t");
        rig.clock.advance(60'000);
        COMPARE_TEXT(headOf(rig), "P0 leader=1 epoch=0 replicas=2,3,4,1 isr=1,2,3 adding=4 removing=1 watermark=6");
        COMPARE_TEXT(rig.type("under-replicated"), "0");
        VERIFY_OK(rig.open());
        VERIFY_CONTAINS(rig.request("GET", "/topics/t").body, q("'adding':[4],'removing':[1]"));

        rig.type("resume-broker 4");
        rig.clock.advance(0);
        COMPARE_TEXT(headOf(rig), "P0 leader=2 epoch=1 replicas=2,3,4 isr=2,3,4 watermark=6");
        QVERIFY(!hasFolder(rig, 1) && !logOn(rig, 4).empty() && logOn(rig, 4) == logOn(rig, 2));
        VERIFY_CONTAINS(rig.folder.read("t/topic.json"), q("'format_version': 1"));
        COMPARE_TEXT(rig.problems(), "");
    }

    void aWaitingWriteIsNotDisturbedIfTheLeaderStays()
    {
        Rig rig;
        rig.type("create t replicas=2; start-broker 3; pause-broker 2");
        std::optional<bool> isAcknowledged;
        produceRecords(rig.broker(), {}, {{"t"}, {{"k", "1"}}},
                       [&](const auto& answer) { isAcknowledged = answer.has_value(); });
        rig.type("reassign t brokers=1,3");
        rig.clock.advance(0);
        QCOMPARE(isAcknowledged, true);
        COMPARE_TEXT(headOf(rig), "P0 leader=1 epoch=0 replicas=1,3 isr=1,3 watermark=1");
    }

    void aSingleReplicaMovesAndKeepsItsEpoch()
    {
        for (const int records : {0, 3}) {
            Rig rig;
            rig.type(concat("create t format=segments; start-broker 2", records > 0 ? "; produce t count=3" : ""));
            rig.type("reassign t brokers=2");
            rig.clock.advance(0);
            VERIFY_OK(rig.open());
            rig.type("produce t");
            COMPARE_TEXT(headOf(rig), concat("P0 leader=2 epoch=1 replicas=2 isr=2 watermark=", records + 1));
            QVERIFY(!hasFolder(rig, 1));
        }
    }

    void partitionsMayHaveDifferentNumbersOfReplicas()
    {
        Rig rig;
        rig.type("create t partitions=2 replicas=3; produce t partition=0; reassign t partition=0 brokers=3");
        rig.clock.advance(0);
        VERIFY_OK(rig.open());
        VERIFY_CONTAINS(rig.folder.read("t/topic.json"), q("'format_version': 2"));
        VERIFY_CONTAINS(rig.type("replicas t"), "P0 leader=3 epoch=1 replicas=3 isr=3 watermark=1");
        VERIFY_CONTAINS(rig.type("replicas t"), "P1 leader=2 epoch=0 replicas=2,3,1 isr=1,2,3");
    }

    void aCancelledMoveLeavesThePartitionAsItWas()
    {
        Rig rig;
        rig.type("create t replicas=2; produce t count=2; start-broker 3; stop-broker 3");
        const std::string before = headOf(rig);
        COMPARE_TEXT(rig.request("POST", "/topics/t/reassign", "{\"brokers\": [\r\n 3, 2\r\n]}").body,
                     q("{'topic':'t','partition':0,'replicas':[3,2,1],'adding':[3],'removing':[1]}"));
        rig.type("start-broker 4; stop-broker 4; reassign t brokers=4,1");
        QVERIFY(!hasFolder(rig, 3));
        COMPARE_TEXT(rig.request("DELETE", "/topics/t/reassign").body,
                     q("{'topic':'t','partition':0,'replicas':[1,2]}"));
        COMPARE_TEXT(headOf(rig), before);
        QVERIFY(!hasFolder(rig, 4));
        QCOMPARE(rig.request("DELETE", "/topics/t/reassign").status, 409);
    }

    void aMoveCannotBeCancelledIfOnlyNewReplicasHaveTheRecords()
    {
        Rig rig;
        rig.type("create t format=segments; start-broker 2; start-broker 3; stop-broker 3; reassign t brokers=2,3");
        rig.type("stop-broker 1; produce t");
        VERIFY_CONTAINS(rig.type("cancel-reassign t"), "No replica on Broker 1 is sure to have every record");
        QCOMPARE(rig.offsets("t"), std::vector<Offset>{0});
    }

    void aWrongRequestSaysWhy()
    {
        Rig rig;
        rig.type("create t partitions=2 replicas=3 min.insync.replicas=2; create plain");
        for (const auto& [line, reason] : {std::pair("t brokers=1,2", "Say which"),
                                           {"t partition=0", "such as brokers=2,3,4"},
                                           {"t partition=0 brokers=1,4", "There is no Broker 4"},
                                           {"t partition=0 brokers=1,1", "named twice"},
                                           {"t partition=0 brokers=1,x", "A broker is a number"},
                                           {"t partition=0 brokers=1", "min.insync.replicas=2"},
                                           {"t partition=2 brokers=1,2", "no partition 2"},
                                           {"plain brokers=2", "Convert it to segments first"}})
            VERIFY_CONTAINS(rig.type(concat("reassign ", line)), reason);
        COMPARE_TEXT(rig.type("reassigning t"), "0");
    }
};

MINIKAFKA_SUITE(ReassignmentTest)
#include "reassignment_test.moc"

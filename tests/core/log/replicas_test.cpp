#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

/// Replicated topics on real files, by the console's commands.
class ReplicasTest : public QObject {
    Q_OBJECT

    static Path copyOn(int broker) { return concat("t/broker-", broker, "/t-0"); }

    /// The names and bytes of its segments.
    static std::string segmentsOn(const Rig& rig, int broker)
    {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::directory_iterator(rig.folder / copyOn(broker))) {
            if (entry.path().extension() == ".log")
                files[entry.path().filename().string()] = readFile(entry.path());
        }
        std::string all;
        for (const auto& [name, bytes] : files)
            append(all, name, bytes);
        return all;
    }

    static bool areEqual(const Rig& rig)
    {
        return segmentsOn(rig, 1) == segmentsOn(rig, 2) && segmentsOn(rig, 1) == segmentsOn(rig, 3);
    }

    static std::string state(Rig& rig)
    {
        const std::string text = rig.type("replicas t");
        return text.substr(3, text.find('\n') - 3);
    }

private Q_SLOTS:
    void followersHoldTheLeadersBytes()
    {
        Rig rig;
        rig.type("create t replicas=3 segment.bytes=300; configure-producer t batch.size=200; produce t count=20");
        COMPARE_TEXT(state(rig), "leader=1 epoch=0 replicas=1,2,3 isr=1,2,3 watermark=20");
        QVERIFY(rig.type("segments t") != "1" && areEqual(rig));
        COMPARE_TEXT(rig.folder.read(copyOn(3) / "leader-epoch-checkpoint"), "0\n1\n0 0\n");
        COMPARE_TEXT(rig.problems(), "");
    }

    void consumersLagAndCommitsGoByTheWatermark()
    {
        Rig rig;
        rig.type("create t replicas=3; produce t count=3; commit t g 1; pause-broker 3; produce t count=2");
        COMPARE_TEXT(rig.type("log-end t") + rig.type("end t") + rig.type("lag t g") + rig.type("acks-awaited t"),
                     "5322");
        QCOMPARE(rig.offsets("t"), (std::vector<Offset>{0, 1, 2}));
        QVERIFY(!rig.commit("t", "g", 4));
        rig.type("resume-broker 3");
        COMPARE_TEXT(rig.type("end t") + rig.type("lag t g") + rig.type("acks-awaited t"), "540");
    }

    void aFollowerLeavesAfterTheLagTimeAndComesBack()
    {
        Rig rig;
        rig.type("create t replicas=3; pause-broker 2");
        rig.clock.advance(60'000);
        rig.type("produce t");
        rig.clock.advance(9'999);
        COMPARE_TEXT(state(rig), "leader=1 epoch=0 replicas=1,2,3 isr=1,2,3 watermark=0");
        rig.clock.advance(1);
        COMPARE_TEXT(state(rig), "leader=1 epoch=0 replicas=1,2,3 isr=1,3 watermark=1");
        rig.type("resume-broker 2");
        COMPARE_TEXT(rig.type("in-sync t"), "3");
    }

    void aSlowFollowerStaysInSyncUnderSteadyLoad()
    {
        Rig rig;
        rig.type("create t replicas=3; slow-broker 3 3s; configure-producer t acks=1");
        for (int second = 0; second < 40; ++second) {
            rig.type("produce t");
            rig.clock.advance(1'000);
        }
        COMPARE_TEXT(rig.type("in-sync t"), "3");
        QVERIFY(rig.highWatermark("t") >= 33 && rig.highWatermark("t") < 40);
    }

    void belowTheMinimumAcksAllIsRefusedAndTheWatermarkStands()
    {
        Rig rig;
        rig.type("create t replicas=3 min.insync.replicas=2; produce t; stop-broker 3; stop-broker 2");
        VERIFY_CONTAINS(rig.type("produce t"), "NOT_ENOUGH_REPLICAS");
        rig.type("configure-producer t acks=1; produce t");
        COMPARE_TEXT(rig.type("log-end t") + rig.type("end t"), "21");
        rig.type("start-broker 3");
        COMPARE_TEXT(rig.type("end t"), "2");
    }

    void aReturningLeaderCutsItsTailAndKeepsItAside()
    {
        Rig rig;
        rig.type("create t replicas=3; produce t count=3; configure-producer t acks=1; pause-broker 1");
        rig.type("produce t \"doomed\"; produce t; stop-broker 1; produce t; start-broker 1");
        COMPARE_TEXT(state(rig), "leader=2 epoch=1 replicas=1,2,3 isr=1,2,3 watermark=4");
        COMPARE_TEXT(rig.type("acks-lost t") + rig.type("cut t"), "22");
        QVERIFY(areEqual(rig));
        COMPARE_TEXT(rig.folder.read(copyOn(1) / "leader-epoch-checkpoint"), "0\n2\n0 0\n1 3\n");
        VERIFY_CONTAINS(rig.folder.read(copyOn(1) / "00000000000000000000.log.cut-1"), "doomed");
        rig.type("elect-preferred");
        COMPARE_TEXT(state(rig), "leader=1 epoch=2 replicas=1,2,3 isr=1,2,3 watermark=4");
    }

    void anUncleanElectionNeedsTheSettingAndLowersTheWatermark()
    {
        Rig rig;
        rig.type("create t replicas=2; produce t; stop-broker 2; produce t count=2; commit t g 3; stop-broker 1");
        rig.type("start-broker 2");
        VERIFY_CONTAINS(rig.type("produce t"), "only Broker 1 may lead");
        rig.type("alter t unclean.leader.election.enable=true");
        COMPARE_TEXT(rig.type("leader t") + rig.type("end t") + rig.type("acks-lost t"), "212");
        QCOMPARE(rig.committed("t", "g"), 3);
    }

    void leadersAreSpreadOverTheBrokers()
    {
        Rig rig;
        rig.type("create t replicas=3 partitions=3; stop-broker 2");
        const auto leaders = [&] {
            return rig.type("leader t partition=0") + rig.type("leader t partition=1")
                   + rig.type("leader t partition=2");
        };
        COMPARE_TEXT(leaders(), "133");
        VERIFY_CONTAINS(rig.type("elect-preferred t"), "Broker 2 is preferred, but not in sync");
        rig.type("start-broker 2; elect-preferred t");
        COMPARE_TEXT(leaders(), "123");
    }

    void everythingSurvivesARestart()
    {
        Rig rig;
        rig.type("create t replicas=3; produce t count=2; stop-broker 1; pause-broker 3; produce t");
        const std::string before = rig.type("replicas t");
        VERIFY_CONTAINS(before, "leader=2 epoch=1 replicas=1,2,3 isr=2,3 watermark=2");
        VERIFY_OK(rig.open());
        COMPARE_TEXT(rig.type("replicas t"), before);
    }

    void aCopyThatIsRemovedIsFetchedAgain_data()
    {
        QTest::addColumn<int>("broker");
        QTest::newRow("the leader's") << 1;
        QTest::newRow("a follower's") << 3;
    }

    void aCopyThatIsRemovedIsFetchedAgain()
    {
        QFETCH(const int, broker);
        Rig rig;
        rig.type("create t replicas=3; produce t count=4");
        NEEDS_UNIX("to remove files that the broker has open");
        std::filesystem::remove_all(rig.folder / copyOn(broker).parent_path());
        rig.clock.advance(2'000);
        rig.type("produce t");
        rig.clock.advance(2'000);
        QCOMPARE(rig.offsets("t").size(), 5U);
        QVERIFY(areEqual(rig));
    }

    void damageToOneCopyIsMendedFromTheOthers_data()
    {
        QTest::addColumn<int>("broker");
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("isRemoved");
        for (const int broker : {1, 3}) {
            QTest::addRow("the oldest segment of %d", broker) << broker << "00000000000000000000.log" << true;
            QTest::addRow("a middle segment of %d", broker) << broker << "00000000000000000002.log" << true;
            QTest::addRow("a byte of %d", broker) << broker << "00000000000000000000.log" << false;
        }
    }

    void damageToOneCopyIsMendedFromTheOthers()
    {
        QFETCH(const int, broker);
        QFETCH(const QString, file);
        QFETCH(const bool, isRemoved);
        Rig rig;
        rig.type("create t replicas=3 segment.bytes=1; produce t count=2; produce t count=2; produce t count=2");
        rig.session.reset();
        const Path path = copyOn(broker) / file.toStdString();
        if (isRemoved)
            std::filesystem::remove(rig.folder / path);
        else
            rig.folder.write(path, rig.folder.read(path).replace(66, 1, "X"));
        rig.type("produce t");
        rig.clock.advance(2'000);
        QCOMPARE(rig.offsets("t").size(), 7U);
        COMPARE_TEXT(rig.type("in-sync t"), "3");
        QVERIFY(areEqual(rig));
        VERIFY_CONTAINS(rig.problems(), "lacks records that another has");
    }

    void aRequestInAScriptDoesNotWaitForFollowersWhoseTimeItHoldsUp()
    {
        Rig rig;
        rig.type("configure-brokers pace=700ms; create t replicas=3");
        rig.clock.advance(1'000);
        VERIFY_CONTAINS(rig.type("http POST /topics/t/produce?value=0"), "waits for the followers");
        rig.clock.advance(2'000);
        COMPARE_TEXT(rig.type("acknowledged t"), "1");
    }

    void aDamagedControllerFileLosesNoRecord()
    {
        Rig rig;
        rig.type("create t replicas=3; produce t; stop-broker 1; produce t count=2; start-broker 1");
        rig.session.reset();
        rig.folder.write("t/controller/partition-0.json", "{\"lea");
        QCOMPARE(rig.offsets("t").size(), 3U);
        rig.type("produce t");
        COMPARE_TEXT(rig.type("in-sync t") + rig.type("end t"), "34");
        VERIFY_CONTAINS(rig.problems(), "The most complete replica will lead.");
    }

    void retentionReachesEveryCopyEvenOneThatWasAway()
    {
        Rig rig;
        rig.type("create t replicas=3 segment.bytes=200 retention.bytes=400; configure-producer t batch.size=0");
        rig.type("produce t; stop-broker 3; produce t count=20; expire t; start-broker 3");
        rig.clock.advance(1'000);
        QVERIFY(rig.offsets("t").front() > 10);
        QVERIFY(areEqual(rig));
        COMPARE_TEXT(rig.type("in-sync t"), "3");
    }

    void cleaningStopsAtTheWatermark()
    {
        Rig rig;
        rig.type("create t replicas=3 cleanup.policy=compact; produce t key=a count=3 1; roll t; pause-broker 3");
        rig.type("produce t key=a count=2 2; roll t; compact t");
        QCOMPARE(rig.offsets("t"), std::vector<Offset>{2});
        rig.type("resume-broker 3; compact t");
        for (const char* change : {"leader t", "stop-broker 1", "stop-broker 2"}) {
            rig.type(change);
            QCOMPARE(rig.offsets("t"), std::vector<Offset>{4});
        }
    }

    void aLostAcknowledgementIsADuplicateUnlessTheProducerIsIdempotent()
    {
        for (const char* topic : {"create t replicas=3", "create t format=segments"}) {
            Rig rig;
            rig.type(concat(topic, "; lose-ack t; produce t"));
            rig.clock.advance(2'000);
            COMPARE_TEXT(rig.type("end t"), "2");
            rig.type("configure-producer t enable.idempotence=true; lose-ack t; produce t");
            rig.clock.advance(2'000);
            COMPARE_TEXT(rig.type("end t") + rig.type("retries t"), "32");
        }
    }

    void aNewLeaderKnowsARetryFromItsLog()
    {
        Rig rig;
        rig.type("create t replicas=3; configure-producer t enable.idempotence=true; pause-broker 3; produce t");
        rig.type("stop-broker 1; resume-broker 3");
        COMPARE_TEXT(rig.type("end t") + rig.type("retries t") + rig.type("acknowledged t"), "111");
        VERIFY_CONTAINS(rig.type("configure-producer t acks=1"), "acks=all");
    }

    void onlyWhatLivesOnAStoppedBrokerIsOffline()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=2; create plain; stop-broker 1; produce plain");
        VERIFY_CONTAINS(rig.type("produce t"), "Broker 1");
        VERIFY_OK(rig.commit("plain", "g", 1));
        COMPARE_TEXT(rig.type("offline t") + rig.type("offline plain"), "10");
        rig.type("start-broker 1");
        QCOMPARE(rig.offsets("t").size(), 2U);
    }

    void replicasCanBeAddedButNotRemoved()
    {
        Rig rig;
        rig.type("create t segment.bytes=200; produce t count=3; produce t count=3; alter t replicas=3");
        rig.clock.advance(0);
        COMPARE_TEXT(rig.type("in-sync t") + rig.type("end t"), "36");
        QVERIFY(areEqual(rig));
        QVERIFY(rig.type("alter t replicas=2").starts_with("error"));
        VERIFY_CONTAINS(rig.type("create u replicas=6"), "5");
    }

    void theFirstReplicatedFormatOpens()
    {
        Rig rig;
        std::filesystem::copy(fixture("replicas-1"), rig.folder.path(), std::filesystem::copy_options::recursive);
        COMPARE_TEXT(state(rig), "leader=2 epoch=1 replicas=1,2,3 isr=2,3 watermark=3");
        rig.type("start-broker 1");
        COMPARE_TEXT(rig.type("cut t") + rig.type("in-sync t"), "13");
        QVERIFY(areEqual(rig));
        COMPARE_TEXT(rig.type("leader spread partition=1") + rig.type("end spread"), "31");
        COMPARE_TEXT(rig.problems(), "");
    }
};

MINIKAFKA_SUITE(ReplicasTest)
#include "replicas_test.moc"

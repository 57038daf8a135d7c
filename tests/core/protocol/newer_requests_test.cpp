#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/kafka_client.h"

using namespace minikafka::wire;

/// Topic ids, leader epochs, timestamps, and the operators' requests, in the cases that need restarts or faults.
class NewerRequestsTest : public QObject {
    Q_OBJECT

    static Metadata::Topic describe(Rig& rig, const std::string& topic)
    {
        return KafkaClient(rig).ask<Metadata>({std::vector<Metadata::Wanted>{{topic}}}).topics.at(0);
    }

    static std::string endOfEpoch(KafkaClient& client, int epoch, int currentEpoch = -1)
    {
        const auto end
            = client.ask<OffsetForLeaderEpoch>({{{"t", {{0, epoch, currentEpoch}}}}}).topics.at(0).partitions.at(0);
        return end.error == Code::None ? concat(end.leaderEpoch, " ends at ", end.endOffset)
                                       : std::string(nameOf(end.error));
    }

    static Code elect(Rig& rig, std::int8_t type, int broker)
    {
        return KafkaClient(rig, broker).ask<ElectLeaders>({type, {{{"t", {0}}}}}).topics.at(0).partitions.at(0).error;
    }

private Q_SLOTS:
    void aTopicKeepsItsIdUntilItIsDeleted()
    {
        Rig rig;
        rig.type("create t replicas=2; create plain; produce t");
        const TopicId id = describe(rig, "t").topicId;
        const TopicId plainId = describe(rig, "plain").topicId;
        rig.type("alter t partitions=2 retention.ms=5000; convert plain");
        VERIFY_OK(rig.open());
        QVERIFY(id.isSet() && id != plainId && describe(rig, "t").topicId == id
                && describe(rig, "plain").topicId == plainId);

        const auto fetchById = [&] {
            return KafkaClient(rig)
                .ask<Fetch>({.topics = {{"", {{0, 0}}, id}}}, Fetch::api.highest)
                .topics.at(0)
                .partitions.at(0);
        };
        QCOMPARE(offsetsIn(fetchById().records.data), std::vector<Offset>{0});
        rig.clock.advance(1);
        rig.type("delete t; create t replicas=2; produce t");
        COMPARE_CODE(fetchById().error, UnknownTopicId);
    }

    void aConsumerLearnsWhereAnUncleanElectionCutTheLog()
    {
        Rig rig;
        rig.type(
            "create t replicas=2; produce t count=2; stop-broker 2; produce t count=3; stop-broker 1; start-broker 2");
        KafkaClient client(rig, 2);
        COMPARE_CODE(elect(rig, ElectLeaders::preferred, 2), PreferredLeaderNotAvailable);
        COMPARE_CODE(elect(rig, ElectLeaders::unclean, 2), None);
        COMPARE_CODE(elect(rig, ElectLeaders::unclean, 2), ElectionNotNeeded);
        rig.type("produce t count=6");

        COMPARE_TEXT(endOfEpoch(client, 0), "0 ends at 2");
        COMPARE_TEXT(endOfEpoch(client, 1), "0 ends at 2");
        COMPARE_TEXT(endOfEpoch(client, 2), "2 ends at 8");
        COMPARE_TEXT(endOfEpoch(client, 3), "-1 ends at -1");
        COMPARE_TEXT(endOfEpoch(client, 0, 0), "FENCED_LEADER_EPOCH");
        const auto data = client.ask<Fetch>({.topics = {{"t", {{.offset = 5, .lastFetchedEpoch = 0}}}}})
                              .topics.at(0)
                              .partitions.at(0);
        QVERIFY(data.records.data.empty() && data.divergingEpoch && data.divergingEpoch->endOffset == 2);

        rig.type("stop-broker 2; start-broker 1"); // That one election has not made later ones unclean.
        COMPARE_TEXT(rig.type("offline t"), "1");
    }

    void aFollowerNamesTheLeader()
    {
        Rig rig;
        rig.type("create t replicas=3; stop-broker 1");
        const auto answer = KafkaClient(rig, 3).ask<Produce>(produceRequest("t", batchOf({1})));
        const CurrentLeader leader = answer.topics.at(0).partitions.at(0).currentLeader.value();
        COMPARE_TEXT(concat(leader.id, " in ", leader.epoch, " at ", answer.leaders.value().at(0).port),
                     "2 in 1 at 9093");
    }

    void aCommitKeepsItsLeaderEpoch()
    {
        Rig rig;
        rig.type("create t replicas=2; stop-broker 1; produce t");
        const auto roundTrip = [&](int epoch) {
            KafkaClient(rig, 2).ask<OffsetCommit>({.group = "g", .topics = {{"t", {{0, 1, "", epoch}}}}});
            std::ignore = rig.open();
            return KafkaClient(rig, 2).ask<OffsetFetch>({"g"}).topics.at(0).partitions.at(0).leaderEpoch;
        };
        QCOMPARE(roundTrip(1), 1);
        QCOMPARE(roundTrip(9), -1); // A client would wait for ever for that epoch.
    }

    void aLogFromAnotherBrokerGoesOnInItsLastEpoch()
    {
        Rig rig;
        rig.type("create t format=segments");
        rig.session.reset();
        rig.folder.write("t/broker-1/t-0/00000000000000000000.log",
                         withHeader(batchOf({1}), [](BatchHeader& it) { it.leaderEpoch = 5; }));
        KafkaClient client(rig);
        client.produce("t", batchOf({1}));
        QCOMPARE(describe(rig, "t").partitions.at(0).leaderEpoch, 5);
        COMPARE_TEXT(endOfEpoch(client, 5), "5 ends at 2");
    }

    void logAppendTimeReplacesEveryProducersTimestamp()
    {
        Rig rig;
        rig.type("create t message.timestamp.type=logappendtime cleanup.policy=compact");
        const TimestampMs now = rig.clock.now();
        KafkaClient client(rig);
        QCOMPARE(client.produce("t", batchOf({5, now + 9'000'000}, {"k", "1"}, Codec::Gzip)).logAppendTime, now);
        QVERIFY(BatchHeader::read(client.fetch("t", 0).records.data).has(BatchHeader::logAppendTimeBit));
        rig.clock.advance(7);
        rig.type("produce t key=j 2; roll t; compact t");
        VERIFY_OK(rig.open());

        std::vector<TimestampMs> times;
        std::ranges::transform(rig.records("t"), std::back_inserter(times), &Record::timestamp);
        QCOMPARE(times, (std::vector{now, now + 7}));
        QCOMPARE(client.offsetAt("t", now + 1).offset, 2);
    }

    void theHighestTimestampIsFoundInBothFormats()
    {
        Rig rig;
        rig.type("create plain; create t format=segments");
        KafkaClient client(rig);
        for (const char* topic : {"plain", "t"}) {
            QCOMPARE(client.offsetAt(topic, ListOffsets::maxTimestamp).offset, -1);
            for (const auto& times : {std::vector<TimestampMs>{5, 900, 7}, {901, 901}, {3}})
                client.produce(topic, batchOf(times));
            QCOMPARE(client.offsetAt(topic, ListOffsets::maxTimestamp).offset, 3);
        }
    }

    void aSettingIsHonouredOrRefused()
    {
        Rig rig;
        const auto create = [&](const char* name, const char* value) {
            return KafkaClient(rig).ask<CreateTopics>({{{"t", 1, 1, {}, {{name, value}}}}, 0, true}).topics.at(0);
        };
        COMPARE_CODE(create("message.timestamp.type", "CreateTime").error, None);
        COMPARE_CODE(create("max.message.bytes", "2147483647").error, None);
        COMPARE_CODE(create("preallocate", "false").error, None);
        COMPARE_CODE(create("preallocate", "true").error, InvalidConfig);
        COMPARE_TEXT(create("segment.jitter.ms", "5").message.value(),
                     "Kafka has the setting segment.jitter.ms, but Mini Kafka does not. It always works as with 0.");
        COMPARE_CODE(create("leader.replication.throttled.replicas", "0:1").error, InvalidConfig);
    }

    void aRecordMayBeAsLargeAsItsTopicAllows()
    {
        Rig rig;
        rig.type("create t replicas=2 max.message.bytes=30000000");
        const std::string batch = batchOf({1}, {"k", std::string(20'000'000, 'x')});
        KafkaClient client(rig);
        COMPARE_CODE(client.produce("t", batch).error, None);
        VERIFY_OK(rig.open());
        QVERIFY(client.fetch("t", 0).records.data == batch);
    }

    void numPartitionsCountsForEveryFirstUse()
    {
        Rig rig;
        rig.type("configure-brokers num.partitions=3");
        QCOMPARE(describe(rig, "by-metadata").partitions.size(), 3U);
        QCOMPARE(KafkaClient(rig).ask<CreateTopics>({{{"by-default"}}}).topics.at(0).partitions, 3);
        QCOMPARE(rig.request("POST", "/topics/by-curl/produce?value=1&key=a").status, 200);
        QCOMPARE(rig.request("POST", "/topics/named/produce?value=1&partition=2").status, 200);
        QCOMPARE(rig.request("POST", "/topics/too-high/produce?value=1&partition=3").status, 400);
        rig.type("create plain");
        COMPARE_TEXT(rig.type("partitions by-curl") + rig.type("partitions named") + rig.type("partitions plain"),
                     "331");
        VERIFY_CONTAINS(rig.type("partitions too-high"), "no topic");
    }

    void aClientMayChooseTheBrokers()
    {
        Rig rig;
        rig.type("start-broker 2; start-broker 3");
        KafkaClient client(rig);
        COMPARE_CODE(client.ask<CreateTopics>({{{"t", -1, -1, {{0, {4}}}}}}).topics.at(0).error,
                     InvalidReplicaAssignment);
        client.ask<CreateTopics>({{{"t", -1, -1, {{1, {3, 1}}, {0, {2, 3}}}}}});
        client.ask<CreatePartitions>({{{"t", 3, std::vector<CreatePartitions::Replicas>{{{2, 1}}}}}});
        COMPARE_TEXT(joined(describe(rig, "t").partitions, "; ", [](const auto& it) { return idsText(it.replicas); }),
                     "2, 3; 3, 1; 2, 1");
    }
};

MINIKAFKA_SUITE(NewerRequestsTest)
#include "newer_requests_test.moc"

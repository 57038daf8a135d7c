#include "core/base/text/text.h"
#include "core/kafka/protocol/service.h"
#include "core/teaching/narration/narration.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/kafka_client.h"

#include <random>

using namespace minikafka::wire;

/// What a comparison with real Kafka cannot show: time, restarts, faults and limits.
class HandlersTest : public QObject {
    Q_OBJECT

    static group::MemberIdentity join(KafkaClient& client, int sessionMs = 45'000)
    {
        const std::string subscription = group::encodeSubscription({{"t"}});
        const auto joined = client.ask<JoinGroup>(
            {.group = "g", .sessionTimeoutMs = sessionMs, .protocols = {{"range", {subscription}}}}, 3);
        client.ask<SyncGroup>(
            {"g", joined.generation, joined.memberId, {}, {{joined.memberId, {group::encodeAssignment({{"t", 0}})}}}});
        return {joined.memberId, joined.generation};
    }

    static Code deleteBefore(Rig& rig, Offset offset, int broker = 1)
    {
        return KafkaClient(rig, broker)
            .ask<DeleteRecords>({{{"t", {{0, offset}}}}})
            .topics.at(0)
            .partitions.at(0)
            .error;
    }

private Q_SLOTS:
    void aBatchIsStoredAndServedAsItCame()
    {
        Rig rig;
        KafkaClient client(rig);
        client.ask<Metadata>({std::vector<Metadata::Wanted>{{"t"}}});
        std::string all;
        for (const Codec codec : {Codec::None, Codec::Gzip, Codec::Snappy, Codec::Lz4, Codec::Zstd}) {
            std::string batch = batchOf({5, 3}, {"\xff", std::nullopt, {{"h", "\x80"}}}, codec);
            setIntAt(batch, 0, client.produce("t", batch).baseOffset);
            all += batch;
        }
        COMPARE_TEXT(rig.folder.read("t/broker-1/t-0/00000000000000000000.log"), all);
        COMPARE_TEXT(client.fetch("t", 0).records.data, all);
    }

    void aPlainTopicKeepsBytesHeadersAndTimes()
    {
        Rig rig;
        rig.type("create t");
        KafkaClient client(rig);
        const Payload payload{"\xff", "{ \"a\": 1.50 }", {{"h", "\x80"}, {"h", std::nullopt}}};
        client.produce("t", batchOf({5, 3}, payload, Codec::Lz4));
        VERIFY_OK(rig.open());
        QCOMPARE(rig.records("t"), (std::vector<Record>{{0, 5, payload}, {1, 3, payload}}));
        COMPARE_TEXT(client.fetch("t", 0).records.data, batchOf({5, 3}, payload));
    }

    void jsonWithSpacesStillHasItsAmount()
    {
        Rig rig;
        rig.type("create t");
        for (const char* value : {R"({"amount": 5})", " 7\n", " null", "amount: 1"})
            KafkaClient(rig).produce("t", batchOf({1}, {"k", value}));
        COMPARE_TEXT(rig.type("consume t g 4; total t g"), "12");
    }

    void aFloodOnSeveralPartitionsNamesNoRangeOfOffsets()
    {
        const Event merged{Origin::Kafka, {"t", 1}, {}, event::Appended{{78, 90}, 876, {}}, true};
        COMPARE_TEXT(narrate(merged, 12).headline, "Appended 12 records");
    }

    void theTopicsCodecOverrulesTheProducers()
    {
        Rig rig;
        rig.type("create t compression.type=zstd");
        KafkaClient client(rig);
        client.produce("t", batchOf({5, 3}, {"k", "1"}, Codec::Gzip, {9, 4, 2}));
        COMPARE_TEXT(client.fetch("t", 0).records.data, batchOf({5, 3}, {"k", "1"}, Codec::Zstd, {9, 4, 2}));
    }

    void aBatchThatWouldStopAConsumerIsRefused()
    {
        Rig rig;
        rig.type("create t format=segments");
        KafkaClient client(rig);
        const auto same = [](BatchHeader&) {};
        for (const std::string& batch :
             {withHeader(batchOf({1}) + "x", same), withHeader(batchOf({1, 1}).substr(0, 70), same),
              withHeader(batchOf({1}), [](BatchHeader& it) { it.attributes = 1; }),
              withHeader(batchOf({1}), [](BatchHeader& it) { it.attributes = 7; }),
              withHeader(batchOf({1}), [](BatchHeader& it) { it.magic = 1; })})
            COMPARE_CODE(client.produce("t", batch).error, InvalidRecord);
        QCOMPARE(rig.highWatermark("t"), 0);
    }

    void aCompressionBombIsRefusedAndARequestOfThemIsCutShort()
    {
        Rig rig;
        rig.type("create t format=segments");
        // Our own builder would not compress that much, so the records are swapped in behind a true header.
        const std::string packed = batchOf({1}, {"k", "1"}, Codec::Zstd).substr(0, BatchHeader::bytes)
                                   + *compress(Codec::Zstd, std::string(maxUnpackedBytes + 1, '\0'));
        const std::string bomb = withHeader(packed, [](BatchHeader&) {}); // Mends the length and the checksum.
        QVERIFY(bomb.size() < 10'000);
        Produce::Request request{.topics = {{"t", std::vector<Produce::Batch>(1'000, {0, {bomb}})}}};
        const auto outcomes = KafkaClient(rig).ask<Produce>(request).topics.at(0).partitions;
        QCOMPARE(std::ranges::count(outcomes, Code::MessageTooLarge, &Produce::Outcome::error), 1'000);
        VERIFY_CONTAINS(outcomes.at(2).message.value_or(""), "One request may unpack to 128 MiB");
        QCOMPARE(rig.highWatermark("t"), 0);
    }

    void aRetryIsKnownAfterARestart()
    {
        Rig rig;
        rig.type("create t format=segments; produce t");
        KafkaClient client(rig);
        const std::int64_t id = client.ask<InitProducerId>({}).producerId;
        const std::string batch = batchOf({1, 1}, {"k", "1"}, Codec::None, {id, 0, 3});
        QCOMPARE(client.produce("t", batch).baseOffset, 1);
        rig.clock.advance(5);
        VERIFY_OK(rig.open());
        QCOMPARE(client.produce("t", batch).baseOffset, 1);
        COMPARE_CODE(client.produce("t", batchOf({1}, {"k", "1"}, Codec::None, {id, 2, 2})).error,
                     InvalidProducerEpoch);
        QCOMPARE(rig.highWatermark("t"), 3);
        QVERIFY(client.ask<InitProducerId>({}).producerId > id);
    }

    void aProducerGoesOnAfterItsLastBatchIsCompactedAway()
    {
        Rig rig;
        rig.type("create t cleanup.policy=compact");
        KafkaClient client(rig);
        QCOMPARE(client.produce("t", batchOf({1}, {"a", "1"}, Codec::None, {7, 0})).baseOffset, 0);
        QCOMPARE(client.produce("t", batchOf({1}, {"b", "1"}, Codec::None, {7, 1})).baseOffset, 1);
        rig.type("produce t key=b 2; roll t; compact t");
        rig.clock.advance(1'000);
        VERIFY_OK(rig.open());
        QCOMPARE(rig.offsets("t"), (std::vector<Offset>{0, 2}));
        QCOMPARE(client.produce("t", batchOf({1}, {"c", "1"}, Codec::None, {7, 2})).baseOffset, 3);
    }

    void aFetchWaitsForEnoughOrForItsTime()
    {
        Rig rig;
        rig.type("create t format=segments");
        KafkaClient client(rig);
        Fetch::Request request = fetchRequest("t", 0, 500);
        const auto eager = client.send(encodeRequest<Fetch>(request));
        request.minBytes = 10'000;
        const auto patient = client.send(encodeRequest<Fetch>(request));
        rig.clock.advance(400);
        QVERIFY(!*eager);
        rig.type("produce t");
        rig.clock.advance(99);
        QVERIFY(*eager && !*patient);
        rig.clock.advance(1);
        COMPARE_TEXT(patient->value().frame, eager->value().frame);
    }

    void onlyTheLeaderServesAndTheAnswerWaitsForTheCopies()
    {
        Rig rig;
        rig.type("create t replicas=3; create plain; stop-broker 1; pause-broker 3");
        KafkaClient leader(rig, 2);
        const auto metadata = leader.ask<Metadata>({{{{"plain"}, {"t"}}}});
        QCOMPARE(metadata.topics.at(0).partitions.at(0).leader, 2);
        QCOMPARE(metadata.topics.at(1).partitions.at(0).offline, std::vector{1});
        COMPARE_CODE(KafkaClient(rig, 3).produce("t", batchOf({1})).error, NotLeaderOrFollower);
        COMPARE_CODE(KafkaClient(rig, 3).fetch("t", 0).error, NotLeaderOrFollower);

        const auto answer = leader.send(encodeRequest<Produce>(produceRequest("t", batchOf({1}))));
        QVERIFY(!*answer && leader.fetch("t", 0).records.data.empty());
        COMPARE_CODE(leader.fetch("t", 1).error, None);
        rig.type("resume-broker 3");
        QCOMPARE(decodeResponse<Produce>(answer->value().frame).topics.at(0).partitions.at(0).baseOffset, 0);
    }

    void deletedRecordsStayDeletedForEveryReader()
    {
        Rig rig;
        rig.type("create t replicas=2 segment.bytes=1; produce t count=3; produce t count=4; produce t");
        COMPARE_CODE(deleteBefore(rig, 5), None);
        VERIFY_OK(rig.open());
        rig.type("stop-broker 1");
        QCOMPARE(rig.offsets("t"), (std::vector<Offset>{5, 6, 7}));
        COMPARE_TEXT(rig.type("records t") + rig.type("segments t"), "32");
        COMPARE_CODE(KafkaClient(rig, 2).fetch("t", 4).error, OffsetOutOfRange);
        QCOMPARE(KafkaClient(rig, 2).offsetAt("t", 0).offset, 5);
        COMPARE_TEXT(rig.problems(), "");

        rig.type("delete t; create t format=segments; produce t");
        QCOMPARE(rig.offsets("t"), std::vector<Offset>{0});
    }

    void aLogThatFallsBelowItsStartHidesNothingNew()
    {
        Rig rig;
        rig.type(
            "create t replicas=2 unclean.leader.election.enable=true; produce t; stop-broker 2; produce t count=5");
        COMPARE_CODE(deleteBefore(rig, 4), None);
        rig.type("stop-broker 1; start-broker 2; produce t count=2");
        QCOMPARE(rig.offsets("t"), (std::vector<Offset>{1, 2}));
    }

    void aRealMembersSessionGoesByTheWallClock()
    {
        Rig rig;
        ManualClock windowTime;
        rig.session = Session::open({.clock = rig.clock, .isWatched = true, .clientClock = windowTime},
                                    dataFolderBackend(rig.disk, {rig.folder.path()}))
                          .value();
        rig.type("create t");
        KafkaClient client(rig);
        join(client, 10'000);
        windowTime.advance(60'000);
        COMPARE_TEXT(rig.type("members t g"), "1");
        rig.clock.advance(10'000);
        windowTime.advance(1'000);
        VERIFY_CONTAINS(rig.type("members t g"), "No group \"g\" reads t"); // It had no commit to outlive its member.
        rig.session.reset();
    }

    void aMemberStaysAMemberAndItsJoinStaysListed()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=3");
        KafkaClient member(rig, 1, "worker");
        member.ask<JoinGroup>(
            {.group = "g", .sessionTimeoutMs = 45'000, .protocols = {{"range", {group::encodeSubscription({{"t"}})}}}},
            3);
        member.fetch("t", 0); // In the middle of a rebalance, it owns nothing.
        WindowView view;
        view.view.topic = "t";
        QCOMPARE(rig.session->snapshot({view}).views.at(0).visitors, std::vector<Visitor>());

        for (int writer = 0; writer < 400; ++writer)
            KafkaClient(rig, 1, concat("writer-", writer)).produce("t", batchOf({1}));
        const auto lines = rig.session->snapshot({view}).traffic;
        QCOMPARE(lines->size(), Traffic::maxLines);
        COMPARE_TEXT(lines->front().request, "JoinGroup v3");
        COMPARE_TEXT(lines->back().client, "writer-399");
    }

    void theStageKnowsWhoWritesAndWhoReads()
    {
        Rig rig;
        rig.type("create t format=segments");
        KafkaClient member(rig, 1, "worker");
        KafkaClient loner(rig, 1, "loner");
        const group::MemberIdentity identity = join(member);
        KafkaClient(rig, 1, "writer").produce("t", batchOf({1, 1, 1}));
        member.fetch("t", 0);
        loner.fetch("t", 1);
        for (int beat = 0; beat < 5; ++beat) {
            member.ask<Heartbeat>({"g", identity.generation, identity.memberId});
            member.fetch("t", 3);
        }

        WindowView view{{}, {}, "g"};
        view.view.topic = "t";
        const Snapshot snapshot = rig.session->snapshot({view});
        const ViewSnapshot& shown = snapshot.views.at(0);
        QCOMPARE(shown.visitors,
                 (std::vector<Visitor>{{"loner", false, true, 2, {{0, 3}}}, {"writer", true, false, 3, {{0, 3}}}}));
        COMPARE_TEXT(shown.group->members.at(0).name + " " + shown.group->members.at(0).doingText,
                     "worker fetched up to 3");
        std::string routine;
        for (const TrafficLine& line : *snapshot.traffic)
            routine += line.isRoutine ? concat(line.request, " x", line.times, "; ") : "";
        COMPARE_TEXT(routine, "Heartbeat v4 x5; Fetch v12 x5; ");
        VERIFY_CONTAINS(rig.type("commit t g 0"), "only while a group is inactive");
    }

    void aMalformedRequestClosesItsConnectionAndSaysWhy()
    {
        Rig rig;
        KafkaClient client(rig);
        const std::string whole = encodeRequest<CreateTopics>({{{"t", 2, 1, {}, {{"segment.ms", "5"}}}}});
        for (std::size_t size = 0; size < whole.size(); ++size)
            QVERIFY(client.send(whole.substr(0, size))->value().closes);
        COMPARE_TEXT(rig.type("topics"), "0");
        QVERIFY(client.send(encodeRequest<Metadata>({std::vector<Metadata::Wanted>(Reader::maxElements + 1)}))
                    ->value()
                    .closes);
        const auto refusal = std::find_if(rig.events.rbegin(), rig.events.rend(),
                                          [](const Event& it) { return it.as<event::Refused>(); });
        VERIFY_CONTAINS(refusal->as<event::Refused>()->reason, "50,000 entries");
    }

    void randomDamageToAnyRequestIsAnsweredOrHungUpOn()
    {
        const std::vector<std::string> samples{
            encodeRequest<ApiVersions>({"a", "1"}),
            encodeRequest<Metadata>({std::vector<Metadata::Wanted>{{"t"}}, false}),
            encodeRequest<Produce>(produceRequest("t", batchOf({1, 2}))),
            encodeRequest<Fetch>(fetchRequest("t", 0)),
            encodeRequest<ListOffsets>({.topics = {{"t", {{0, 1}}}}}),
            encodeRequest<JoinGroup>({.group = "g", .protocols = {{"range", {group::encodeSubscription({{"t"}})}}}}, 3),
            encodeRequest<OffsetCommit>({.group = "h", .topics = {{"t", {{0, 1, "x"}}}}}),
            encodeRequest<OffsetFetch>({"h", {{{"t", {0}}}}}),
            encodeRequest<DescribeGroups>({{"g"}}),
            encodeRequest<ConsumerGroupHeartbeat>(
                {"k", "m", 0, {}, {}, 9'000, {{"t"}}, "t.*", "range", ConsumerGroupHeartbeat::Partitions()}),
            encodeRequest<OffsetForLeaderEpoch>({{{"t", {{0, 0}}}}}),
            encodeRequest<DescribeTopicPartitions>({{{"t"}}, 5, DescribeTopicPartitions::Cursor{"t", 0}}),
            encodeRequest<DeleteRecords>({{{"t", {{0, 0}}}}}),
            encodeRequest<IncrementalAlterConfigs>({{{{2, "t"}, {{"segment.ms", 0, "70000"}}}}}),
            encodeRequest<CreateTopics>({{{"u", 2, 1}}, 0, true})};
        Rig rig;
        rig.type("create t format=segments; produce t count=3");
        KafkaClient client(rig);
        std::mt19937 random(8);
        int answered = 0;
        for (int round = 0; round < 6'000; ++round) {
            std::string request = samples[random() % samples.size()];
            for (auto changes = 1 + (random() % 3); changes > 0; --changes)
                request[2 + (random() % (request.size() - 2))] = static_cast<char>(random() % 3 == 0 ? 0xFF : random());
            const auto answer = client.send(request);
            if (*answer && !answer->value().frame.empty())
                QCOMPARE(intAt<std::int32_t>(answer->value().frame, 0) + 4, std::ssize(answer->value().frame));
            answered += *answer && !answer->value().closes ? 1 : 0;
            if (round % 500 == 0)
                QVERIFY(rig.session->snapshot({{{.topic = "t", .selectedOffset = 0}, {}, "g"}}).views.at(0).topic);
        }
        QVERIFY(answered > 1'000 && answered < 5'000);
        QCOMPARE(std::ssize(rig.records("t")), rig.broker().logs().knownPartition({"t"})->info().recordCount);
    }

    void theRecordedConsumerJoinsReadsCommitsAndLeaves()
    {
        Rig rig;
        rig.type("create orders format=segments; produce orders count=3; replay 11");
        VERIFY_CONTAINS(rig.type("describe orders billing"), "kcat (leader): owns P0");
        VERIFY_CONTAINS(rig.type("replay 99"), "Sent LeaveGroup v1");
        COMPARE_TEXT(rig.type("committed orders billing") + rig.type("members orders billing"), "30");
        QVERIFY(std::ranges::none_of(*rig.session->snapshot({}).traffic, &TrafficLine::isFault));
        VERIFY_CONTAINS(rig.type("replay"), "The recording is over");
    }
};

MINIKAFKA_SUITE(HandlersTest)
#include "handlers_test.moc"

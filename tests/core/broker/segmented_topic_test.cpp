#include "core/base/io/disk_file_system.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/inspect/dump.h"
#include "core/teaching/sandbox/sandbox.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"
#include "tests/support/typist.h"

#include <QDateTime>

namespace {

constexpr std::string_view firstSegment = "t/broker-1/t-0/00000000000000000000.log";

std::string dumped(Rig& rig, const Path& path)
{
    std::string text;
    const auto faults = dump(rig.disk, rig.folder / path, [&](const std::string& line) {
        text += line + "\n";
        return true;
    });
    return text + (faults ? counted(*faults, "fault") : faults.error().message);
}

void flipByte(const Rig& rig, const Path& path, std::size_t position)
{
    std::string bytes = rig.folder.read(path);
    bytes.at(position) = static_cast<char>(bytes.at(position) + 1);
    rig.folder.write(path, bytes);
}

} // namespace

/// Topics of segments on the real disk, through the console.
class SegmentedTopicTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGroupDoesNotStartAgainBecauseItsCommitCannotBeRead()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=5; commit t g 4; create p; produce p 1; commit p g 1");
        rig.session.reset();
        const Path log = rig.folder / "@cluster/__consumer_offsets-0/00000000000000000000.log";
        std::filesystem::rename(log, rig.folder / "kept");
        std::filesystem::create_directory(log);
        VERIFY_OK(rig.open());
        VERIFY_CONTAINS(rig.type("consume t g"), "error: No group's commit is known");
        QCOMPARE(rig.request("GET", "/topics/t/consume?group=g").status, 503);
        QCOMPARE(rig.request("GET", "/topics/t/groups/g").status, 503);
        QCOMPARE(rig.request("GET", "/topics/t/consume?offset=0").status, 200);
        VERIFY_OK(rig.produce("t", "6"));
        QCOMPARE(rig.committed("p", "g"), 1);

        std::filesystem::remove(log);
        std::filesystem::rename(rig.folder / "kept", log);
        QCOMPARE(rig.committed("t", "g"), 4);
    }

    void aBacklogIsRealRecordsInRealBatches()
    {
        Rig rig;
        VERIFY_CONTAINS(rig.type("create p; fill p 5"), "error: p is a plain topic");
        VERIFY_CONTAINS(rig.type("create s max.message.bytes=70; fill s 5"), "over max.message.bytes");
        COMPARE_TEXT(rig.type("create t compression.type=lz4; produce t 1; fill t 25000; batches t"), "4");
        VERIFY_OK(rig.open());
        QCOMPARE(rig.highWatermark("t"), 25'001);
        const auto last = rig.fetch({.where = {"t"}, .offset = 25'000});
        QVERIFY(last->records.records().at(0).payload == sampleReading(4'999));
        VERIFY_CONTAINS(dumped(rig, "t"), "0 faults");
        VERIFY_CONTAINS(rig.type("commit t g 1; fill __consumer_offsets 5"), "error: ");
    }

    void theFirstFormatOpensWhole()
    {
        Rig rig;
        rig.folder.copyFixture("segments-1");
        QCOMPARE(rig.offsets("prices"), (std::vector<Offset>{2, 3, 4, 5, 6, 7, 8}));
        std::string payloads;
        for (const Record& record : rig.records("prices"))
            payloads += payloadJson(record.payload);
        COMPARE_TEXT(payloads,
                     R"({"key":"a","value":11}{"key":"b","value":null}{"key":"c","value":30})"
                     R"({"key":"d","value":"snappy"}{"key":"d","value":"snappy"})"
                     R"({"key":"e","value":"/w==","value_encoding":"base64","headers":[{"key":"h","value":null}]})"
                     R"({"key":"f","value":{"zstd":true}})");
        QCOMPARE(rig.offsets("orders"), (std::vector<Offset>{2, 3, 4, 5, 6, 7}));
        QCOMPARE(rig.committed("prices", "shop"), 5);
        QCOMPARE(rig.committed("orders", "analytics"), 2);
        VERIFY_CONTAINS(rig.type("settings prices"), "cleanup.policy=compact\n");
        QCOMPARE(*rig.produce("prices", "1"), 9);
        COMPARE_TEXT(rig.problems(), "");
    }

    void commitsAreRecordsAndTheLastOneCounts()
    {
        Rig rig;
        rig.type(
            "create t format=segments; produce t count=5; commit t a 1; commit t b 2; commit t a 3; delete-group t b");
        COMPARE_TEXT(rig.type("records __consumer_offsets"), "4");
        VERIFY_CONTAINS(rig.type("roll __consumer_offsets; compact __consumer_offsets"), "removed 2 records");
        VERIFY_OK(rig.open());
        COMPARE_TEXT(rig.type("groups t"), "1: a");
        QCOMPARE(rig.committed("t", "a"), 3);
        COMPARE_TEXT(rig.type("topics"), "1: t");
        for (const char* line : {"produce __consumer_offsets key=a 1", "delete __consumer_offsets",
                                 "alter __consumer_offsets segment.ms=1"})
            VERIFY_CONTAINS(rig.type(line), "for its own use");
    }

    void commitsThatAreMovedAwayAndBackAreKept()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=5; commit t a 1");
        const Path commits = rig.folder / "@cluster/__consumer_offsets-0";
        std::filesystem::rename(commits, rig.folder / "away");
        QCOMPARE(rig.committed("t", "a"), std::nullopt);
        std::filesystem::rename(rig.folder / "away", commits);
        VERIFY_OK(rig.commit("t", "b", 2));
        QCOMPARE(rig.committed("t", "a"), 1);
    }

    void aNewTopicInheritsNoCommits_data()
    {
        QTest::addColumn<bool>("byHand");
        QTest::newRow("deleted") << false;
        QTest::newRow("removed by hand") << true;
    }
    void aNewTopicInheritsNoCommits()
    {
        QFETCH(bool, byHand);
        Rig rig;
        rig.type("create t format=segments; produce t count=5; commit t g 4");
        if (byHand)
            NEEDS_UNIX("to remove files that the broker has open");
        if (byHand)
            std::filesystem::remove_all(rig.folder / "t");
        else
            rig.type("delete t");
        QVERIFY(!rig.folder.has("t"));
        COMPARE_TEXT(rig.type("create t format=segments"), "Created t");
        VERIFY_OK(rig.open());
        QCOMPARE(rig.committed("t", "g"), std::nullopt);
    }

    void conversionKeepsOffsetsTimesCommitsAndGaps()
    {
        Rig rig;
        const std::string log = logLine(2) + logLine(3)
                                + R"({"offset":5000000000,"value":"far"})"
                                  "\n"
                                  R"({"offset":5000000001,"val")"
                                  "\n";
        rig.folder.write("t/log.jsonl", log);
        rig.folder.write("t/offsets.json", R"({"g": 3, "lost": 99999999999})");
        const auto before = rig.records("t");
        VERIFY_CONTAINS(rig.type("convert t compression.type=zstd"), "Copied and verified 3 records");
        VERIFY_OK(rig.open());
        QCOMPARE(rig.records("t"), before);
        QCOMPARE(rig.highWatermark("t"), 5'000'000'002);
        QCOMPARE(rig.committed("t", "g"), 3);
        QCOMPARE(rig.committed("t", "lost"), 99'999'999'999);
        QCOMPARE(rig.folder.read("t/log.jsonl.converted-1"), log);
        rig.type("delete t");
        QVERIFY(!rig.folder.has("t"));
    }

    void requestsAreServedDuringLongWork()
    {
        Rig rig;
        rig.type("create t; produce t count=40000");
        for (const Command& work :
             {Command{command::AlterTopic{
                          {TopicFormat::Segments, {{"cleanup.policy", "compact"}, {"segment.bytes", "50000"}}}},
                      "t"},
              Command{command::Maintain{Maintenance::Compact}, "t"}}) {
            std::string ending;
            rig.session->run(work, Origin::Window, [&](const Result<void>& done) { ending = outcome(done); });
            Offset produced = -1;
            produceRecords(rig.broker(), {}, {{"t"}, {{"meanwhile", "1"}}},
                           [&](const auto& it) { produced = it->first.offset; });
            QVERIFY(produced > 0 && ending.empty());
            rig.clock.advance(0);
            COMPARE_TEXT(ending, "ok");
            COMPARE_TEXT(*rig.records("t").back().payload.key, "meanwhile");
            QCOMPARE(rig.records("t").back().offset, produced);
        }
        QVERIFY(rig.records("t").size() < 2'000);
    }

    void aTopicMayBeDeletedInTheMiddleOfIt()
    {
        Rig rig;
        rig.type("create t; produce t count=40000");
        std::string ending;
        rig.session->run({command::AlterTopic{{TopicFormat::Segments}}, "t"}, Origin::Window,
                         [&](const Result<void>& done) { ending = outcome(done); });
        VERIFY_OK(rig.run({command::DeleteTopic{}, "t"}));
        VERIFY_CONTAINS(ending, "There is no topic");
        QVERIFY(!rig.folder.has("t"));
    }

    void aWaitingChoreLeavesTheNextTopicOfItsNameAlone()
    {
        NEEDS_UNIX("to remove files that the broker has open");
        Rig rig;
        rig.type("create busy; produce busy count=40000; create t retention.bytes=0");
        std::string ending;
        Broker& broker = rig.broker();
        broker.alterTopic({}, "busy", {TopicFormat::Segments}, [](const Result<void>&) {});
        broker.partitionAdmin()->maintain({}, {"t", anyPartition}, Maintenance::Clean,
                                          [&](const Result<MaintenanceResponse>& done) { ending = outcome(done); });
        std::filesystem::remove_all(rig.folder / "t");
        broker.createTopic({}, "t", {{}, {{"retention.bytes", "0"}}}, [](const Result<void>&) {});
        VERIFY_OK(rig.produce("t", "1"));
        VERIFY_CONTAINS(ending, "It has been deleted");
        QCOMPARE(rig.offsets("t"), std::vector<Offset>{0});
    }

    void theBrokerCleansByItself()
    {
        Rig rig;
        rig.type("create old retention.ms=1000; produce old count=3; create table cleanup.policy=compact");
        rig.type("produce table key=a count=3 1; roll table");
        rig.clock.advance(limits::cleaningInterval.count());
        COMPARE_TEXT(rig.type("start old"), "3");
        QCOMPARE(rig.offsets("table"), std::vector<Offset>{2});
        const std::size_t events = rig.events.size();
        const int writes = rig.disk.writes;
        rig.clock.advance(10 * limits::cleaningInterval.count());
        QCOMPARE(rig.events.size(), events);
        QCOMPARE(rig.disk.writes, writes);
    }

    void aConsumerBehindTheLogStartFollowsItsSetting()
    {
        Rig rig;
        rig.type("create t retention.bytes=1; produce t count=4; commit t early 2; commit t late 2; commit t strict 2");
        VERIFY_CONTAINS(rig.type("roll t; produce t count=2; expire t"), "The log now starts at 4.");
        COMPARE_TEXT(rig.type("lag t early"), "4");
        COMPARE_TEXT(rig.type("consume t early 9; commit t early; lost t early"), "2");
        COMPARE_TEXT(rig.type("configure t late auto.offset.reset=latest; consume t late; commit t late; lost t late"),
                     "4");
        COMPARE_TEXT(rig.type("configure t new auto.offset.reset=latest; consume t new; position t new"), "6");
        VERIFY_CONTAINS(rig.type("configure t strict auto.offset.reset=none; consume t strict"), "runs from 4 to 6");
    }

    void gapsAreNotLosses()
    {
        Rig rig;
        rig.type("create t cleanup.policy=compact; produce t key=a count=4 1; consume t g 1; roll t; compact t");
        COMPARE_TEXT(rig.type("rewind t g 0; consume t g 9; commit t g; lost t g"), "0");
    }

    void theProducerBatchesBySizeAndLinger()
    {
        Rig rig;
        rig.type("create t format=segments; configure-producer t linger.ms=100 batch.size=140"); // Three orders.
        VERIFY_CONTAINS(rig.type("produce t count=2"), "2 records linger");
        rig.clock.advance(60);
        COMPARE_TEXT(rig.type("produce t count=5; end t"), "6");
        rig.clock.advance(99);
        COMPARE_TEXT(rig.type("end t"), "6");
        rig.clock.advance(1);
        COMPARE_TEXT(rig.type("batches t"), "3");
        COMPARE_TEXT(rig.type("produce t; flush t; produce t; end t"), "8");
        VERIFY_OK(rig.open()); // Closing sends the rest.
        COMPARE_TEXT(rig.type("end t"), "9");
    }

    void theTopicsCodecOverrulesTheProducers()
    {
        Rig rig;
        rig.type("create t format=segments; configure-producer t compression.type=gzip; produce t");
        rig.type("alter t compression.type=uncompressed; produce t; alter t compression.type=lz4; produce t");
        for (const char* codec : {"compression gzip", "compression none", "compression lz4"})
            VERIFY_CONTAINS(dumped(rig, "t"), codec);
    }

    void flushMessagesSyncsBeforeItAnswers()
    {
        Rig rig;
        rig.type("create t flush.messages=2");
        const int before = rig.disk.syncs;
        for (const int syncs : {0, 1, 1, 2}) {
            VERIFY_OK(rig.produce("t", "1"));
            QCOMPARE(rig.disk.syncs - before, syncs);
        }
    }

    void aFullDiskLeavesNothingBehindAndStillOpens()
    {
        Rig rig;
        rig.type("create t segment.bytes=200; configure-producer t batch.size=0; produce t");
        rig.disk.writesUntilFull = 6;
        VERIFY_CONTAINS(rig.type("produce t count=9"), "full");
        QCOMPARE(rig.folder.read(firstSegment).size(), 87U);
        QCOMPARE(std::ssize(*rig.disk.list(rig.folder / "t/broker-1/t-0")), 4);

        rig.session.reset();
        rig.folder.write(firstSegment, rig.folder.read(firstSegment) + "torn");
        QCOMPARE(rig.offsets("t"), std::vector<Offset>{0});
        QCOMPARE(codeOf(rig.produce("t", "1")), ErrorCode::DiskFull);
        rig.disk.writesUntilFull.reset();
        QCOMPARE(*rig.produce("t", "1"), 1);
        COMPARE_TEXT(rig.folder.read(concat(firstSegment, ".torn-1")), "torn");
    }

    void aReadOnlyCopyIsServed()
    {
        Rig rig;
        rig.folder.copyFixture("segments-1");
        std::filesystem::remove(rig.folder / "prices/broker-1/prices-0/00000000000000000005.index");
        rig.disk.isReadOnly = true;
        const std::string before = topicFiles(rig.folder.path().string(), true);
        VERIFY_CONTAINS(rig.type("find prices 8"), "index entry 8, byte 203");
        QCOMPARE(rig.committed("prices", "shop"), 5);
        VERIFY_CONTAINS(rig.type("roll prices"), "read-only");
        rig.session.reset();
        QCOMPARE(topicFiles(rig.folder.path().string(), true), before);
    }

    void changesByHandAreNoticed()
    {
        Rig rig;
        rig.type("create t segment.bytes=400; configure-producer t batch.size=0; produce t count=6");
        QTest::qSleep(20); // A folder's time moves in ticks.
        std::filesystem::remove(rig.folder / "t/broker-1/t-0/00000000000000000000.index");
        VERIFY_CONTAINS(rig.type("find t 3"), "index entry 2");

        for (const std::string& text :
             {std::string("\xEF\xBB\xBF{\r\n\"Format_Version\": 1, \"config\": {\"Retention_MS\": \"1,000\",},}\r\n"),
              std::string(R"({"format_version":1,"config":{"retention.sm":5}})"), std::string("{")}) {
            rig.folder.write("t/topic.json", text);
            VERIFY_CONTAINS(rig.type("settings t"), "retention.ms=1000\n");
        }
        VERIFY_CONTAINS(rig.problems(), "Did you mean \"retention.ms\"? The settings stay as they were.");
        rig.folder.write("t/topic.json", R"({"format_version":1})");
        std::filesystem::rename(rig.folder / "t", rig.folder / "renamed");
        QCOMPARE(*rig.produce("renamed", "1"), 6);
    }

    void aTopicWithoutItsSettingsIsOfflineNotGone()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=2; commit t g 1");
        std::filesystem::remove(rig.folder / "t/topic.json");
        for (int start = 0; start < 2; ++start) {
            VERIFY_CONTAINS(outcome(rig.produce("t", "1")), "topic.json is missing");
            VERIFY_OK(rig.open());
        }
        rig.folder.write("t/topic.json", R"({"format_version": 1})");
        QCOMPARE(*rig.produce("t", "1"), 2);
        QCOMPARE(rig.committed("t", "g"), 1);
        std::filesystem::remove(rig.folder / "t/topic.json");
        QVERIFY(rig.type("delete t").ends_with("or delete the topic.\nDeleted t"));
        QVERIFY(!rig.folder.has("t"));
    }

    void anOldDamagedBatchIsAnErrorAndNoMore()
    {
        Rig rig;
        rig.type("create t segment.bytes=400; configure-producer t batch.size=0; produce t count=6");
        VERIFY_OK(rig.open());
        flipByte(rig, firstSegment, 170);
        QCOMPARE(rig.offsets("t"), std::vector<Offset>{0});
        const auto refusal = rig.request("GET", "/topics/t/consume?offset=1");
        QCOMPARE(refusal.status, 500);
        VERIFY_CONTAINS(refusal.problem, "its checksum does not match. To read on, start at offset 2.");
        COMPARE_TEXT(rig.type("present t 0-5"), "5");
        VERIFY_CONTAINS(dumped(rig, firstSegment),
                        "byte 87: DAMAGED, 87 bytes: its checksum does not match\n  byte 174");
    }

    void compactionGoesRoundADamagedSegment()
    {
        Rig rig;
        rig.type("create t cleanup.policy=compact delete.retention.ms=0; produce t key=a 1; produce t key=b 1; roll t");
        rig.type("produce t key=c count=3 1; produce t key=b null; produce t key=c 2; roll t");
        VERIFY_OK(rig.open());
        flipByte(rig, firstSegment, 65);
        const std::string damaged = rig.folder.read(firstSegment);
        VERIFY_CONTAINS(rig.type("compact t"), "removed 3 records");
        rig.clock.advance(10);
        rig.type("compact t");
        QVERIFY(rig.folder.read(firstSegment) == damaged);
        std::string rest; // The tombstone stays, since the value that it deletes does.
        for (const Record& it : rig.fetch({.where = {"t"}, .offset = 1, .maxRecords = 9})->records.records())
            rest += payloadJson(it.payload);
        COMPARE_TEXT(rest, R"({"key":"b","value":1}{"key":"b","value":null}{"key":"c","value":2})");
    }

    void aTimeFarInTheFutureDoesNotBlockRetention()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", R"({"offset":0,"ts_ms":1800000000000000,"value":1})");
        rig.clock.startTime = QDateTime::currentMSecsSinceEpoch() + 60'000; // It goes by the time of its file.
        COMPARE_TEXT(rig.type("convert t retention.ms=1000; expire t; start t"), "1");
    }

    void moreReplicasInSyncThanThereAreIsRefused()
    {
        Rig rig;
        rig.type("create two replicas=2 min.insync.replicas=2; create plain");
        for (const char* line : {"create t min.insync.replicas=3", "alter two min.insync.replicas=3",
                                 "convert plain min.insync.replicas=3"})
            VERIFY_CONTAINS(rig.type(line), "error: min.insync.replicas cannot be 3");
        VERIFY_CONTAINS(rig.type("alter two replicas=3 min.insync.replicas=3; settings two"),
                        "min.insync.replicas=3\n");
        rig.folder.write("two/topic.json",
                         replaced(rig.folder.read("two/topic.json"), "insync.replicas\": 3", "insync.replicas\": 5"));
        VERIFY_OK(rig.open()); // What is stored still opens.
        VERIFY_OK(rig.produce("two", "1"));
    }

    void anOfflinePartitionIsCalledOffline()
    {
        Rig rig;
        rig.type("create t partitions=2; produce t count=2 partition=0; produce t count=3 partition=1");
        rig.type("commit t g 1 partition=0; commit t g 1 partition=1; stop-broker 1");
        COMPARE_TEXT(rig.type("lag t g"), "unknown (2 partitions offline)");
        COMPARE_TEXT(rig.type("lag t g partition=1"), "unknown (the partition is offline)");
        COMPARE_TEXT(rig.type("committed t g"), "2");
        COMPARE_TEXT(rig.type("records t"), "5 (as last known; offline: P0, P1)");

        rig.type("start-broker 1");
        NEEDS_UNIX("to remove files that the broker has open");
        std::filesystem::remove_all(rig.folder / "t/broker-1/t-1");
        VERIFY_OK(rig.open());
        for (const char* question : {"records t", "end t", "log-end t"})
            VERIFY_CONTAINS(rig.type(question), "error: Partition 1 of t is offline");
        COMPARE_TEXT(rig.type("lag t g"), "unknown (lag 1, and 1 partition offline)");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/peek?group=g").body,
                        R"("high_watermark":null,"committed_offset":1,"offline":true})");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/peek?partition=1").body,
                        R"("partition":1,"start_offset":null,"next_offset":null,"cells":[]})");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/groups").body,
                        R"("high_watermark":null,"lag":null,"offline":true})");
    }

    void harmIsForSandboxesOnly()
    {
        Rig rig;
        rig.type("create t format=segments; produce t");
        for (const char* line : {"tear t", "flip t 0", "delete-index t"})
            VERIFY_CONTAINS(rig.type(line), "only in a sandbox");
        QCOMPARE(rig.folder.read(firstSegment).size(), 87U);
    }

    void aSandboxReplaysToTheSameBytes()
    {
        DiskFileSystem disk;
        VirtualClock wall;
        Sandbox sandbox(temporaryDisksOn(disk)(), wall, false);
        VERIFY_OK(sandbox.begin(*parseScript("create t\nproduce t count=9\ncommit t g 3")));
        const auto files = [&] { return topicFiles(sandbox.session()->dataFolder()->path().string(), true); };
        std::map<std::size_t, std::string> seen{{0, files()}};
        for (const char* line :
             {"convert t segment.bytes=300 cleanup.policy=compact,delete flush.messages=1", "flip t 8",
              "configure-producer t linger.ms=50 compression.type=gzip", "produce t key=user-1 null", "wait 1s",
              "roll t", "compact t", "delete-index t 4", "produce t count=3", "flush t", "tear t",
              "alter t retention.bytes=200", "clean t", "commit t g 9"}) {
            VERIFY_OK(sandbox.play(*parseScript(line)));
            seen[sandbox.point()] = files();
        }
        for (auto point = seen.rbegin(); point != seen.rend(); ++point) {
            VERIFY_OK(sandbox.goTo(point->first));
            QVERIFY(files() == point->second);
        }
    }

    void dumpExplainsAndChangesNothing()
    {
        Rig rig;
        rig.folder.copyFixture("segments-1");
        const Path index = "prices/broker-1/prices-0/00000000000000000005.index";
        VERIFY_CONTAINS(dumped(rig, "prices"), "byte 0: batch 5-6, 2 records, 115 bytes, compression snappy");
        VERIFY_CONTAINS(dumped(rig, "@cluster"), R"("key":"shop prices-0","value":{"offset":5,)");
        VERIFY_CONTAINS(dumped(rig, index), "offset 7 -> byte 115\n  offset 8 -> byte 203\n0 faults");
        QCOMPARE(rig.disk.writes, 0);
        flipByte(rig, index, 7);
        VERIFY_CONTAINS(dumped(rig, index), "byte 116: WRONG");
        VERIFY_CONTAINS(dumped(rig, "."), "Name one topic's folder");
        VERIFY_CONTAINS(dumped(rig, "orders/log.jsonl.converted-1"), "is no segment");
    }
};

MINIKAFKA_SUITE(SegmentedTopicTest)
#include "segmented_topic_test.moc"

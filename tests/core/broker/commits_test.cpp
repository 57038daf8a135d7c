#include "core/base/text/text.h"
#include "tests/kafka/support/memory_disk.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/kafka_client.h"

namespace {

constexpr std::string_view commitLog = "@cluster/__consumer_offsets-0/00000000000000000000.log";

/// Such as "3", "none" or "lost".
std::string commitIn(Broker& broker, const std::string& group, const std::string& topic = "t")
{
    std::string answer;
    broker.committed({}, {topic}, group, [&](const Result<CommittedResponse>& it) {
        answer = it                                       ? (it->committed ? concat(*it->committed) : "none")
                 : it.error().code == ErrorCode::Conflict ? "lost"
                                                          : it.error().message;
    });
    return answer;
}

std::string commitsIn(Broker& broker, const std::string& topic = "t")
{
    return concat(commitIn(broker, "a", topic), " ", commitIn(broker, "b", topic), " ", commitIn(broker, "c", topic),
                  " ", commitIn(broker, "new", topic));
}

std::unique_ptr<Broker> brokerOn(MemoryDisk& disk, Clock& clock)
{
    auto broker = Broker::open(disk, clock, {"/"}, [](const Event&) {});
    return broker ? std::move(*broker) : nullptr;
}

/// Nine records, and the commits a=1, b=2, a=3 and c=4.
std::unique_ptr<Broker> brokerWithCommits(MemoryDisk& disk, Clock& clock, const TopicOptions& options)
{
    auto broker = brokerOn(disk, clock);
    const auto ignore = [](const auto&) {};
    broker->createTopic({}, "t", options, ignore);
    produceRecords(*broker, {}, {{"t"}, std::vector<Payload>(9, {"k", "1"})}, ignore);
    for (Offset offset = 0; const char* group : {"a", "b", "a", "c"})
        broker->commit({}, {{"t"}, group, ++offset}, ignore);
    return broker;
}

} // namespace

/// A group never starts again, skips or repeats without a word.
class CommitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneFlippedBitLosesNoCommit()
    {
        ManualClock clock;
        MemoryDisk original;
        auto running = brokerWithCommits(original, clock, {TopicFormat::Segments});
        const auto killed = original.after(MemoryDisk::Loss::Nothing);
        running.reset();
        const Path file = Path("/") / commitLog;
        for (const MemoryDisk* stopped : {killed.get(), &original}) {
            for (std::size_t at = 0; at < original.bytesOf(file).size(); ++at) {
                const auto disk = stopped->after(MemoryDisk::Loss::Nothing);
                char& byte = disk->bytesOf(file)[at];
                byte = static_cast<char>(static_cast<unsigned char>(byte) ^ (1U << (at % 8)));
                for (int start = 0; start < 2; ++start)
                    COMPARE_TEXT(concat(at, ": ", commitsIn(*brokerOn(*disk, clock))), concat(at, ": 3 2 4 none"));
            }
        }
    }

    void commitsThatWorseDamageMayHaveHeldMustBeReset()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=9; commit t a 1; commit t b 2; commit t a 3; commit t c 4");
        rig.session.reset();
        std::string bytes = rig.folder.read(commitLog);
        rig.folder.write(commitLog, bytes.replace((bytes.size() * 3 / 4) - 30, 4, "oops"));
        for (int start = 0; start < 2; ++start) {
            VERIFY_OK(rig.open());
            COMPARE_TEXT(commitsIn(rig.broker()), "lost lost 4 lost");
        }
        COMPARE_TEXT(rig.folder.read(concat(commitLog, ".damaged-1")), bytes);
        const auto refusal = rig.request("GET", "/topics/t/consume?group=a");
        QCOMPARE(refusal.status, 409);
        VERIFY_CONTAINS(refusal.problem, "To reset the group, rewind it");
        VERIFY_CONTAINS(rig.type("consume t new"), "To let every group with no commit start as a new one");
        QCOMPARE(KafkaClient(rig).ask<wire::OffsetFetch>({"a"}).error, wire::Code::UnknownServerError);
        WindowView window;
        window.view.topic = "t";
        QVERIFY(rig.session->snapshot({window}).views.at(0).lanes.at(1).isCommitLost);
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/peek?group=new").body, "\"commit_lost\":true");
        COMPARE_TEXT(rig.type("end t"), "9");

        rig.type("rewind t a start; commit t b 5; delete-group t *; create later format=segments");
        VERIFY_CONTAINS(rig.type("roll __consumer_offsets; compact __consumer_offsets"), "removed 3 records");
        VERIFY_OK(rig.open());
        COMPARE_TEXT(commitsIn(rig.broker()), "0 5 4 none");
        COMPARE_TEXT(commitIn(rig.broker(), "a", "later"), "none");
    }

    void aCrashWhileTheLogIsWrittenAfreshChangesNoAnswer()
    {
        ManualClock clock;
        MemoryDisk damaged;
        brokerWithCommits(damaged, clock, {TopicFormat::Segments});
        VERIFY_OK(damaged.syncFolder("/@cluster"));
        std::string& bytes = damaged.bytesOf(Path("/") / commitLog);
        bytes.replace((bytes.size() / 2) - 30, 4, "oops");
        VERIFY_OK(damaged.open(Path("/") / commitLog, OpenMode::Existing).value()->sync());
        for (int operation = 0; operation < 60; ++operation) {
            const auto disk = damaged.after(MemoryDisk::Loss::Nothing);
            disk->diesAt = operation;
            brokerOn(*disk, clock);
            for (const auto loss : {MemoryDisk::Loss::Nothing, MemoryDisk::Loss::Everything, MemoryDisk::Loss::Random})
                COMPARE_TEXT(commitsIn(*brokerOn(*disk->after(loss), clock)), "3 lost 4 lost");
        }
    }

    void damageWhileWeRunLosesNothing()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=9; commit t a 1; commit t b 2");
        rig.folder.write(commitLog, std::string(500, 'x'));
        COMPARE_TEXT(commitsIn(rig.broker()), "1 2 none none");
        VERIFY_OK(rig.open());
        COMPARE_TEXT(commitsIn(rig.broker()), "1 2 none none");
    }

    void aTypoInOffsetsJsonCostsOnlyWhatItTouches()
    {
        for (const auto& [text, expected] : {std::pair("{'a': 1 'b': 2, 'c': 3}", "1 2 3 none"),
                                             {"{\n'a': 1O,\n'b': 2,\n'c': -3\n}", "lost 2 lost none"},
                                             {"{'a': 'soon', 'b': 2, 'c': 1.5}", "lost 2 lost none"},
                                             {"{\n'a: 1,\n'b': 2\n}", "lost 2 lost lost"},
                                             {"{'a': 1, b': 2, 'c': 3}", "lost lost 3 lost"},
                                             {"{'a': 1, 'b': 2", "1 lost lost lost"},
                                             {"", "lost lost lost lost"}}) {
            Rig rig;
            rig.folder.write("t/log.jsonl", logLines(9));
            rig.folder.write("t/offsets.json", replaced(text, "'", "\""));
            COMPARE_TEXT(commitsIn(rig.broker()), expected);
            VERIFY_OK(rig.commit("t", "other", 1)); // Which writes the file afresh.
            VERIFY_OK(rig.open());
            COMPARE_TEXT(commitsIn(rig.broker()), expected);
            rig.type("convert t");
            COMPARE_TEXT(commitsIn(rig.broker()), expected);
        }
    }

    void aGroupDoesNotSkipWhatFollowsACut()
    {
        for (const bool isSegmented : {false, true}) {
            for (const bool restarts : {false, true}) {
                Rig rig;
                rig.type(isSegmented ? "create t format=segments; produce t count=40" : "create t; produce t count=40");
                const char* file = isSegmented ? "t/broker-1/t-0/00000000000000000000.log" : "t/log.jsonl";
                const std::string forty = rig.folder.read(file);
                rig.type("produce t count=60; commit t a 100; commit t b 30; consume t c 100");
                if (restarts)
                    rig.session.reset();
                rig.folder.write(file, forty);
                VERIFY_CONTAINS(rig.type("produce t count=100; end t"), "140");
                if (!restarts)
                    COMPARE_TEXT(rig.type("position t c"), "40");
                VERIFY_OK(rig.open());
                COMPARE_TEXT(commitsIn(rig.broker()), "40 30 none none");
            }
        }
    }

    void aMemberOverHttpDoesNotSkipWhatFollowsACut()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(9));
        rig.request("POST", "/topics/t/groups/g/members", "{\"name\":\"m\"}");
        rig.clock.advance(5'000);
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/members/m/poll").body, "\"next_offset\":9");
        rig.folder.write("t/log.jsonl", logLines(4));
        rig.type("produce t count=9");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/members/m/poll").body, "\"start_offset\":4");
    }

    void aGroupDoesNotSkipWhatFollowsAnUncleanElection()
    {
        Rig rig;
        rig.type("create t replicas=2 unclean.leader.election.enable=true; produce t count=2; stop-broker 2");
        rig.type("produce t count=5; commit t a 7; stop-broker 1; start-broker 2; produce t count=9");
        COMPARE_TEXT(commitIn(rig.broker(), "a"), "2");
    }

    void aRetryAfterARestartIsStoredOnceInAPlainLog()
    {
        Rig rig;
        rig.type("create t");
        const auto send = [&](int sequence) {
            return KafkaClient(rig).produce("t", batchOf({1, 2, 3}, {"k", "1"}, Codec::None, {7, sequence}));
        };
        send(0);
        send(3);
        VERIFY_OK(rig.open());
        QCOMPARE(send(3).baseOffset, 3);
        QCOMPARE(rig.highWatermark("t"), 6);

        rig.session.reset(); // As a kill in the middle of the write leaves it.
        const std::string lines = rig.folder.read("t/log.jsonl");
        rig.folder.write("t/log.jsonl", lines.substr(0, lines.size() - 10));
        rig.broker();
        QCOMPARE(send(3).baseOffset, 3);
        QCOMPARE(send(6).baseOffset, 6);
        QCOMPARE(rig.highWatermark("t"), 9);
        QVERIFY(!contains(rig.request("GET", "/topics/t/consume").body, "producer"));

        rig.type("produce t; convert t");
        VERIFY_OK(rig.open());
        QCOMPARE(send(6).baseOffset, 6);
        QCOMPARE(send(9).baseOffset, 10);
    }

    void metadataStaysWithItsCommit()
    {
        for (const char* options : {"", "format=segments"}) {
            Rig rig;
            rig.type(concat("create t ", options, "; produce t count=3"));
            const auto commit = [&](const std::string& metadata) {
                return rig.await<void>(
                    [&](auto reply) { rig.broker().commit({}, {{"t"}, "g", 2, false, {}, metadata}, reply); });
            };
            const auto stored = [&] {
                std::ignore = rig.open();
                return KafkaClient(rig).ask<wire::OffsetFetch>({"g"}).topics.at(0).partitions.at(0).metadata.value_or(
                    "");
            };
            VERIFY_OK(commit("batch \"41\"\n"));
            COMPARE_TEXT(stored(), "batch \"41\"\n");
            VERIFY_OK(commit(""));
            COMPARE_TEXT(stored(), "");
            VERIFY_OK(commit("kept"));
            QCOMPARE(codeOf(commit(std::string(limits::maxCommitMetadataBytes + 1, 'x'))), ErrorCode::TooLarge);
            rig.type("convert t");
            COMPARE_TEXT(stored(), "kept");
        }
    }

    void aKillDuringDeleteLeavesAllOrNothing()
    {
        for (const TopicOptions& options : {TopicOptions{}, TopicOptions{TopicFormat::Segments}}) {
            ManualClock clock;
            MemoryDisk whole;
            brokerWithCommits(whole, clock, options);
            for (int operation = 0; operation < 30; ++operation) {
                const auto disk = whole.after(MemoryDisk::Loss::Nothing);
                const auto broker = brokerOn(*disk, clock);
                disk->diesAt = disk->operations + operation;
                broker->deleteTopic({}, "t", [](const auto&) {});

                const auto restarted = disk->after(MemoryDisk::Loss::Nothing);
                const auto next = brokerOn(*restarted, clock);
                const bool isThere = next->partitionCount("t") > 0;
                QVERIFY(isThere || restarted->list("/t").value_or(std::vector<std::string>{}).empty());
                QCOMPARE(isThere, operation == 0);
                next->createTopic({}, "t", options, [](const auto&) {});
                COMPARE_TEXT(commitsIn(*next), isThere ? "3 2 4 none" : "none none none none");
            }
        }
    }

    void aFullDiskLeavesBothWaysOut()
    {
        Rig rig;
        rig.type("create a format=segments; create b format=segments; create p");
        for (const char* topic : {"a", "b", "p"})
            rig.type(concat("produce ", topic, " count=500; commit ", topic, " g 1"));
        rig.clock.advance(10);
        for (const char* line : {"alter a retention.ms=1", "expire a", "delete b", "delete p"}) {
            rig.disk.freeBytes = 0;
            QCOMPARE(codeOf(rig.produce("a", "1")), ErrorCode::DiskFull);
            const std::string answer = rig.type(line);
            QVERIFY2(!answer.starts_with("error"), answer.c_str());
        }
        COMPARE_TEXT(rig.type("records a"), "0");
        QVERIFY(!rig.folder.has("b") && !rig.folder.has("p"));
        VERIFY_OK(rig.produce("a", "1"));
    }
};

MINIKAFKA_SUITE(CommitsTest)
#include "commits_test.moc"

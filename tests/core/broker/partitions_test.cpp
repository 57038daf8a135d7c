#include "core/base/text/text.h"
#include "tests/kafka/support/memory_disk.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

class PartitionsTest : public QObject {
    Q_OBJECT

private:
    static std::string ends(Rig& rig, const std::string& topic = "t")
    {
        std::string text;
        for (int number = 0; number < rig.broker().partitionCount(topic); ++number)
            append(text, number > 0 ? " " : "", rig.type(concat("end ", topic, " partition=", number)));
        return text;
    }

private Q_SLOTS:
    void aKeyChoosesUnlessAPartitionIsNamed()
    {
        Rig rig;
        rig.type("create t partitions=3; produce t key=cart-7 1; produce t key=user-4 count=2 1");
        VERIFY_CONTAINS(rig.type("produce t key=user-1 count=3 1"), "P2");
        COMPARE_TEXT(ends(rig), "1 2 3");
        rig.type("produce t key=user-1 partition=0 1; configure-producer t partition=1; produce t key=user-1 1");
        COMPARE_TEXT(ends(rig), "2 3 3");
        VERIFY_CONTAINS(rig.type("produce t partition=3 1"), "There is no partition 3: t has 0 to 2.");
    }

    void recordsWithNoKeyStickForABatch()
    {
        Rig rig;
        rig.type("create t partitions=3; produce t count=5 1");
        COMPARE_TEXT(ends(rig), "5 0 0");
        rig.type("produce t count=2 1; configure-producer t batch.size=0; produce t count=4 1");
        COMPARE_TEXT(ends(rig), "6 3 2");
    }

    void aBatchIsAnsweredInTheOrderAskedOrNotStoredAtAll()
    {
        Rig rig;
        rig.request("POST", "/topics/t", R"({"partitions":3,"config":{"cleanup.policy":"compact"}})");
        COMPARE_TEXT(rig.request("POST", "/topics/t/produce-batch",
                                 R"({"records":[{"key":"user-1","value":1},{"key":"cart-7","value":2},)"
                                 R"({"key":"user-1","value":3},{"key":"user-1","value":4,"partition":1}]})")
                         .body,
                     R"({"topic":"t","offsets":[{"partition":2,"offset":0},{"partition":0,"offset":0},)"
                     R"({"partition":2,"offset":1},{"partition":1,"offset":0}]})");
        for (const char* last : {R"({"key":"a","value":1,"partition":9})", R"({"value":1,"partition":2})"})
            QCOMPARE(rig.request("POST", "/topics/t/produce-batch",
                                 concat(R"({"records":[{"key":"cart-7","value":2},)", last, "]}"))
                         .status,
                     400);
        COMPARE_TEXT(ends(rig), "1 1 2");
    }

    void aRouteNeedsThePartitionWhereThereAreSeveral()
    {
        Rig rig;
        rig.request("POST", "/topics/t?partitions=2");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce", R"({"value":1,"partition":1})").body,
                        R"({"topic":"t","partition":1,"offset":0,)");
        for (const auto& [method, target] :
             {std::pair("GET", "/topics/t/consume"), {"GET", "/topics/t/groups/g"}, {"POST", "/topics/t/commit"}}) {
            const auto answer = rig.request(method, target, R"({"group":"g","next_offset":0})");
            QCOMPARE(answer.status, 400);
            VERIFY_CONTAINS(answer.body, "partition");
        }
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/consume?partition=1").body, R"("next_offset":1)");
        QCOMPARE(rig.request("POST", "/topics/t/commit", R"({"group":"g","next_offset":0,"partition":1})").status, 200);
        VERIFY_CONTAINS(
            rig.request("GET", "/topics/t/groups").body,
            R"("lag":null,"offsets":[{"partition":0,"committed_offset":null,"high_watermark":0,"lag":null},)"
            R"({"partition":1,"committed_offset":0,"high_watermark":1,"lag":1}])");
        COMPARE_TEXT(rig.type("lag t g"), "none (lag 1, and 1 partition with no commit)");
    }

    void partitionsAreAddedButNeverTakenAway()
    {
        Rig rig;
        rig.type("create t partitions=3; produce t key=user-1 1; commit t g 1 partition=2");
        QCOMPARE(rig.request("PATCH", "/topics/t", R"({"partitions":4})").status, 200);
        rig.type("produce t key=user-1 2");
        VERIFY_CONTAINS(rig.type("alter t partitions=3"), "cannot go down to 3");
        QCOMPARE(rig.request("POST", "/topics/t", R"({"partitions":3})").status, 409);
        QCOMPARE(rig.request("PATCH", "/topics/t", R"({"partitions":1001})").status, 422);
        rig.type("alter t retention.ms=99999999");
        VERIFY_OK(rig.open());
        COMPARE_TEXT(ends(rig), "1 0 1 0");
        COMPARE_TEXT(rig.type("committed t g partition=2"), "1");

        rig.type("delete t; create t partitions=4");
        VERIFY_CONTAINS(rig.type("groups t"), "0");
        COMPARE_TEXT(ends(rig), "0 0 0 0");
    }

    void aCrashWhileAddingLeavesTheOldCountOrTheNew()
    {
        for (int operation = 0;; ++operation) {
            MemoryDisk disk;
            ManualClock clock;
            const auto open = [&](MemoryDisk& on) {
                return Broker::open(on, clock, {"/data", Durability::Synced}, [](const Event&) {}).value();
            };
            const auto broker = open(disk);
            Result<void> outcome;
            const auto keep = [&](const Result<void>& it) { outcome = it; };
            broker->createTopic({}, "t", {{}, {}, 2}, keep);
            produceRecords(*broker, {}, {{"t", 1}, {{"k", "1"}}}, [](const auto&) {});
            clock.advance(0);
            disk.diesAt = disk.operations + operation;
            broker->alterTopic({}, "t", {{}, {}, 4}, keep);
            const bool wasAdded = outcome.has_value();

            for (const auto loss :
                 {MemoryDisk::Loss::Nothing, MemoryDisk::Loss::Everything, MemoryDisk::Loss::Random}) {
                const auto after = disk.after(loss, static_cast<unsigned>(operation));
                const auto again = open(*after);
                QVERIFY(again->partitionCount("t") == 4 || (again->partitionCount("t") == 2 && !wasAdded));
                again->alterTopic({}, "t", {{}, {}, 4}, keep);
                VERIFY_OK(outcome);
                TopicInfo info;
                again->describeTopic("t", [&](const Result<TopicInfo>& it) { info = it.value(); });
                QCOMPARE(info.partitions.at(1).recordCount, 1);
                QVERIFY(std::none_of(info.partitions.begin(), info.partitions.end(),
                                     [](auto& it) { return it.isOffline; }));
            }
            QVERIFY(!wasAdded || operation > 5);
            if (wasAdded)
                break;
        }
    }

    void aMissingPartitionIsOfflineAndTheOthersServe()
    {
        Rig rig;
        rig.type("create t partitions=3; produce t count=9 stream=customers; rewind t g start");
        rig.session.reset();
        std::filesystem::rename(rig.folder / "t/broker-1/t-1", rig.folder / "aside");
        QCOMPARE(rig.request("GET", "/topics/t/consume?partition=2").status, 200);
        QCOMPARE(rig.request("GET", "/topics/t/consume?partition=1").status, 503);
        QCOMPARE(rig.request("POST", "/topics/t/produce?key=user-4&value=1").status, 503);
        VERIFY_CONTAINS(rig.type("describe t g"), "P1: offline");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/groups").body, R"("members":[],"lag":null)");
        VERIFY_CONTAINS(rig.problems(), "Partition 1 is offline");
        std::filesystem::rename(rig.folder / "aside", rig.folder / "t/broker-1/t-1");
        QCOMPARE(rig.request("GET", "/topics/t/consume?partition=1").status, 200);
        COMPARE_TEXT(rig.type("records t"), "9");
    }

    void onlyAnAppendToItsPartitionWakesAFetch()
    {
        Rig rig;
        rig.type("create t partitions=2");
        std::optional<http::Response> answer;
        rig.session->serve({"GET", "/topics/t/consume?partition=1&wait_ms=9000", ""},
                           [&](http::Response it) { answer = std::move(it); });
        rig.type("produce t partition=0 1");
        QVERIFY(!answer);
        COMPARE_TEXT(rig.type("waiting t"), "1");
        QCOMPARE(rig.clock.timeToNext(), std::optional(Milliseconds(9'000))); // Nothing looks in between.
        rig.type("produce t partition=1 1");
        VERIFY_CONTAINS(answer.value().body, R"("next_offset":1)");
    }

    void aStoredTopicOfPartitionsOpensWhole()
    {
        Rig rig;
        std::filesystem::copy(fixture("partitions-1"), rig.folder.path(), std::filesystem::copy_options::recursive);
        COMPARE_TEXT(ends(rig, "orders"), "2 1 3");
        COMPARE_TEXT(rig.type("lag orders analytics"), "3");
        COMPARE_TEXT(rig.type("committed orders analytics partition=2"), "2");
        COMPARE_TEXT(rig.problems(), "");
    }

    void aStoredLogStartStays()
    {
        Rig rig;
        std::filesystem::copy(fixture("log-start-1"), rig.folder.path(), std::filesystem::copy_options::recursive);
        COMPARE_TEXT(concat(rig.type("start cut"), " ", rig.type("end cut")), "5 8");
        COMPARE_TEXT(rig.problems(), "");
    }
};

MINIKAFKA_SUITE(PartitionsTest)
#include "partitions_test.moc"

#include "core/base/json/write.h"
#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

/// Topic settings, as they come by HTTP and by the console, and the routes that roll and clean.
class StorageRoutesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void settingsMayBeSpeltInManyWays()
    {
        Rig rig;
        const std::vector<std::pair<std::string, std::string>> requests{
            {"", R"({"config":{"segment.bytes":1024,"cleanup.policy":"compact,delete"}})"},
            {"",
             R"({"Format":"Segments","partitions":1,"CONFIG":{"Segment_Bytes":"1,024","cleanup-policy":"Delete, Compact"}})"},
            {"", R"({"config":{"segment.bytes":1024.0,"cleanup.policy":["delete","compact"],"segment.ms":null}})"},
            {"", R"({"segment.bytes":1024,"cleanup.policy":"compact,delete"})"},
            {"?segment.bytes=1024&cleanup.policy=compact,delete", ""}};
        std::vector<std::string> topics;
        for (const auto& [query, body] : requests) {
            topics.push_back(concat("t", topics.size()));
            COMPARE_TEXT(rig.request("POST", "/topics/" + topics.back() + query, body).problem, "");
        }
        for (const char* line :
             {"segment.bytes=1024 cleanup.policy=compact,delete",
              "SEGMENT.BYTES = 1,024, cleanup_policy='delete,compact'",
              "--config segment.bytes=1024 --config cleanup.policy=\"compact,delete\" partitions=1"}) {
            topics.push_back(concat("t", topics.size()));
            COMPARE_TEXT(rig.type(concat("create ", topics.back(), " ", line)), "Created " + topics.back());
        }
        const auto storedSettings = [&](const std::string& topic) {
            const std::string file = rig.folder.read(topic + "/topic.json");
            return file.substr(file.find("\"config\""));
        };
        for (const std::string& topic : topics)
            QCOMPARE(storedSettings(topic), storedSettings("t0"));
        VERIFY_CONTAINS(rig.request("GET", "/topics/t0").body,
                        R"("format":"segments","config":{"cleanup.policy":"compact,delete",)");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t0").body, R"("index.interval.bytes":256,)");
    }

    void anUnknownOrImpossibleSettingIsRefusedByName()
    {
        Rig rig;
        const std::vector<std::array<std::string, 3>> mistakes{
            {"segment.byte", "5", "Did you mean \"segment.bytes\"?"},
            {"log.retention.ms", "5", "Did you mean \"retention.ms\"?"},
            {"segment.jitter.ms", "2", "Kafka has the setting segment.jitter.ms"},
            {"segment.bytes", "0", "segment.bytes must be a whole number of bytes from 1 to 2,147,483,647"},
            {"segment.bytes", "\"1KB\"", "segment.bytes must be"},
            {"segment.bytes", "true", "segment.bytes must be"},
            {"retention.ms", "-2", "retention.ms must be a whole number of milliseconds, -1 or more"},
            {"retention.ms", "1.5", "retention.ms must be"},
            {"cleanup.policy", "\"shred\"", "cleanup.policy must be"},
            {"min.cleanable.dirty.ratio", "2", "from 0 to 1"}};
        for (const auto& [name, value, expected] : mistakes) {
            const auto answer
                = rig.request("POST", "/topics/t", concat(R"({"config":{)", json::quote(name), ":", value, "}}"));
            QCOMPARE(answer.status, 422);
            VERIFY_CONTAINS(answer.problem, expected);
            VERIFY_CONTAINS(rig.type(concat("create t ", name, "=", value)), expected);
        }
        VERIFY_CONTAINS(rig.type("create t min.compaction.lag.ms=9 max.compaction.lag.ms=1"), "cannot be more than");
        for (const char* body : {R"({"configs":{"segment.ms":1}})", R"({"settings":{"segment.ms":1}})"})
            VERIFY_CONTAINS(rig.request("POST", "/topics/t", body).problem, "did you mean \"config\"?");
        VERIFY_CONTAINS(rig.type("create t format=plain segment.ms=9"), "A plain topic has no settings");
        QVERIFY(!rig.folder.has("t"));
    }

    void creatingAgainMustAgree()
    {
        Rig rig;
        const std::string_view small = R"({"config":{"segment.bytes":500}})";
        for (const std::string_view body :
             {small, small, std::string_view(), std::string_view(R"({"config":{"retention.ms":-1}})")})
            QCOMPARE(rig.request("POST", "/topics/t", body).status, 200);
        const auto other = rig.request("POST", "/topics/t", R"({"config":{"segment.bytes":501}})");
        QCOMPARE(other.status, 409);
        COMPARE_TEXT(other.problem, "t exists already, with segment.bytes=500.");
        QCOMPARE(rig.request("POST", "/topics/t", R"({"format":"plain"})").status, 409);
        rig.request("POST", "/topics/plain");
        QCOMPARE(rig.request("POST", "/topics/plain", small).status, 409);
    }

    void patchConvertsAndChanges()
    {
        Rig rig;
        const std::string_view change = R"({"config":{"max.message.bytes":80}})";
        QCOMPARE(rig.request("PATCH", "/topics/t", change).status, 404);
        VERIFY_OK(rig.produce("t", "1"));
        for (const auto& answer : {rig.request("PATCH", "/topics/t", change), rig.request("POST", "/topics/t/roll")})
            VERIFY_CONTAINS(answer.problem, "Convert it to segments first");
        VERIFY_CONTAINS(rig.request("PATCH", "/topics/t", R"({"format":"segments"})").body,
                        R"("leader":1,"isr":[1],"records":1)");
        QCOMPARE(rig.request("PATCH", "/topics/t", change).status, 200);
        VERIFY_OK(rig.open());
        VERIFY_CONTAINS(outcome(rig.produce("t", "12345678901234567890")), "max.message.bytes, which is 80");
        QCOMPARE(rig.request("PATCH", "/topics/t?max.message.bytes=default").status, 200);
        VERIFY_OK(rig.produce("t", "12345678901234567890"));
        QCOMPARE(rig.request("PATCH", "/topics/t", R"({"format":"plain"})").status, 409);
        VERIFY_CONTAINS(rig.request("PATCH", "/topics/t", R"({"confg":{}})").problem, "did you mean \"config\"?");
        VERIFY_CONTAINS(rig.request("PATCH", "/topics/t").problem, "curl -X PATCH http");
    }

    void consumeSaysWhereTheLogNowStarts()
    {
        Rig rig;
        rig.type("create t retention.bytes=1; produce t count=4; commit t g 2");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/roll").body, R"("segments":2)");
        rig.type("produce t");
        COMPARE_TEXT(
            rig.request("POST", "/topics/t/clean").body,
            R"({"topic":"t","status":"cleaned","expired_records":4,"compacted_records":0,"log_start_offset":4,)"
            R"("high_watermark":5,"records":1,"segments":1,"size_bytes":87})");
        for (const char* query : {"group=g", "offset=0"}) {
            const auto refusal = rig.request("GET", concat("/topics/t/consume?", query));
            QCOMPARE(refusal.status, 400);
            VERIFY_CONTAINS(refusal.problem, "log_start_offset=4");
        }
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/consume?group=new").body, R"("start_offset":4)");
    }

    void consumeByTime()
    {
        Rig rig;
        rig.type("create t format=segments; produce t count=2");
        rig.clock.advance(10);
        rig.type("produce t");
        VERIFY_CONTAINS(rig.request("GET", concat("/topics/t/consume?ts_ms=", rig.clock.now() - 9)).body,
                        R"("start_offset":2)");
        QCOMPARE(rig.request("GET", "/topics/t/consume?ts_ms=1&offset=0").status, 422);
    }

    void aCompactedTopicWantsKeys()
    {
        Rig rig;
        rig.type("create t cleanup.policy=compact");
        VERIFY_CONTAINS(
            rig.request("POST", "/topics/t/produce-batch", R"({"records":[{"key":"a","value":1},{"value":2}]})")
                .problem,
            "needs a key");
        QCOMPARE(rig.highWatermark("t"), 0);
    }

    void eachLineReadsBackAsItIsPrinted()
    {
        for (const char* line :
             {"create t format=segments cleanup.policy=compact,delete segment.bytes=400", "create t retention.ms=-1",
              "alter t min.cleanable.dirty.ratio=0.25 segment.ms=default", "convert t", "convert t segment.bytes=9",
              "roll t", "expire t", "compact t", "clean t", "find t 14", "tear t", "flip t", "flip t 2",
              "delete-index t 6", "flush t", "configure-producer t batch.size=0 linger.ms=5 compression.type=zstd",
              "configure t g auto.offset.reset=latest", "http PATCH /topics/t {\"format\":\"segments\"}",
              "present t 1-2"})
            COMPARE_TEXT(toText(parseCommand(line).value().value()), line);
        COMPARE_TEXT(toText(**parseCommand("produce t a.b=c")), "produce t \"a.b=c\""); // Here it is a value.
    }

    void eachActionHasACurlThatDoesTheSame()
    {
        Rig window;
        window.type("create a segment.bytes=99; create b; convert b segment.ms=5; alter a segment.bytes=default "
                    "retention.bytes=0");
        window.type("produce a; roll a; expire a");
        Rig curl;
        for (const Event& event : window.events) {
            const HttpCall call = nearestCall(event).value();
            QCOMPARE(curl.request(call.method, call.target, call.body).status, 200);
            QCOMPARE(contains(spellAsCurl(call, "", Shell::Bash), "-X PATCH"), call.method == "PATCH");
        }
        QCOMPARE(curl.request("GET", "/topics").body, window.request("GET", "/topics").body);
    }
};

MINIKAFKA_SUITE(StorageRoutesTest)
#include "storage_routes_test.moc"

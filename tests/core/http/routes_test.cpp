#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

class RoutesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBodyAsPeopleSendItGivesTheSameRecord()
    {
        Rig rig;
        const std::string clean = R"({"key":"é","value":{"n":19.90}})";
        for (const std::string& body :
             {concat(utf8Bom, clean), asUtf16(clean + "\r\n"), asUtf16(clean, true), replaced(clean, ":", " :\r\n\t"),
              replaced(replaced(clean, "key", "Key"), "value", "VALUE")})
            VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce", body).body, R"("key":"é","value":{"n":19.90}}})");
        QCOMPARE(rig.request("post", "/Topics/t/Produce/", clean).status, 200);
        QCOMPARE(rig.highWatermark("t"), 6);
    }

    void aMangledBodyIsExplained()
    {
        Rig rig;
        const std::vector<std::pair<std::string, std::string>> causes{
            {"'{key:k1,value:7}'", "Windows cmd"},
            {"{key:k1,value:7}", "lost its double quotes"},
            {"{“key”:“k1”,“value”:7}", "curly quotes"},
            {"{\"key\":\"caf\xE9\",\"value\":7}", "Windows-1252"},
            {asUtf16(R"({"value":7})", true, false), "UTF-16 with no byte order mark: save it as UTF-8"},
            {"{'value': 7}", "single quotes around its names"},
            {R"({\"value\":7})", "backslashes"},
            {"key=k1&value=7", "looks like a form"},
            {R"({"value":NaN})", "NaN"},
            {"{\"value\":\"\\ud800\"}", "surrogate"},
            {"{\"key\":\"\\udc00\",\"value\":1}", "surrogate"},
            {R"({"value":7,})", "column 12"},
            {concat("{\"value\":", std::string(257, '['), std::string(257, ']'), "}"), "limit of 256"}};
        for (const auto& [body, cause] : causes) {
            const auto response = rig.request("POST", "/topics/t/produce", body);
            QCOMPARE(response.status, 422);
            QVERIFY(!json::findError(response.body));
            VERIFY_CONTAINS(response.problem, cause);
            VERIFY_CONTAINS(response.problem, "curl -X POST \"http://127.0.0.1:8000/topics/t/produce?key=k1&value=7\"");
        }
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce", R"({"vaule":7})").problem,
                        R"(value is missing; you wrote "vaule": did you mean "value"?)");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/commit", R"({"group":"g","offset":0})").problem,
                        "did you mean \"next_offset\"");
        QVERIFY(!rig.folder.has("t"));
    }

    void aValueAtTheNestingLimitComesBackAsJson()
    {
        Rig rig;
        const std::string deep = std::string(256, '[') + std::string(256, ']');
        QCOMPARE(rig.request("POST", "/topics/t/produce", concat("{\"value\":", deep, "}")).status, 200);
        QCOMPARE(rig.request("POST", "/topics/t/produce-batch", concat(R"({"records":[{"value":)", deep, "}]}")).status,
                 200);
        VERIFY_OK(rig.open());
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/consume?offset=1").body, concat("\"value\":", deep, "}]"));
    }

    void aBadTopicNameIsRefusedOnEveryRoute()
    {
        Rig rig;
        for (const std::string& name : {std::string(".."), std::string("%2E%2E"), std::string("a%20b"),
                                        std::string("..%2Fx"), std::string("%FF"), std::string(250, 'a')}) {
            const std::string path = "/topics/" + name;
            for (const auto& response : {rig.request("POST", path), rig.request("POST", path + "/produce?value=1"),
                                         rig.request("GET", path + "/consume"),
                                         rig.request("POST", path + "/commit", R"({"group":"g","next_offset":0})"),
                                         rig.request("GET", path + "/groups/g")}) {
                QCOMPARE(response.status, 400);
                VERIFY_CONTAINS(response.body, "Kafka's rule");
                QVERIFY(!json::findError(response.body));
            }
        }
        QCOMPARE(*rig.disk.list(rig.folder.path()), std::vector<std::string>{"@cluster"});
    }

    void anAwkwardGroupIsOneGroupOnEveryRoute()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(3));
        const std::string encoded = "lab%2F7%20%23a%40b%2Bc%25";
        QCOMPARE(rig.request("POST", "/topics/t/commit", "{\"group\":\"lab/7 #a@b+c%\",\"next_offset\":2}").status,
                 200);
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/consume?group=" + encoded).body,
                        "\"lab/7 #a@b+c%\",\"start_offset\":2");
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/groups/" + encoded).body, R"("committed_offset":2)");
        COMPARE_TEXT(
            rig.request("GET", "/topics/t/groups").body,
            "{\"topic\":\"t\",\"groups\":[{\"group\":\"lab/7 #a@b+c%\",\"state\":\"Empty\",\"members\":[],\"lag\":1,"
            R"("offsets":[{"partition":0,"committed_offset":2,"high_watermark":3,"lag":1}]}]})");
        QCOMPARE(rig.request("DELETE", "/topics/t/groups/" + encoded).status, 200);
        COMPARE_TEXT(rig.request("GET", "/topics/t/groups").body, R"({"topic":"t","groups":[]})");
        QCOMPARE(rig.request("GET", "/topics/t/groups/%FF").status, 400);
    }

    void topicsCanBeListedDescribedAndDeleted()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", "1"));
        VERIFY_OK(rig.commit("t", "g", 1));
        const std::string topic
            = R"({"topic":"t","format":"plain","config":{},"partitions":[{"partition":0,)"
              R"("log_start_offset":0,"high_watermark":1,"log_end_offset":1,"leader":null,"isr":[]}]})";
        COMPARE_TEXT(rig.request("GET", "/topics/t").body, topic);
        COMPARE_TEXT(rig.request("GET", "/topics/").body, concat(R"({"topics":[)", topic, "]}"));
        COMPARE_TEXT(rig.request("DELETE", "/topics/t").body, R"({"topic":"t","status":"deleted"})");
        for (const auto& response : {rig.request("GET", "/topics/t"), rig.request("DELETE", "/topics/t"),
                                     rig.request("GET", "/topics/t/groups")})
            QCOMPARE(response.status, 404);
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/groups/g").body, R"("committed_offset":0)");
        COMPARE_TEXT(rig.request("PUT", "/topics/t").headers, "Allow: GET, POST, PATCH, DELETE\r\n");
    }

    void produceNeedsNoQuotes()
    {
        Rig rig;
        const std::vector<std::pair<std::string, std::string>> records{
            {"key=k1&value=7", R"("key":"k1","value":7})"},
            {"value=hello+world%21", R"("key":null,"value":"hello world!"})"},
            {"key=007&value=007", R"("key":"007","value":"007"})"},
            {"value=%7B%22a%22%3A+1.50%7D", R"("value":{"a":1.50}})"},
            {"key=&value=null", R"("key":"","value":null})"},
            {"value=", R"("value":""})"},
            {"value=%2Fw%3D%3D&value_encoding=base64", R"("value":"/w==","value_encoding":"base64"})"}};
        for (const auto& [query, record] : records)
            VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce?" + query).body, record);
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce?key=k&vlaue=1").problem, "did you mean");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce?value=%E9").problem, "not UTF-8");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce?value=1", R"({"value":2})").problem, "a body too");
    }

    void aBatchIsOneWriteAndAllOrNothing()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", "0"));
        rig.disk.writes = 0;
        COMPARE_TEXT(
            rig.request("POST", "/topics/t/produce-batch", R"({"records":[{"key":"a","value":1},{"value":2}]})").body,
            R"({"topic":"t","offsets":[{"partition":0,"offset":1},{"partition":0,"offset":2}]})");
        QCOMPARE(rig.disk.writes, 1);
        COMPARE_TEXT(rig.request("POST", "/topics/t/produce-batch", R"({"records":[]})").body,
                     R"({"topic":"t","offsets":[]})");
        VERIFY_CONTAINS(rig.request("POST", "/topics/t/produce-batch", R"({"records":[{"value":1},{"key":"b"}]})").body,
                        R"("loc":["body","records",1,"value"])");
        QCOMPARE(rig.request("POST", "/topics/t/produce-batch", R"({"records":7})").status, 422);
        QCOMPARE(rig.highWatermark("t"), 3);
    }

    void aBatchMayBeLargerThanOneRecordAndAReplyStopsAt16MiB()
    {
        Rig rig;
        const std::string record = concat("{\"value\":\"", std::string(1'000'000, 'x'), "\"}");
        const std::string batch = concat(R"({"records":[)", record, ",", record, ",", record, "]}");
        for (int i = 0; i < 6; ++i)
            QCOMPARE(rig.request("POST", "/topics/t/produce-batch", batch).status, 200);
        const auto response = rig.request("GET", "/topics/t/consume?limit=100");
        QVERIFY(response.body.size() < std::size_t(16) << 20U);
        QVERIFY(contains(response.body, R"("next_offset":16,"high_watermark":18)"));
        QCOMPARE(rig.request("POST", "/topics/t/produce", replaced(record, "xxxxxxxxxx", "xxxxxxxxxxx")).status, 413);
    }

    void headersAndEncodingsGoInAndComeOut()
    {
        Rig rig;
        const std::string fields = R"("key":"/w==","key_encoding":"base64","value":"not json","value_encoding":"text",)"
                                   R"("headers":[{"key":"h","value":"1"},{"key":"h","value":null}]})";
        QCOMPARE(rig.request("POST", "/topics/t/produce", "{" + fields).status, 200);
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/consume").body, fields);
        for (const char* bad : {R"({"value":"!","value_encoding":"base64"})", R"({"value":"a","value_encoding":"hex"})",
                                R"({"value":1,"headers":{"h":"1"}})", R"({"value":1,"value_encoding":"text"})"})
            QCOMPARE(rig.request("POST", "/topics/t/produce", bad).status, 422);
    }

    void aSettingThatWeLackIsRefusedNotIgnored()
    {
        Rig rig;
        for (const char* body : {R"({"partitions":0})", R"({"replicas":6})", R"({"format":"tiered"})",
                                 R"({"config":{"preallocate":true}})", "{partitions:3}"})
            QCOMPARE(rig.request("POST", "/topics/t", body).status, 422);
        QCOMPARE(rig.request("POST", "/topics/t?replication_factor=3").status, 422);
        QCOMPARE(rig.request("POST", "/topics/t/produce", R"({"value":1,"acks":"most"})").status, 422);
        QCOMPARE(rig.request("POST", "/topics/t/produce", R"({"value":1,"partition":1})").status, 400);
        QCOMPARE(rig.request("POST", "/topics/t/produce-batch", R"({"records":[{"value":1,"partition":1}]})").status,
                 400);
        QCOMPARE(rig.request("POST", "/topics/t/commit", R"({"group":"g","next_offset":0,"partition":1})").status, 400);
        QCOMPARE(rig.request("GET", "/topics/t/consume?partition=1").status, 400);
        QCOMPARE(rig.request("GET", "/topics/t/groups/g?partition=1").status, 400);
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/consume?wait_ms=60001").problem, "at most 60000");
        QVERIFY(!rig.folder.has("t"));
        QCOMPARE(rig.request("POST", "/topics/t", R"({"format":"plain"})").status, 200);
        QCOMPARE(rig.request("POST", "/topics/t", "null").status, 200);
        QCOMPARE(rig.request("GET", "/topics/t/consume?partition=0").status, 200);
    }

    void aFullDiskIs507()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", "0"));
        rig.disk.writesUntilFull = 0;
        QCOMPARE(rig.request("POST", "/topics/t/produce?value=1").status, 507);
    }
};

MINIKAFKA_SUITE(RoutesTest)
#include "routes_test.moc"

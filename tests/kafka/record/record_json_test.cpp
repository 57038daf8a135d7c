#include "core/kafka/record/record_json.h"
#include "tests/kafka/support/suite.h"

#include <random>

namespace {

std::string printed(const Payload& payload)
{
    std::string text;
    appendRecordJson(text, 7, 99, payload);
    return text;
}

} // namespace

class RecordJsonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachKindOfBytesHasItsForm()
    {
        const std::string start = R"({"offset":7,"ts_ms":99,)";
        COMPARE_TEXT(printed({"k", R"({"a":19.90})"}), start + R"("key":"k","value":{"a":19.90}})");
        COMPARE_TEXT(printed({std::nullopt, std::nullopt}), start + R"("key":null,"value":null})");
        COMPARE_TEXT(printed({"", "null"}), start + R"("key":"","value":"null","value_encoding":"text"})");
        COMPARE_TEXT(printed({"k", " 12"}), start + R"("key":"k","value":" 12","value_encoding":"text"})");
        COMPARE_TEXT(printed({"\xFF", "\xFE"}),
                     start + R"("key":"/w==","key_encoding":"base64","value":"/g==","value_encoding":"base64"})");
        COMPARE_TEXT(printed({"k", "1", {{"h", "x"}, {"h", std::nullopt}}}),
                     start + R"("key":"k","value":1,"headers":[{"key":"h","value":"x"},{"key":"h","value":null}]})");
    }

    void anyBytesSurviveTheRoundTrip()
    {
        std::mt19937 random(20261225);
        const std::vector<std::string> pieces{"\"",
                                              "\\",
                                              "{",
                                              "}",
                                              "null",
                                              "1",
                                              " ",
                                              "\n",
                                              "\r",
                                              "é",
                                              "\xFF",
                                              "😀",
                                              ",",
                                              ":",
                                              std::string(1, '\0'),
                                              "\xEF\xBB\xBF",
                                              "\\ud800",
                                              "NaN",
                                              "[",
                                              "]",
                                              "\xED\xA0\x80"};
        const auto bytes = [&]() -> NullableBytes {
            std::string made;
            for (auto count = random() % 5; count > 0; --count)
                made += pieces[random() % pieces.size()];
            return random() % 8 == 0 ? std::nullopt : NullableBytes(made);
        };
        for (int i = 0; i < 20000; ++i) {
            Payload payload{bytes(), bytes()};
            if (i % 3 == 0)
                payload.headers = {{"h", bytes()}, {"h", bytes()}};
            const std::string line = printed(payload);
            const auto back = parseRecordJson(line);
            QVERIFY2(!json::findError(line) && back && *back == (Record{7, 99, payload}), line.c_str());
            QVERIFY2(line.find_first_of("\r\n") == std::string::npos, line.c_str());
        }
    }

    void typedTextIsJsonOrElseAString()
    {
        QCOMPARE(*valueFromTyped(R"({"amount": 19.90})"), NullableBytes(R"({"amount":19.90})"));
        QCOMPARE(*valueFromTyped("hello \"you\""), NullableBytes("\"hello \\\"you\\\"\""));
        QCOMPARE(*valueFromTyped("007"), NullableBytes(R"("007")"));
        QCOMPARE(*valueFromTyped(""), NullableBytes(R"("")"));
        QCOMPARE(*valueFromTyped(" null "), NullableBytes());
        QCOMPARE(codeOf(valueFromTyped(std::string(300, '['))), ErrorCode::TooLarge);
    }

    void onlyOurOwnLayoutIsTidy()
    {
        QCOMPARE(stampIfTidy("{\"offset\":7,\"ts_ms\":99,\"key\":\"a\\\"b\",\"value\":{\"x\":\" \"}}")->timestamp, 99);
        for (const char* other :
             {R"({"offset":7,"ts_ms":99,"key":"k","value": 1})", R"({"offset":7.0,"ts_ms":99,"key":"k","value":1})",
              R"({"offset":7,"ts_ms":99,"key":"k","value":1,"offset":8})",
              R"({"offset":7,"ts_ms":99,"key":1,"value":1})", R"({"offset":7,"ts_ms":99,"key":"k","value":1} )",
              R"({"offset":7,"ts_ms":99,"key":"k","value":[})"})
            QVERIFY2(!stampIfTidy(other), other);
    }

    void sizeIsThatOfAKafkaBatch()
    {
        // 61 bytes of batch header; then length, attributes, two deltas, two lengths and a header count, a byte each.
        QCOMPARE(batchBytesAlone({std::nullopt, std::nullopt}), 68);
        QCOMPARE(batchBytesAlone({"key", "value"}), 76);
        QCOMPARE(batchBytesAlone({std::nullopt, std::string(64, 'x')}), 68 + 64 + 2);
    }
};

MINIKAFKA_SUITE(RecordJsonTest)
#include "record_json_test.moc"

#include "core/base/json/json.h"
#include "core/base/json/tree.h"
#include "core/base/json/write.h"
#include "tests/kafka/support/suite.h"

class JsonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void invalidTextIsRefused()
    {
        for (const std::string_view text :
             {"", " ", "{", "[1,]", "{'a':1}", "01", "1.", "+1", "NaN", "-Infinity", "tru", "1 2", "\"\xE9\"",
              "\"a\nb\"", "\"\\ud800\"", "\"\\udc00\"", "\"\\ud800A\"", "\"\\x\"", "/**/1"})
            QVERIFY2(json::findError(text), std::string(text).c_str());
    }

    void nestingStopsAtTheLimit()
    {
        const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
        QVERIFY(!json::findError(nested(256)));
        QCOMPARE(json::findError(nested(257))->kind, json::SyntaxError::Kind::TooDeep);
        QCOMPARE(json::findError(nested(1'000'000))->kind, json::SyntaxError::Kind::TooDeep);
    }

    void layoutChangesNoDigitOrEscape()
    {
        const std::string typed = " { \"z\" : 19.90, \"a\" : [ 1E+2, 123456789012345678901234567890, { } ], \"s\" : "
                                  "\"\\u00e9 \\\" \\\\\" } ";
        const std::string compact
            = "{\"z\":19.90,\"a\":[1E+2,123456789012345678901234567890,{}],\"s\":\"\\u00e9 \\\" \\\\\"}";
        QVERIFY(!json::findError(typed));
        COMPARE_TEXT(json::compact(typed), compact);
        COMPARE_TEXT(json::compact(json::pretty(typed)), compact);
        COMPARE_TEXT(json::pretty(R"({"a":[1.0,[]]})"), "{\n  \"a\": [\n    1.0,\n    []\n  ]\n}");
    }

    void membersComeInTheOrderWritten()
    {
        std::string seen;
        for (json::Members members(json::Value("{ \"b\" : {\"x\":\"}\"} , \"a\\\"\" : [1,2], \"c\":null }"));
             const auto member = members.next();)
            seen += member->name.string() + "=" + std::string(member->value.text()) + ";";
        COMPARE_TEXT(seen, "b={\"x\":\"}\"};a\"=[1,2];c=null;");
    }

    void stringsSurviveQuoting()
    {
        const std::string text("a\"\\\n\t\x01\0é😀", 13);
        COMPARE_TEXT(json::Value(json::quote(text)).string(), text);
        COMPARE_TEXT(json::asciiOnly("\"é😀\""), "\"\\u00e9\\ud83d\\ude00\"");
        COMPARE_TEXT(json::Value("\"\\u00e9\\ud83d\\ude00\\/\"").string(), "é😀/");
    }

    void wholeNumbersAreReadAsPeopleWriteThem()
    {
        for (const char* three : {"3", "3.0", "\"3\"", "\" +3 \"", "\"3.00\"", "3e0", "0.3E1"})
            QCOMPARE(json::wholeNumber(json::Value(three)), std::optional<std::int64_t>(3));
        for (const char* other : {"3.5", "\"\"", "\"three\"", "null", "[3]", "\"3 4\"", "1e99"})
            QCOMPARE(json::wholeNumber(json::Value(other)), std::optional<std::int64_t>());
        QCOMPARE(json::wholeNumber("99999999999999999999999"), std::optional(INT64_MAX));
    }

    void aBackslashThatStartsNoEscapeStays()
    {
        COMPARE_TEXT(json::unescaped(R"(\x \u12 \ud800\u00e9 \udc00 \\n \)"), R"(\x \u12 \ud800é \udc00 \n \)");
    }

    void ourOwnFilesAreReadAsPeopleEditThem()
    {
        const json::Tree file
            = json::parseStoredFile(R"({"A": 1000.0, "b": ["7",], "c": 9223372036854775807,})", "x").value();
        QCOMPARE(json::integerOf(json::memberOf(file, "a")), 1000);
        QCOMPARE(json::integerOf(json::elementsOf(json::memberOf(file, "b")).at(0)), 7);
        QCOMPARE(json::integerOf(json::memberOf(file, "c")), INT64_MAX);
        QVERIFY(json::elementsOf(json::memberOf(json::memberOf(file, "a"), "missing")).empty());
        VERIFY_CONTAINS(outcome(json::parseStoredFile("{\n\"\xE9\": 1}", "x.json")),
                        "x.json cannot be read. Line 2: This is not UTF-8");
        VERIFY_CONTAINS(outcome(json::parseStoredFile("{", "x.json")), "x.json is not valid JSON: it ends too early");
    }

    void onlyPythonsOdditiesAreForgiven()
    {
        QVERIFY(json::isPythonJson("{\"a\":[NaN,-Infinity],\"b\":\"\\ud800\"}"));
        QVERIFY(!json::isPythonJson(R"({"a":nan})"));
        QVERIFY(!json::isPythonJson("{\"a\":\"\\ud"));
    }
};

MINIKAFKA_SUITE(JsonTest)
#include "json_test.moc"

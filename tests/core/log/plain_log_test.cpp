#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

using Offsets = std::vector<Offset>;

class PlainLogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRecordIsOneLine()
    {
        Rig rig;
        VERIFY_OK(rig.produce("t", {{"user-1", R"({"amount":42})"}, {std::nullopt, std::nullopt}}));
        COMPARE_TEXT(rig.folder.read("t/log.jsonl"),
                     R"({"offset":0,"ts_ms":1800000000000,"key":"user-1","value":{"amount":42}})"
                     "\n"
                     R"({"offset":1,"ts_ms":1800000000000,"key":null,"value":null})"
                     "\n");
    }

    void aLogSavedByAnEditorReadsAsACleanOne_data()
    {
        QTest::addColumn<QByteArray>("saved");
        const std::string clean = logLines(3);
        const auto row
            = [](const char* name, const std::string& text) { QTest::newRow(name) << QByteArray::fromStdString(text); };
        row("BOM", concat(utf8Bom, clean));
        row("CRLF", replaced(clean, "\n", "\r\n"));
        row("CR", replaced(clean, "\n", "\r"));
        row("blank lines", "\n \t\n" + replaced(clean, "\n", "\n\n  \r\n"));
        row("no final newline", clean.substr(0, clean.size() - 1));
        row("spaces after the last line", clean + "  ");
        row("spaces", replaced(replaced(replaced(clean, ":", " : "), ",", " ,\t"), "{", " { "));
        row("capitals", replaced(replaced(clean, "offset", "Offset"), "value", "VALUE"));
        row("another order", replaced(replaced(clean, R"(,"key":"k")", ""), "{", R"({"key":"k",)"));
        row("all at once", concat(utf8Bom, trimmed(replaced(replaced(clean, ":", ": "), "\n", "\r\n\r\n"))));
    }

    void aLogSavedByAnEditorReadsAsACleanOne()
    {
        QFETCH(const QByteArray, saved);
        Rig rig;
        rig.folder.write("t/log.jsonl", saved.toStdString());
        rig.folder.write("clean/log.jsonl", logLines(3));
        for (int round = 0; round < 2; ++round) {
            COMPARE_TEXT(rig.request("GET", "/topics/t/consume").body,
                         replaced(rig.request("GET", "/topics/clean/consume").body, "clean", "t"));
            QCOMPARE(*rig.produce("t", "9"), 3 + round);
            VERIFY_OK(rig.produce("clean", "9"));
            VERIFY_OK(rig.open());
        }
        COMPARE_TEXT(rig.problems(), "");
        QVERIFY(rig.folder.read("t/log.jsonl").starts_with(saved.toStdString()));
    }

    void aUtf16LogIsConvertedAndTheOriginalKept()
    {
        for (const bool withBom : {true, false}) {
            Rig rig;
            const std::string saved = asUtf16(logLines(3), false, withBom);
            rig.folder.write("t/log.jsonl", saved);
            QCOMPARE(rig.offsets("t"), (Offsets{0, 1, 2}));
            COMPARE_TEXT(rig.folder.read("t/log.jsonl.utf16-1"), saved);
            VERIFY_CONTAINS(rig.problems(), "UTF-16");
        }
    }

    void aLogCutAtAnyByteOfItsLastRecordRecovers()
    {
        const std::string last = "{\"offset\":3,\"ts_ms\":1003,\"key\":\"é😀\",\"value\":{\"a\":[1,\"}\"],\"b\":{}}}"
                                 "\n";
        for (std::size_t kept = 0; kept <= last.size(); ++kept) {
            Rig rig;
            rig.folder.write("t/log.jsonl", logLines(3) + last.substr(0, kept));
            const bool isWhole = kept >= last.size() - 1;
            QCOMPARE(*rig.produce("t", "9"), isWhole ? 4 : 3);
            const bool isTorn = kept > 0 && !isWhole;
            COMPARE_TEXT(rig.folder.read("t/log.jsonl.torn-1"), isTorn ? last.substr(0, kept) : "");
            QCOMPARE(contains(rig.problems(), "log.jsonl.torn-1"), isTorn);

            rig.events.clear();
            VERIFY_OK(rig.open());
            QCOMPARE(rig.offsets("t"), isWhole ? (Offsets{0, 1, 2, 3, 4}) : (Offsets{0, 1, 2, 3}));
            COMPARE_TEXT(rig.problems(), "");
        }
    }

    void aSecondTearDoesNotOverwriteTheFirst()
    {
        Rig rig;
        for (const char* torn : {"{\"first", "{\"second"}) {
            rig.folder.write("t/log.jsonl", logLines(1) + torn);
            VERIFY_OK(rig.open());
        }
        COMPARE_TEXT(rig.folder.read("t/log.jsonl.torn-1") + rig.folder.read("t/log.jsonl.torn-2"),
                     "{\"first{\"second");
    }

    void damageIsSkippedAndItsOffsetNotReused_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<Offsets>("served");
        QTest::addColumn<int>("next");
        QTest::addColumn<QByteArray>("report");
        const auto row
            = [](const char* name, const std::string& log, const Offsets& served, int next, const char* report) {
                  QTest::newRow(name) << QByteArray::fromStdString(log) << served << next << QByteArray(report);
              };
        const auto line = logLine;
        row("in the middle", line(0) + "oops\n" + line(2), {0, 2}, 3, "Line 2: it is not JSON");
        row("a comment", "# notes\n" + line(0) + line(1), {0, 1}, 2, "Line 1");
        row("last", line(0) + "{\"off\n", {0}, 2, "Line 2");
        row("last two", line(0) + "x\ny\n", {0}, 3, "2 damaged lines");
        row("last, after a gap", line(0) + "{\"offset\":8,\"ts\n", {0}, 9, "Line 2");
        row("last, whole but wrong", line(0) + R"({"offset":1,"key":7,"value":1})", {0}, 2, "key must be a string");
        row("pasted twice", line(0) + line(1) + line(1) + line(2), {0, 1, 2}, 3,
            "Line 3: its offset, 1, is out of order");
        row("one offset too high", line(0) + line(100) + line(2) + line(3), {0, 2, 3}, 4, "Line 2: its offset, 100,");
        row("one offset too low", line(4) + line(5) + line(1) + line(7), {4, 5, 7}, 8, "Line 3");
        row("last two swapped", line(0) + line(2) + line(1), {0, 1}, 3, "Line 2");
        row("zeros", line(0) + std::string(9000, '\0') + "\n" + line(2), {0, 2}, 3, "Line 2");
        row("Windows-1252", line(0) + replaced(line(1), "\"k\"", "\"\xE9\"") + line(2), {0, 2}, 3, "not UTF-8");
        row("with CRLF", replaced(line(0) + line(1) + "x\n", "\n", "\r\n"), {0, 1}, 3, "Line 3");
    }

    void damageIsSkippedAndItsOffsetNotReused()
    {
        QFETCH(const QByteArray, log);
        QFETCH(Offsets, served);
        QFETCH(const int, next);
        QFETCH(const QByteArray, report);
        Rig rig;
        rig.folder.write("t/log.jsonl", log.toStdString());
        QCOMPARE(rig.offsets("t"), served);
        VERIFY_CONTAINS(rig.problems(), report.toStdString());
        COMPARE_TEXT(rig.folder.read("t/log.jsonl"), log.toStdString());

        QCOMPARE(*rig.produce("t", "9"), next);
        VERIFY_OK(rig.open());
        served.push_back(next);
        QCOMPARE(rig.offsets("t"), served);
    }

    void aReaderStepsOverAGapAtTheEnd()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLine(0) + "oops\n");
        QCOMPARE(rig.fetch({.where = {"t"}, .offset = 1})->nextOffset, 2);
    }

    void whatOnlyPythonWritesIsServedAsText()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", "{\"offset\":0,\"ts_ms\":1,\"key\":\"\\ud800\",\"value\":{\"a\":NaN}}"
                                        "\n"
                                        "{\"offset\":1,\"ts_ms\":1,\"key\":null,\"value\":\"\\udc00\"}"
                                        "\n");
        VERIFY_CONTAINS(
            rig.request("GET", "/topics/t/consume").body,
            "[{\"offset\":0,\"ts_ms\":1,\"key\":\"\\\\ud800\",\"value\":\"{\\\"a\\\":NaN}\",\"value_encoding\":"
            "\"text\"},"
            "{\"offset\":1,\"ts_ms\":1,\"key\":null,\"value\":\"\\\"\\\\udc00\\\"\",\"value_encoding\":\"text\"}]");
        COMPARE_TEXT(rig.problems(), "");
    }

    void offsetsHave64Bits()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLine(5'000'000'000));
        QCOMPARE(*rig.produce("t", "1"), 5'000'000'001);
        QCOMPARE(rig.offsets("t"), (Offsets{5'000'000'000, 5'000'000'001}));
    }

    void noRequestScansTheLog()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(50'000));
        rig.broker();
        rig.disk.bytesRead = 0;
        VERIFY_OK(rig.produce("t", "1"));
        QCOMPARE(rig.disk.bytesRead, 0);
        QCOMPARE(rig.fetch({.where = {"t"}, .offset = 31'234, .maxRecords = 10})->records.records().front().offset,
                 31'234);
        QVERIFY(rig.disk.bytesRead < 6'000);
        QCOMPARE(*rig.await<Offset>([&](auto reply) { rig.broker().offsetForTime({"t"}, 41'000, reply); }), 40'000);
        QVERIFY(rig.disk.bytesRead < 30'000);
    }

    void aReadStopsAtItsByteLimitButNeverReturnsNothing()
    {
        Rig rig;
        const std::string large = concat("\"", std::string(100'000, 'x'), "\"");
        VERIFY_OK(rig.produce("t", {{"k", large}, {"k", large}, {"k", large}}));
        QCOMPARE(rig.fetch({.where = {"t"}, .maxRecords = 9, .maxBytes = 10})->nextOffset, 1);
        QCOMPARE(rig.fetch({.where = {"t"}, .maxRecords = 9, .maxBytes = 250'000})->nextOffset, 2);
    }
};

MINIKAFKA_SUITE(PlainLogTest)
#include "plain_log_test.moc"

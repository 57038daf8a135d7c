#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

class OffsetsFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCommitIsOneNumberInAReadableFile()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(9));
        VERIFY_OK(rig.commit("t", "billing", 3));
        VERIFY_OK(rig.commit("t", "a \"b\"", 8));
        COMPARE_TEXT(rig.folder.read("t/offsets.json"), "{\n  \"a \\\"b\\\"\": 8,\n  \"billing\": 3\n}\n");
    }

    void aFileSavedByAnEditorReadsAsACleanOne()
    {
        const std::string clean = "{\n  \"é\": 2\n}\n";
        for (const std::string& saved :
             {concat(utf8Bom, clean), replaced(clean, "\n", "\r\n\r\n"), asUtf16(clean), asUtf16(clean, false, false),
              replaced(clean, "2", "2,"), replaced(clean, "2", "\"2\""), replaced(clean, "2", "2.0"),
              std::string(" { \"\\u00e9\" :2 }")}) {
            Rig rig;
            rig.folder.write("t/log.jsonl", logLines(3));
            rig.folder.write("t/offsets.json", saved);
            QCOMPARE(rig.committed("t", "é"), 2);
            COMPARE_TEXT(rig.problems(), "");
        }
    }

    void aBrokenFileIsReportedAndSetAsideBeforeItIsReplaced()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(3));
        VERIFY_OK(rig.commit("t", "a", 1));
        const std::string broken = "{\n \"a\": 1\n \"b\": 2\n}";
        rig.folder.write("t/offsets.json", broken);

        QCOMPARE(rig.committed("t", "a"), 1);
        VERIFY_CONTAINS(rig.problems(), "offsets.json is not JSON: something is wrong at line 3");
        COMPARE_TEXT(rig.folder.read("t/offsets.json"), broken);
        VERIFY_OK(rig.commit("t", "c", 3));
        COMPARE_TEXT(rig.folder.read("t/offsets.json.damaged-1"), broken);
        COMPARE_TEXT(rig.folder.read("t/offsets.json"), "{\n  \"a\": 1,\n  \"b\": 2,\n  \"c\": 3\n}\n");
    }

    void aByteThatIsNotUtf8LosesOnlyItsEntry()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(3));
        rig.folder.write("t/offsets.json", concat(utf8Bom, "{\"é\": 1,\n\"caf\xE9\": 2,\n\"b\": 3}"));
        QCOMPARE(rig.committed("t", "é"), 1);
        QCOMPARE(rig.committed("t", "b"), 3);
        VERIFY_CONTAINS(rig.problems(), "offsets.json is not UTF-8 text, so save it as UTF-8");
    }

    void oneBadEntrySparesTheOthers()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(1));
        rig.folder.write("t/offsets.json", R"({"a": "soon", "b": 0})");
        QCOMPARE(rig.committed("t", "b"), 0);
        VERIFY_CONTAINS(rig.problems(), "group \"a\"");
    }

    void aCommitOutsideTheLogIsKeptAndItsLagIsNotNegative()
    {
        Rig rig;
        rig.folder.write("t/log.jsonl", logLines(3));
        rig.folder.write("t/offsets.json", R"({"ahead": 50})");
        VERIFY_OK(rig.commit("t", "other", 1));
        VERIFY_CONTAINS(rig.request("GET", "/topics/t/groups/ahead").body,
                        R"("committed_offset":50,"high_watermark":3,"lag":0)");
    }
};

MINIKAFKA_SUITE(OffsetsFileTest)
#include "offsets_file_test.moc"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/teaching/commands/words.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"

#include <random>

class TransferTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTableGivesTheSameRecordsHoweverItWasSaved()
    {
        Office office;
        const std::string expected
            = q("007 {'id':'007','zip':'12345','card':'12345678901234567890','price':19.90,'note':'café, "
                "\\'hot\\'\\nnow'}\n"
                "12 {'id':'12','zip':'01234','card':'1','price':null,'note':''}");
        const std::string note = q("'café, ''hot''\nnow'");
        const std::string clean
            = concat("id,zip,card,price,note\n007,12345,12345678901234567890,19.90,", note, "\n12,01234,1,,\n");
        std::vector<std::string> variants = asSaved(clean);
        const std::string semicolons
            = replaced(replaced(replaced(clean, ",", ";"), "café;", "café,"), "19.90", "19,90");
        for (const std::string& more :
             {semicolons, "sep=;\n" + semicolons, replaced(semicolons, ";", "\t"), "Orders, May\n\n" + clean,
              "Orders,,,,\n,,,,\n" + clean, replaced(clean, "\n12", "\n,,,,\n\nid,zip,card,price,note\n12"),
              replaced(clean, "007,", q("='007' , ")),
              replaced(replaced(clean, "note\n", "note,,\n"), "1,,\n", "1,,,,\n")})
            variants.push_back(more);
        for (const std::string& variant : variants) { // The line break inside the note stays as it was saved.
            const std::string text = decodeText(variant).value();
            const char* inNote = contains(text, "\r\nnow") ? "\\r\\n" : contains(text, "\rnow") ? "\\r" : "\\n";
            COMPARE_TEXT(office.import("a.csv", variant, "key=ID"), replaced(expected, "\\n", inNote));
        }
        COMPARE_TEXT(office.import("a.csv", "a\ncaf\xE9\n", "encoding=ISO-8859-1"), q("- {'a':'café'}"));
        COMPARE_TEXT(office.import("a.csv", asUtf16(clean, false, false), "key=ID encoding=UTF-16LE"), expected);
        COMPARE_TEXT(office.import("a.csv", "name,\nAda,x\nBo,y\n", "header-line=1"),
                     q("- {'name':'Ada','column2':'x'}\n- {'name':'Bo','column2':'y'}"));
        COMPARE_TEXT(office.import("a.csv", q("list,b\n'1,2',x\n")), q("- {'list':'1,2','b':'x'}"));
        COMPARE_TEXT(office.import("a.csv", "x,1\ny,2\n", "header=no key=1"),
                     q("x {'column1':'x','column2':1}\ny {'column1':'y','column2':2}"));
        COMPARE_TEXT(office.import("a.csv", q("Key,Value\nk,'{''a'': 1}'\nk,\n")), q("k {'a':1}\nk (null)"));
    }

    void aColumnIsNumbersOnlyIfThatIsSure()
    {
        Office office;
        for (const auto& [cells, first] : {std::pair("1,249.00|3", "1249.00"),
                                           {"1.249,00|3", "1249.00"},
                                           {"1\u00A0249|3", "1249"},
                                           {"−4,50|3", "-4.50"},
                                           {"1.990E+01|3", "1.990E+01"},
                                           {"1,234|0,5", "1.234"},
                                           {"1,234|3", "'1,234'"},
                                           {"1.234|3", "'1.234'"},
                                           {"12E45|3", "'12E45'"},
                                           {"192.168.100.200|3", "'192.168.100.200'"},
                                           {"1.5|1,5", "'1.5'"}})
            VERIFY_CONTAINS(office.import("a.csv", concat("a;b\n", replaced(cells, "|", ";x\n"), ";x\n")),
                            q(concat("- {'a':", first, ",'b':'x'}\n")));
        office.files.write("a.csv", "zip,price\n01067,3\n80331,n/a\n20095,4\n");
        VERIFY_CONTAINS(office.run("import d FILE", "a.csv"),
                        q("zip | price. The column price stays text, since 'n/a' is not surely a number"));
    }

    void jsonGivesTheSameRecordsInEveryShape()
    {
        Office office;
        for (const char* shape : {"{'id':7,'p':19.90}\n{'id':'é]','p':12345678901234567890}\n",
                                  "[{'id':7,'p':19.90},{'id':'é]','p':12345678901234567890}]\n",
                                  "[\n {\n  'id': 7,\n  'p': 19.90\n },\n {'id':'é]','p':12345678901234567890},\n]\n",
                                  "{\n 'id': 7,\n 'p': 19.90\n}\n{\n 'id':'é]','p':12345678901234567890}\n"}) {
            for (const std::string& variant : asSaved(q(shape))) {
                for (const char* name : {"a.json", "a"})
                    COMPARE_TEXT(office.import(name, variant, "key=id"),
                                 q("7 {'id':7,'p':19.90}\né] {'id':'é]','p':12345678901234567890}"));
            }
        }
        COMPARE_TEXT(office.import("a.json", q("[1,'a',null,[2]]")), q("- 1\n- 'a'\n- (null)\n- [2]"));
        COMPARE_TEXT(office.import("a.jsonl", "[1]\n"), "- [1]");
        COMPARE_TEXT(office.import("a.jsonl", q("{'key':1,'value':2}")), "1 2");
        COMPARE_TEXT(office.import("a.jsonl", q("{'key':1,'value':2}"), "whole=yes"), q("- {'key':1,'value':2}"));
        for (const std::string& variant : asSaved("[12:00] up\n007\n  null\n"))
            COMPARE_TEXT(office.import("a.log", variant), q("- '[12:00] up'\n- '007'\n- '  null'"));
    }

    void aBadRowIsNamedByItsLineAndNothingIsAppended_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QByteArray>("message");
        const auto add = [](const char* name, const std::string& content, const char* message) {
            QTest::addRow("%s", message) << QByteArray(name) << QByteArray::fromStdString(q(content))
                                         << QByteArray(message);
        };
        add("a.jsonl", "1\n\n{a:1}\n", "a.jsonl: Line 3: It is not valid JSON, from here: a:1}");
        add("a.jsonl", "{'a':1\n{'a':2}\n", "Line 1: It is not valid JSON: it ends too early");
        add("a.jsonl", "{'value':1}\n{'vaule':2}\n", "Line 2: The rows before it are records");
        add("a.jsonl", "{'value':1,'partition':1000}\n", "Line 1: Its partition cannot be 1000");
        add("a.jsonl", "1\n'" + std::string(1'100'000, 'x') + "'",
            "Line 2: Its record of 1,100,076 bytes is over max.message.bytes");
        add("a.json", "[\n1,\n{'a':\n nope}\n]", "Line 4: It is not valid JSON");
        add("a.json", "[\n{}\n{}]", "Line 3: A comma is missing");
        add("a.json", "[1,\n2", "Line 2: The file ends before");
        add("a.json", "[1,\n[" + std::string(40'000'000, '['), "Line 2: The row is over the limit of 16 MiB");
        add("a.csv", "a,b\n'x\ny',z\nx,y,z\n", "Line 4: The row that starts with \"x\" has 3 cells, and the header 2");
        add("a.csv", "a,b\nx,y\n'x,y\n", "Line 3: A quote is opened and never closed");
        add("a.csv", "a,b\nx,y\ncaf\xE9,y\n", "Line 3: It is not UTF-8");
        add("a.csv", asUtf16("a,b\nx,y\n", false, false), "UTF-16 with no byte order mark. Save it as UTF-8");
        add("a.csv", "x,1\ny,2\n", "Line 1: It should name the columns");
        add("a.csv", "a,a\nx,y\n", "Two columns are called");
        add("a.csv", "a,b\r\n'x\r\ny',z\r\r\nx\r\nx,y\r\n", "Line 5: The row that starts with");
        // NOLINTBEGIN(bugprone-string-constructor): they are meant to be that long.
        add("a.csv", "a,b\n" + std::string(15'000'000, ','), "Line 2: The limit is 16,384 columns");
        add("a.csv", "a,b\nx,'1" + std::string(15'000'000, ',') + "'", "Line 2: Its record of 15,000,");
        // NOLINTEND(bugprone-string-constructor)
        add("a.csv", "PK\x03\x04", "It is a spreadsheet");
    }

    void aBadRowIsNamedByItsLineAndNothingIsAppended()
    {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, message);
        const std::string answer = Office().import(name.toStdString(), content.toStdString());
        VERIFY_CONTAINS(answer, message.toStdString());
        VERIFY_CONTAINS(answer, "Nothing was appended.");
    }

    void rowsThatStraddleTheReadersPiecesComeWhole()
    {
        Office office;
        std::string csv = "n,text\r\n";
        std::string array = "[";
        std::string expected;
        for (int n = 0; n < 1'500; ++n) {
            const std::string text = concat("😀", std::string(static_cast<std::size_t>(n * 7 % 601), 'x'));
            append(csv, n, ",\"", text, "\r\n\"\"\"\r\n");
            const std::string value = concat("{\"n\":", n, ",\"text\":\"", text, "\\r\\n\\\"\"}");
            append(array, n == 0 ? "" : ",", value);
            append(expected, n == 0 ? "" : "\n", "- ", value);
        }
        QVERIFY(office.import("a.csv", csv) == expected);
        QVERIFY(office.import("a.csv", asUtf16(csv)) == expected);
        QVERIFY(office.import("a.json", array + "]") == expected);
    }

    void anExportComesBackAsTheSameBytes()
    {
        std::mt19937 random(9); // NOLINT(bugprone-random-generator-seed,cert-msc51-cpp): the test is seeded.
        const std::vector<NullableBytes> pieces{std::nullopt,
                                                "",
                                                "null",
                                                "007",
                                                q("{'a': 1}"),
                                                q("{'b':19.90,'a':'\\u00e9'}"),
                                                "\r\n",
                                                std::string("\0\xFF", 2),
                                                std::string(256, '[') + std::string(256, ']'),
                                                q("{'key':1,'value':2}"),
                                                "é"};
        const auto any = [&] { return pieces[random() % pieces.size()]; };
        for (const char* options : {"", "partitions=3 compression.type=lz4"}) {
            Office office;
            office.rig.type(concat("create a ", options));
            for (int i = 0; i < 200; ++i) {
                office.rig.clock.advance(3);
                const Payload payload{any(), any(), std::vector<Header>(random() % 3, {"h", any()})};
                VERIFY_OK(office.rig.run({command::Produce{payload}, "a"}));
            }
            const auto events = office.rig.events.size();
            VERIFY_CONTAINS(office.run("export a FILE", "1.jsonl"), "Exported 200 records");
            QCOMPARE(office.rig.events.size(), events);
            VERIFY_CONTAINS(office.run("import b FILE", "1.jsonl"), "Imported 200 records");
            office.run("export b FILE", "2.jsonl");
            COMPARE_TEXT(office.files.read("2.jsonl"), office.files.read("1.jsonl"));
            if (*options == 0)
                QVERIFY(office.rig.records("a") == office.rig.records("b"));
        }
    }

    void anExportAsCsvRunsNoFormulaAndHarmsNoFile()
    {
        Office office;
        VERIFY_OK(office.rig.produce(
            "t", {{"=1+1", q("'@SUM(A1)'")}, {"\xFF", "-5", {{"+h", "v"}}}, {std::nullopt, q("{'a':'x;=y'}")}}));
        office.run("export t FILE", "t.csv");
        const auto lines = splitAt(office.files.read("t.csv"), '\n');
        COMPARE_TEXT(lines.at(0), concat(utf8Bom, "partition,offset,time,key,value,headers\r"));
        VERIFY_CONTAINS(lines.at(1), "Z,'=1+1,'@SUM(A1),\r");
        VERIFY_CONTAINS(lines.at(2), "Z,base64:/w==,-5,'+h=v\r");
        VERIFY_CONTAINS(lines.at(3), "x;'=y");
        VERIFY_CONTAINS(office.run("export t " + asWord((office.rig.folder / "t/log.jsonl").string())),
                        "among the broker's own files");
        VERIFY_CONTAINS(office.run("export none FILE replace=yes", "t.csv"), "No file was written.");
        VERIFY_CONTAINS(office.run("export t FILE", "t.csv"), "exists already");
        QCOMPARE(splitAt(office.files.read("t.csv"), '\n'), lines);
    }

    void anImportThatStopsSaysHowManyRecordsStay()
    {
        for (const bool isEdited : {false, true}) {
            Office office;
            std::string lines;
            for (int n = 0; n < 30'000; ++n)
                append(lines, "line number ", n, " of many\n");
            office.files.write("a.txt", lines);
            Timer timer;
            office.changed = [&] {
                if (!office.transfers.state().file.progress.hasAppended || timer.isPending()
                    || !office.transfers.state().file.isRunning)
                    return;
                if (isEdited)
                    return office.files.write("a.txt", lines + "more\n");
                timer = office.rig.clock.after(Milliseconds(0), [&] {
                    office.transfers.perform(*office.rig.session, {command::StopTransfer{}, {}}, [](const auto&) {});
                });
            };
            const std::string answer = office.run("import t FILE", "a.txt");
            VERIFY_CONTAINS(answer, isEdited ? "The file changed" : "Cancelled.");
            VERIFY_CONTAINS(answer, withCommas(office.rig.highWatermark("t"))
                                        + " of 30,000 records had been appended, and stay.");
            QVERIFY(office.rig.highWatermark("t") < 30'000);
        }
    }

    void theTopicsOwnRulesAreCheckedFirst()
    {
        Office office;
        office.rig.type("create c cleanup.policy=compact max.message.bytes=100");
        office.files.write("a.csv", "key,value\na,1\nb,2\nc,3\nd,4\ne,5\n,6\n");
        VERIFY_CONTAINS(office.run("import c FILE", "a.csv"), "Line 7: It has no key, and c is compacted");
        VERIFY_CONTAINS(office.run("import c FILE key=vaule", "a.csv"), "Did you mean \"value\"?");
        QCOMPARE(office.rig.highWatermark("c"), 0);
        VERIFY_CONTAINS(office.run("import c FILE key=value", "a.csv"), "Imported 6 records");
        COMPARE_TEXT(office.rig.type("batches c"), "6");
    }

    void aSearchGoesByKeyOrByText()
    {
        Office office;
        VERIFY_OK(office.rig.produce(
            "t", {{"user-1", q("'CAF\\u00c9'")}, {"user-10", "1", {{"from", "Café"}}}, {"user-1", "2"}}));
        COMPARE_TEXT(office.run("search t key=user-1 2"), "1 match in 3 records\n  2  user-1  2");
        VERIFY_CONTAINS(office.run("search t key=user-1"), "2 matches");
        VERIFY_CONTAINS(office.run("search t USER-1"), "3 matches");
        VERIFY_CONTAINS(office.run("search t café"), "2 matches");
        VERIFY_OK(office.rig.produce(
            "e", {{q("'Zo\\u00eb'"), "1"}, {"k", "2", {{"by", "Zo\\u00eb"}}}, {"k", "Zo\\u00eb {"}}));
        VERIFY_CONTAINS(office.run("search e zoë"), "3 matches");
        office.rig.type("create p partitions=2; produce p count=9000 partition=1 stream=clicks");
        VERIFY_CONTAINS(office.run("search p /search"),
                        "2,250 matches in 9,000 records. The first 1,000 are kept\n  P1 2  visit-1");
    }
};

MINIKAFKA_SUITE(TransferTest)
#include "transfer_test.moc"

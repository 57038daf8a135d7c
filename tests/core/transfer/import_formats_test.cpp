#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"

/// Files whose layout could be misread. Each gives the right records, or a refusal that says what to do.
class ImportFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFileIsReadRightOrRefused_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QByteArray>("options");
        QTest::addColumn<QByteArray>("expected");
        int number = 0;
        const auto add = [&](const char* name, const char* content, const char* expected, const char* options = "") {
            QTest::addRow("%d", ++number) << QByteArray(name) << QByteArray::fromStdString(q(content))
                                          << QByteArray(options) << QByteArray::fromStdString(q(expected));
        };
        add("a.csv", "name,city,,\nann,rome,,\nbob,oslo,,\n,,,\ncat,bern,,\n",
            "- {'name':'ann','city':'rome'}\n- {'name':'bob','city':'oslo'}\n- {'name':'cat','city':'bern'}");
        add("a.csv", "a,b,c,d\nx,,,\n,,,\np,q,r,s\n",
            "- {'a':'x','b':'','c':'','d':''}\n- {'a':'p','b':'q','c':'r','d':'s'}");
        const char* ada = "- {'customer':'Ada','qty':1,'amount':2.5}";
        add("a.csv", "Orders March,,\nExported:,2026-03-04,\n,,\ncustomer,qty,amount\nAda,1,2.5\n", ada);
        add("a.csv", ",Orders March,\ncustomer,qty,amount\nAda,1,2.5\n", ada);
        add("a.csv", "# by hand\n# twice\ncustomer,qty,amount\nAda,1,2.5\n", ada);
        add("a.csv", "Orders,March,\n,,\ncustomer,qty,amount\nAda,1,2.5\n", ada);
        add("a.csv", "Orders,March,\nBy,Ann,\ncustomer,qty,amount\nAda,1,2.5\n",
            "error: line 1 (Orders,March,) or line 3");
        add("a.csv", "Orders,March,\nBy,Ann,\ncustomer,qty,amount\nAda,1,2.5\n", ada, "header-line=3");
        add("a.csv", "Orders,March\n\nname,qty\nann,1\n", "error: Say which, with --header-line");
        add("a.csv", "name,,\nann,,\n,,\ncat,x,y\n", "error: Say which");
        add("a.csv", "name,\nAda,x\nBo,y\n", "error: Say which");
        add("a.csv", "name\nDoe, John\nRoe, Jane\n", "error: Say which");
        add("a.csv", "name\nDoe, John\n", "- {'name':'Doe, John'}", "header-line=1");
        add("a.csv", "Prices\nprice\n1\n2\n", "error: line 1 (Prices) or line 2 (price)");
        add("a.csv", "# by hand\nname\nann\n", "error: Say which");
        add("a.csv", "name,,\nann,rome,x\nbob,oslo,y\n", "error: Say which");
        add("a.csv", ",Score,\nAnn,good,late\nBob,bad,early\n", "error: Say which");
        add("a.csv", "Name:,City:,\nAda,Rome,late\nBob,Oslo,x\n", "error: Say which");
        add("a.csv", "Teacher:,Smith\nname,score\nAda,1\n", "- {'name':'Ada','score':1}");
        add("a.csv", ",name\n0,ann\n", "- {'column1':0,'name':'ann'}");
        add("a.csv", "word\nword\n''\n", "- {'word':'word'}\n- {'word':''}");
        add("a.csv", "2026-03-04,up\n2026-03-05,down\n", "error: looks like data");

        add("a.csv", "'sep=;'\na;b\n1,5;x\n", "- {'a':1.5,'b':'x'}");
        add("a.csv", "sep=;;\na;b\n1,5;x\n", "- {'a':1.5,'b':'x'}");
        add("a.csv", "price\n19,90\n5\n1.249,50\n", "- {'price':19.90}\n- {'price':5}\n- {'price':1249.50}");
        add("a.csv", "price\n'19,90'\n'5,50'\n", "- {'price':19.90}\n- {'price':5.50}");
        add("a.csv", "19,90\n5,50\n", "error: --separator semicolon for one", "header=no");
        add("a.csv", "key,value\na,1\nb,''\nc,\n'',2\n", "a 1\nb ''\nc (null)\n 2");

        add("a.txt", "customer\tqty\tamount\nAda\t1\t2.5\n", ada);
        add("a.txt", "name\tqty\nann\t1\n", "- {'name':'ann','qty':1}");
        add("a.txt", "Error\n\tat one\n\tat two\n", "- 'Error'\n- '\\tat one'\n- '\\tat two'");
        add("a.txt", "INFO\tmain\tstarted\nWARN\tmain\tslow\n", "error: or just text (--format lines)");
        add("a.txt", "k1\thello\nk2\t{'a':2}\n", "error: (--format key-value)");
        add("a.json", "{'topic':'o','partition':0,'offset':0,'key':'\\u0001\xC8','payload':'\x80 é'}\n",
            "\x01\xC8 \x80 é");
        add("a.log", "a\tb\tc\n", "- 'a\\tb\\tc'");
        add("a.txt", "user-1\t{'amount': 42}\nnull\tplain\ttext\nuser-2\tnull\nProcessed a total of 3 messages\n",
            "user-1 {'amount': 42}\n- plain\ttext\nuser-2 (null)");
        add("a.txt", "k\tone\nj\ttwo\nk\tthree\n", "k one\nj two\nk three");
        add("a.txt", "k\tone\nj\ttwo\n", "k one\nj two", "format=key-value");
        add("a.txt", "k\t{}\nmore\n", "error: Line 2: It lacks a tab");

        add("a.jsonl", "{'value':21.5,'offset':0.375}\n", "- {'value':21.5,'offset':0.375}");
        add("a.jsonl", "{'value':21.5,'offset':0}\n", "- {'value':21.5,'offset':0}");
        add("a.jsonl", "{'value':1,'Value':2}\n", "- {'value':1,'Value':2}");
        add("a.jsonl", "{'value':1}\n{'value':2,'offset':0.5}\n", "error: Line 2: The rows before it are records");
        add("a.jsonl", "{'key':'k','value':1,'offset':3}\n", "error: Say --key key for records, or --whole");
        add("a.jsonl", "{'key':'k','value':1,'offset':3}\n", "k 1", "key=key");
    }

    void aFileIsReadRightOrRefused()
    {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, options);
        QFETCH(QByteArray, expected);
        Office office;
        for (const std::string& saved : {content.toStdString(), replaced(content.toStdString(), "\n", "\r\n")}) {
            const std::string answer = office.import(name.toStdString(), saved, options.toStdString());
            if (expected.startsWith("error: "))
                VERIFY_CONTAINS(answer, expected.mid(7).toStdString());
            else
                COMPARE_TEXT(answer, expected.toStdString());
        }
    }

    void twoColumnsOfWordsCouldBeATableOrKeysAndValues()
    {
        VERIFY_CONTAINS(Office().import("a.txt", "name\tcity\nann\trome\n"),
                        "(--format csv), a key and a value each (--format key-value)");
    }

    void kafkasOwnToolsGiveWholeRecords()
    {
        const std::vector<Record> expected{
            {0, 1'700'000'000'000, {"k", q("{'a': 1}"), {{"h", "x"}, {"n", std::nullopt}}}},
            {1, noTimestamp, {std::nullopt, std::nullopt}}};
        for (const char* text :
             {"{'topic':'o','partition':0,'offset':5,'tstype':'create','ts':1700000000000,'broker':1,"
              "'headers':['h','x','n',null],'key':'k','payload':'{\\'a\\': 1}'}\n"
              "{'topic':'o','partition':0,'offset':6,'tstype':'unknown','ts':-1,'broker':1,'key':null,'payload':null}\n"
              "{'topic':'o','partition':2,'offset':0,'tstype':'create','ts':7,'broker':1,'key':'j','payload':'x'}\n",
              "CreateTime:1700000000000\tPartition:0\tOffset:5\th:x,n:null\tk\t{'a': 1}\n"
              "NO_TIMESTAMP\tPartition:0\tOffset:6\tNO_HEADERS\tnull\tnull\n"
              "CreateTime:7\tPartition:2\tOffset:0\tNO_HEADERS\tj\tx\n"}) {
            Office office;
            office.files.write("dump", q(text));
            VERIFY_CONTAINS(office.run("import t FILE", "dump"), "Imported 3 records");
            QVERIFY(office.rig.records("t") == expected);
            COMPARE_TEXT(office.rig.type("records t partition=2"), "1");
        }
    }
};

MINIKAFKA_SUITE(ImportFormatsTest)
#include "import_formats_test.moc"

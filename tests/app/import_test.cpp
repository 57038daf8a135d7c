#include "core/base/text/text.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/programs.h"

#include <QRegularExpression>

class ImportTest : public QObject {
    Q_OBJECT

    /// In `folder`, with $mk for the program on its data.
    static Finished shell(const Scratch& folder, const QString& script)
    {
        return runProgram(
            "bash", {"-c", "cd \"$1\"; mk() { \"$0\" \"$@\" --data data; }; " + script, binary(), qt(folder.path())},
            withoutDisplay());
    }

private Q_SLOTS:
    void itWorksAloneAndThroughARunningApp()
    {
        for (const bool isHeld : {false, true}) {
            const Scratch folder;
            folder.write("my file.csv", "id,n\n007,1\n");
            QProcess holder;
            if (isHeld) {
                holder.start(binary(), {"serve", "--no-http", "--kafka-port", "0", "--data", qt(folder / "data")});
                QVERIFY(holder.waitForReadyRead());
            }
            COMPARE_TEXT(shell(folder, "mk import a 'my file.csv' --key id").out,
                         "Imported 1 record into a from my file.csv: CSV with the header id | n\n");
            VERIFY_CONTAINS(
                shell(folder, "mk export a > a.jsonl; mk import b - < a.jsonl; mk import b <(cat a.jsonl); mk export b")
                    .out,
                "\"key\":\"007\",\"value\":{\"id\":\"007\",\"n\":1}}\n{\"offset\":1,");
            QCOMPARE(shell(folder, "echo 'export b b.csv' | mk run -").status, 0);
            VERIFY_CONTAINS(folder.read("b.csv"), "partition,offset");

            const Finished bad = shell(folder, "printf '{}\\n{' | mk import a -");
            QCOMPARE(bad.status, 1);
            QVERIFY(
                bad.errors.starts_with("minikafka: standard input: Line 2: It is not valid JSON: it ends too early"));
            holder.terminate();
            holder.waitForFinished();
        }
    }

    void wrongUsageSaysWhatIsWrong()
    {
        const Scratch folder;
        for (const auto& [arguments, message] : {std::pair("import a", "a topic and a file"),
                                                 {"export a --format xml", "jsonl or csv"},
                                                 {"serve --key id", "goes with import"},
                                                 {"serve --host school.example", "is no address"},
                                                 {"serve --kafka-host 127.0.0.2", "needs --kafka-port"}}) {
            const Finished refused = shell(folder, QString("mk ") + arguments);
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.errors, message);
        }
    }

    void theManPageAndTheCompletionsKnowEveryOption()
    {
        const QString help = QString::fromStdString(runProgram(binary(), {"--help"}).out);
        for (const char* file : {"minikafka.1.in", "minikafka.bash", "minikafka.zsh"}) {
            const std::string text = replaced(readFile(fixture("../../resources/packaging") / file), "\\-", "-");
            for (const auto& match : QRegularExpression("(?|(--[a-z-]+)|  minikafka ([a-z]+))").globalMatch(help))
                VERIFY_CONTAINS(text, match.captured(1).toStdString());
        }
        const Scratch folder;
        const QString complete = "mk run - <<< 'create orders' > /dev/null; . '%1'; COMP_WORDS=(minikafka --data data "
                                 "export o); COMP_CWORD=4; _minikafka; echo $COMPREPLY";
        COMPARE_TEXT(shell(folder, complete.arg(qt(fixture("../../resources/packaging/minikafka.bash")))).out,
                     "orders\n");
    }
};

MINIKAFKA_SUITE(ImportTest)
#include "import_test.moc"

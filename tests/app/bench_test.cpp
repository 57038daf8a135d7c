#include "core/base/text/text.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/programs.h"
#include "tests/support/raw_client.h"

#include <csignal>

class BenchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void printsATableOfAllFiveWithNoDisplay()
    {
        const Scratch folder;
        const Finished bench = runProgram(
            binary(), {"bench", "--data", qt(folder / "data"), "--csv", qt(folder / "out.csv")}, withoutDisplay());
        COMPARE_TEXT(bench.errors, "");
        QCOMPARE(bench.status, 0);
        for (const char* part : {"1. Append", "2. Batch", "3. Page cache", "4. One number", "5. Index",
                                 "One batch, zstd", "2.3 KiB  20 writes", "Find 50 offsets in 1,000,000 records"})
            VERIFY_CONTAINS(bench.out, part);
        QCOMPARE(splitAt(folder.read("out.csv"), '\n').size(), 1U + 6 + 12 + 4 + 6 + 14 + 1);
        QVERIFY(!folder.has("data"));
    }

    void aSignalLeavesNothingBehind()
    {
#ifdef Q_OS_WIN
        NEEDS_UNIX("signals");
#else
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            const Scratch folder;
            QProcess bench;
            bench.start("env", {"--default-signal", binary(), "bench", "--data", qt(folder.path())});
            QVERIFY(eventually([&] { return folder.has("@cluster/lab/scratch"); }));
            ::kill(static_cast<pid_t>(bench.processId()), signal);
            QVERIFY(bench.waitForFinished());
            QCOMPARE(bench.exitCode(), 1);
            VERIFY_CONTAINS(bench.readAllStandardError().toStdString(), "Cancelled");
            QVERIFY(std::filesystem::is_empty(folder.path()));
        }
#endif
    }

    void whatCannotWorkIsRefusedBeforeItMeasures()
    {
        const Scratch folder;
        folder.write("file", "");
        const Finished noFolder
            = runProgram(binary(), {"bench", "--data", qt(folder.path()), "--csv", qt(folder / "no/x.csv")});
        QCOMPARE(noFolder.status, 1);
        COMPARE_TEXT(noFolder.out, "");
        VERIFY_CONTAINS(noFolder.errors, "There is no folder");
        QStringList overFile{"bench", "batch", "--data", qt(folder.path()), "--csv", qt(folder / "file")};
        VERIFY_CONTAINS(runProgram(binary(), overFile).errors, "exists already. To write over it, add --replace.");
        COMPARE_TEXT(folder.read("file"), "");
        QCOMPARE(runProgram(binary(), overFile << "--replace").status, 0);
        VERIFY_CONTAINS(folder.read("file"), "batch");
        VERIFY_CONTAINS(runProgram(binary(), {"bench", "--data", qt(folder / "file")}).errors,
                        "The lab needs a scratch folder");
    }
};

MINIKAFKA_SUITE(BenchTest)
#include "bench_test.moc"

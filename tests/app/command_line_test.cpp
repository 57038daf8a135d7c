#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/programs.h"

class CommandLineTest : public QObject {
    Q_OBJECT

private:
    static Finished runWithoutDisplay(const QStringList& arguments)
    {
        return runProgram(binary(), arguments, withoutDisplay());
    }

private Q_SLOTS:
    void helpAndVersionNeedNoDisplay()
    {
        VERIFY_CONTAINS(runWithoutDisplay({"--help"}).out, "minikafka serve [OPTIONS]");
        const Finished version = runWithoutDisplay({"--version"});
        QCOMPARE(version.status, 0);
        QVERIFY(version.out.starts_with("minikafka "));
    }

    void theWindowSaysWhatToDoWithoutADisplay()
    {
        NEEDS_UNIX("a system that can lack a display");
        const Finished finished = runWithoutDisplay({});
        QCOMPARE(finished.status, 1);
        VERIFY_CONTAINS(finished.errors, "There is no display");
        VERIFY_CONTAINS(finished.errors, "minikafka serve");
    }

    void dumpTakesAPathOrATopicsName()
    {
        const QString data = QString::fromStdString(fixture("segments-1").string());
        const Finished byPath = runWithoutDisplay({"dump", data + "/prices/"});
        QCOMPARE(byPath.status, 0);
        VERIFY_CONTAINS(byPath.out, "Topic prices: segments");
        QCOMPARE(runWithoutDisplay({"dump", "prices", "--data", data}).out, byPath.out);
        QCOMPARE(runWithoutDisplay({"dump", data + "/nothing"}).status, 1);
        QCOMPARE(runWithoutDisplay({"dump"}).status, 2);
    }

    void dumpNamesEachPartitionAndMissesNone()
    {
        Scratch folder;
        std::filesystem::copy(fixture("partitions-1"), folder.path(), std::filesystem::copy_options::recursive);
        std::filesystem::remove_all(folder / "orders/broker-1/orders-1");
        const Finished dumped = runWithoutDisplay({"dump", qt(folder / "orders")});
        VERIFY_CONTAINS(dumped.out, "Partition 2, in orders-2");
        VERIFY_CONTAINS(dumped.out, "The folder of partition 1 is missing.");
        QCOMPARE(dumped.status, 1);
    }

    void wrongUsageIsNamed()
    {
        const std::vector<std::pair<QStringList, std::string>> mistakes{
            {{"sevre"}, "Did you mean 'serve'?"},
            {{"serve", "folder"}, "--data"},
            {{"--http-port", "70000"}, "0 to 65535"},
            {{"--fsync", "often"}, "'always'"},
            {{"serve", "--no-http"}, "cannot go"},
            {{"--colour"}, "colour"},
            {{"run"}, "one file"},
            {{"chek"}, "Did you mean 'check'?"},
            {{"--answers", "a"}, "goes with check"},
            {{"serve", "--lesson", "1"}, "in the window"},
            {{"bench", "cahce"}, "Did you mean \"cache\"?"},
            {{"bench", "6"}, "append, batch, cache, ack or index"},
            {{"serve", "--csv", "a.csv"}, "goes with bench"},
            {{"bench", "--csv", "."}, "is a folder"},
            {{"bench", "--csv", "index"}, "bench index --csv index.csv"},
            {{"bench", "--csv", "."}, "name of a file"},
            {{"serve", "--data"}, "data"}};
        for (const auto& [arguments, cause] : mistakes) {
            const Finished finished = runWithoutDisplay(arguments);
            QCOMPARE(finished.status, 2);
            VERIFY_CONTAINS(finished.errors, cause);
        }
    }
};

MINIKAFKA_SUITE(CommandLineTest)
#include "command_line_test.moc"

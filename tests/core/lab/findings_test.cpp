#include "core/base/text/text.h"
#include "core/teaching/lab/figures.h"
#include "core/teaching/lab/report.h"
#include "tests/kafka/support/suite.h"

using namespace minikafka::lab;

namespace {

/// Three equal rounds, in which each way took the given time, or else 1 ms.
Outcome madeUp(Experiment experiment, const std::map<std::size_t, double>& seconds)
{
    Outcome made = Outcome::blank(experiment);
    made.disk = {"ext4", "/dev/sda1", {}};
    for (std::size_t way = 0; way < made.measurements.size(); ++way) {
        Measurement& it = made.measurements[way];
        const DiskCalls calls{.writes = 2, .bytesWritten = 1'024, .bytesRead = 2'048};
        it.trials.assign(3, {seconds.contains(way) ? seconds.at(way) : 1e-3, it.way.steps, calls, 2'048,
                             it.way.isKafka ? 1.0 : 0.0});
    }
    return made;
}

std::string warnings(const Outcome& made)
{
    std::string text;
    for (const Remark& remark : remarksOn(made))
        text += remark.isWarning ? remark.text + "\n" : "";
    return text;
}

} // namespace

/// What is said of a result, on results that are made up to be those of other machines.
class FindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void figuresKeepTwoOrThreeDigits()
    {
        COMPARE_TEXT(secondsText(0.000'003'184), "3.18 µs");
        COMPARE_TEXT(secondsText(0.000'999'7), "1 ms");
        COMPARE_TEXT(secondsText(12.34), "12.3 s");
        COMPARE_TEXT(rangeText({0.000'65, 0.000'8, 0.001'18}), "650 to 1,180 µs");
        COMPARE_TEXT(timesText(1'949), "1,900×");
        COMPARE_TEXT(timesText(0.043'2), "0.043×");
        COMPARE_TEXT(comparison(0.5), "2× quicker than");
        COMPARE_TEXT(comparison(1.2), "about as quick as");
    }

    void theSpreadHidesNoTrial()
    {
        Outcome made = madeUp(Experiment::Append, {{2, 0.1}});
        made.measurements[2].trials[1].seconds = 3;
        made.guess = 10;
        COMPARE_TEXT(headlineOf(made),
                     "Inserting took 100× as long as appending (100× to 3,000×). You guessed 10×: too low.");
        VERIFY_CONTAINS(tableOf(made), "100 ms  100 to 3,000 ms");
        VERIFY_CONTAINS(warnings(made), "The rounds differ widely");
        QVERIFY(isCloseGuess(100, 310) && isCloseGuess(100, 32) && !isCloseGuess(100, 320));
    }

    void aResultAsExpectedCarriesNoWarning()
    {
        COMPARE_TEXT(warnings(madeUp(Experiment::Append, {{1, 0.002}, {2, 1}, {4, 0.5}})), "");
        COMPARE_TEXT(warnings(madeUp(Experiment::Batch, {{0, 0.02}, {6, 8}})), "");
        COMPARE_TEXT(warnings(madeUp(Experiment::Cache, {{1, 0.3}})), "");
        COMPARE_TEXT(warnings(madeUp(Experiment::Ack, {{0, 0.1}, {1, 0.1}, {2, 0.002}})), "");
        COMPARE_TEXT(warnings(madeUp(Experiment::Index, {{0, 0.002}, {12, 2}})), "");
    }

    void aSurpriseIsShownAsItIsAndExplained()
    {
        const Outcome freeSync = madeUp(Experiment::Batch, {{6, 0.000'5}});
        VERIFY_CONTAINS(headlineOf(freeSync), "took 0.5× as long as one batch");
        VERIFY_CONTAINS(warnings(freeSync), "syncs are all but free here. Most likely this is a virtual disk");
        VERIFY_CONTAINS(warnings(madeUp(Experiment::Append, {{1, 0.000'5}})), "Updating in place was 2× quicker");
        VERIFY_CONTAINS(warnings(madeUp(Experiment::Append, {})), "hardly minds scattered writes");
        VERIFY_CONTAINS(warnings(madeUp(Experiment::Cache, {{1, 0.002}})), "The gap is small");
        VERIFY_CONTAINS(warnings(madeUp(Experiment::Ack, {{1, 0.005}})), "after every record was 5× slower");
        VERIFY_CONTAINS(warnings(madeUp(Experiment::Index, {{13, 0.003}})), "The index slowed too");

        Outcome inMemory = freeSync;
        inMemory.disk.fileSystem = "tmpfs";
        VERIFY_CONTAINS(warnings(inMemory), "This folder is in memory");
    }

    void anEvictionIsBelievedOnlyOnEvidence()
    {
        Outcome made = madeUp(Experiment::Cache, {{1, 0.3}});
        VERIFY_CONTAINS(summaryOf(made), "The eviction worked: 0% of the file was left");
        made.measurements[0].trials[2].cachedShare = 0.4;
        VERIFY_CONTAINS(warnings(made), "Memory is short: as little as 40%");
        made.measurements[1].trials[0].bytesFromDisk = 0;
        VERIFY_CONTAINS(warnings(made), "no read from a disk was counted");
        made.measurements[3].trials[2].cachedShare = 0.3;
        VERIFY_CONTAINS(warnings(made), "The eviction did not work: up to 30%");
        made.measurements[3].trials[1].cachedShare.reset();
        VERIFY_CONTAINS(warnings(made), "will not say whether the eviction worked");
    }

    void theCsvHasARowForEachWay()
    {
        Outcome made = madeUp(Experiment::Ack, {{0, 0.25}});
        made.guess = 100;
        made.disk.fileSystem = "=cmd";
        const auto lines = splitAt(csvOf(std::array{made}), '\n');
        QCOMPARE(lines.size(), 8U);
        VERIFY_CONTAINS(lines[0], "rounds,median_us,fastest_us,slowest_us,steps,steps_done,writes,reads,syncs");
        VERIFY_CONTAINS(lines[1], "ack,\"Acknowledge 10,000 records\",Mark each message,rival,,3,250000,250000,250000,"
                                  "10000,10000,2,0,0,0,1024,2048,2048,0,100,'=cmd on /dev/sda1,\"Marking each");
    }
};

MINIKAFKA_SUITE(FindingsTest)
#include "findings_test.moc"

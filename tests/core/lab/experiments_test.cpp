#include "core/base/text/text.h"
#include "core/teaching/lab/measure.h"
#include "core/teaching/lab/report.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

#include <QFile>
#include <QScopeGuard>

#include <csignal>
#ifndef Q_OS_WIN
#include <sys/resource.h>
#endif

using namespace minikafka::lab;

namespace {

/// One round after the warm-up, and no limit on time, so that a slow machine counts the same.
Conditions unhurried()
{
    Conditions conditions;
    conditions.rounds = 1;
    conditions.now = [] { return Seconds(0); };
    return conditions;
}

std::int64_t bytesIn(const Path& folder)
{
    std::int64_t bytes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        bytes += entry.is_regular_file() ? static_cast<std::int64_t>(entry.file_size()) : 0;
    return bytes;
}

/// The kernel's own count for this thread. Reading it takes calls too, but no writes.
std::optional<DiskCalls> kernelsCount()
{
    QFile file("/proc/thread-self/io");
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return std::nullopt;
    const auto words = file.read(1'000).simplified().split(' ');
    const auto field = [&](const char* name) { return words.value(words.indexOf(name) + 1).toLongLong(); };
    return DiskCalls{field("syscw:"), field("syscr:"), 0, 0, field("wchar:"), field("rchar:")};
}

} // namespace

/// The experiments on the real disk. What is asserted is counted, and never timed.
class ExperimentsTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<Scratch> m_folder;
    Outcome m_outcome;

    void run(Experiment experiment, Conditions conditions = unhurried())
    {
        std::int64_t peakBytes = 0;
        conditions.progressed = [&](const Outcome&) { peakBytes = std::max(peakBytes, bytesIn(m_folder->path())); };
        const auto measured = measure(experiment, *m_folder / "data", conditions);
        VERIFY_OK(measured);
        m_outcome = *measured;
        QVERIFY(peakBytes > 0 && peakBytes <= planOf(experiment).neededBytes);
    }
    [[nodiscard]] const Trial& trial(std::size_t way) const { return m_outcome.measurements.at(way).counted(); }
    [[nodiscard]] const DiskCalls& calls(std::size_t way) const { return trial(way).calls; }

private Q_SLOTS:
    void init() { m_folder = std::make_unique<Scratch>(); }
    /// However a test's experiment ended.
    void cleanup() { QVERIFY(std::filesystem::is_empty(m_folder->path())); }

    void ourCountIsTheKernels()
    {
        NEEDS_UNIX("the kernel's own count of calls");
#ifdef __SANITIZE_ADDRESS__
        QSKIP("The sanitizer makes writes of its own, to test addresses, and the kernel counts those too.");
#endif
        const Scratch scratch;
        const Conditions conditions;
        Workbench bench(scratch.path(), {}, conditions);
        DiskFileSystem& disk = bench.disk();
        const auto batches = readyBatches(100, 10);
        const auto before = kernelsCount();
        const auto idle = kernelsCount();
        if (!before || !idle)
            QSKIP("This system does not count a thread's calls.");
        const auto log = bench.newLog("log", *batches, 3);
        VERIFY_OK(fetchBatch(**log, 2'500));
        VERIFY_OK((*bench.openFile("raw"))->write({7}, "abc"));
        const DiskCalls kernel = kernelsCount().value_or(DiskCalls{}).since(*idle);
        QCOMPARE(disk.calls().writes, kernel.writes);
        QCOMPARE(disk.calls().bytesWritten, kernel.bytesWritten);
        QCOMPARE(disk.calls().reads, kernel.reads - idle->since(*before).reads);
    }

    void appendingWritesItsRecordsAndInsertingHalfTheFile()
    {
        run(Experiment::Append);
        constexpr std::int64_t indexEntries = 6; // One after each 4 KiB.
        QCOMPARE(calls(0).writes, 100 + indexEntries);
        QCOMPARE(calls(0).bytesWritten, 25'600 + (8 * indexEntries));
        QCOMPARE(calls(0).bytesRead, 0);
        QVERIFY(calls(1) == (DiskCalls{.writes = 100, .bytesWritten = 25'600}));
        // By this trial, 300 records have joined the 32,768.
        std::int64_t moved = 0;
        for (std::int64_t count = 33'068; count < 33'168; ++count)
            moved += (count - (count / 2)) * 256;
        QCOMPARE(calls(2).bytesRead, moved);
        QCOMPARE(calls(2).bytesWritten, moved + 25'600);
        for (std::size_t way = 0; way < 6; ++way)
            QCOMPARE(calls(way).syncs, way < 3 ? 0 : 1);
    }

    void aBatchIsOneWriteAndOneSync()
    {
        run(Experiment::Batch);
        QVERIFY(calls(0) == (DiskCalls{.writes = 1'000, .bytesWritten = 1'000'000}));
        QVERIFY(calls(6) == (DiskCalls{.writes = 1'000, .syncs = 1'000, .bytesWritten = 1'000'000}));
        // A header, nine bytes around each value and one more from the 65th on, and an index entry.
        QCOMPARE(calls(1).bytesWritten, 61 + (1'000 * 1'009) + (1'000 - 64) + 8);
        for (std::size_t way = 1; way < 6; ++way) {
            QCOMPARE(calls(way).writes, 2);
            QCOMPARE(calls(way).syncs, 0);
            QCOMPARE(calls(way + 6).writes, 2);
            QCOMPARE(calls(way + 6).syncs, 1);
            QCOMPARE(calls(way + 6).bytesWritten, calls(way).bytesWritten);
            QVERIFY(way == 1 || calls(way).bytesWritten < 400'000);
        }
    }

    void cachedAndEvictedReadsMakeTheSameCalls()
    {
        NEEDS_UNIX("a view of the page cache");
        run(Experiment::Cache);
        QVERIFY(calls(0) == calls(1) && calls(2) == calls(3));
        QCOMPARE(calls(0).bytesRead >> 20, 30);
        QCOMPARE(calls(2).reads, 800);
        QCOMPARE(calls(0).bytesWritten + calls(2).bytesWritten, 0);
        // Whether it can evict depends on the machine. The report must follow what was seen.
        const double left = std::max(trial(1).cachedShare.value_or(1), trial(3).cachedShare.value_or(1));
        QCOMPARE(contains(summaryOf(m_outcome), "The eviction did not work"), left > 0.01);
    }

    void anEvictionThatFailsIsNoticed()
    {
        NEEDS_UNIX("a view of the page cache");
        Conditions conditions = unhurried();
        conditions.evict = [](RawFile&) {};
        run(Experiment::Cache, conditions);
        VERIFY_CONTAINS(summaryOf(m_outcome), "The eviction did not work: up to 100% of the file stayed in memory");
    }

    void aCommitCostsTheSameHoweverMuchItCovers()
    {
        run(Experiment::Ack);
        QVERIFY(calls(0) == (DiskCalls{.writes = 10'000, .bytesWritten = 10'000}));
        QVERIFY(calls(2) == (DiskCalls{.writes = 20, .bytesWritten = 10'000}));
        QVERIFY(calls(4) == (DiskCalls{.writes = 1, .bytesWritten = 10'000}));
        QVERIFY(calls(5) == (DiskCalls{.writes = 1, .others = 1, .bytesWritten = 118}));
        QVERIFY(calls(3) == (DiskCalls{.writes = 20, .others = 20, .bytesWritten = 2'360}));
        QCOMPARE(calls(1).bytesWritten, 1'180'000 + ((calls(1).writes - 10'000) * 8) + 8);
        QCOMPARE(calls(1).syncs, 0);
    }

    void aScanReadsHalfTheLogAndTheIndexAFewKilobytes()
    {
        run(Experiment::Index);
        const auto bytesInThousand = std::ssize(*readyBatches(100, 10));
        for (std::size_t scan = 0; scan < m_outcome.measurements.size(); scan += 2) {
            const std::int64_t half = m_outcome.measurements[scan].way.logRecords / 1'000 * bytesInThousand / 2;
            QVERIFY(std::abs((calls(scan).bytesRead / 50) - half) <= 65'536);
            QCOMPARE(calls(scan + 1).reads, 100);
            QVERIFY(calls(scan + 1).bytesRead / 50 < 6'000);
        }
        QCOMPARE(m_outcome.measurements.back().way.logRecords, 1'000'000);
    }

    void theWholePictureIsOneWriteOneReadAndOneSmallRecord()
    {
        Rig rig;
        rig.type("create s format=segments; fill s 500000; commit s g 500000; configure-producer s linger.ms=60000");
        rig.clock.advance(1'000);
        rig.disk.writes = 0;
        COMPARE_TEXT(rig.type("produce s count=10000 stream=sensors sample=500000; lingering s"), "10000");
        QCOMPARE(rig.disk.writes, 0);
        COMPARE_TEXT(rig.type("flush s; batches s"), "51");
        QCOMPARE(rig.disk.writes, 3); // The log, and an entry in each index.
        rig.disk.bytesRead = 0;
        COMPARE_TEXT(rig.type("consume s g 10000; position s g"), "510000");
        QVERIFY(rig.disk.bytesRead < 400'000);
        COMPARE_TEXT(rig.type("commit s g; committed s g"), "510000");
        QCOMPARE(rig.disk.writes, 4);
    }

    void onASlowDiskTrialsAndRoundsAreCutShortAndItSaysSo()
    {
        Conditions conditions;
        conditions.now = [time = Seconds(0)]() mutable { return time += Seconds(0.25); };
        run(Experiment::Batch, conditions);
        QCOMPARE(m_outcome.measurements[6].trials.size(), 1U);
        QCOMPARE(trial(6).stepsDone, 40);
        QCOMPARE(calls(6).syncs, 40);
        QCOMPARE(m_outcome.measurements[6].seconds().median, 1.5 * 1'000 / 40);
        VERIFY_CONTAINS(summaryOf(m_outcome), "was stopped after 40 of 1,000 steps");
        VERIFY_CONTAINS(summaryOf(m_outcome), "time for only 1 round");
        VERIFY_CONTAINS(tableOf(m_outcome), "≈37.5 s");
    }

    void eachCanBeCancelledEarlyOrLate()
    {
        for (const Experiment experiment : allExperiments) {
            for (const bool isLate : {false, true}) {
                bool isCancelled = !isLate;
                Conditions conditions = unhurried();
                conditions.isCancelled = [&] { return isCancelled; };
                conditions.progressed = [&](const Outcome&) { isCancelled = true; };
                VERIFY_CONTAINS(outcome(measure(experiment, *m_folder / "a/b", conditions)), "was cancelled");
                cleanup();
            }
        }
    }

    void withTooLittleRoomNothingStarts()
    {
        Conditions conditions = unhurried();
        conditions.examineDisk = [](const Path&) { return DiskInfo{"ext4", "sda", std::int64_t(50) << 20}; };
        conditions.progressed = [](const Outcome&) { QFAIL("It started."); };
        const auto refused = measure(Experiment::Batch, m_folder->path(), conditions);
        QCOMPARE(codeOf(refused), ErrorCode::DiskFull);
        VERIFY_CONTAINS(outcome(refused), "This needs 96 MiB");
        VERIFY_CONTAINS(outcome(refused), "has 50 MiB free");
        VERIFY_OK(checkRoom(std::array{Experiment::Ack}, m_folder->path(), conditions));
        QVERIFY(!checkRoom(allExperiments, m_folder->path(), conditions));
        QVERIFY(examineDisk(*m_folder / "not/yet/there").freeBytes > 0);
    }

    void aDiskThatFillsMeanwhileIsAnError()
    {
#ifdef Q_OS_WIN
        NEEDS_UNIX("a limit on file size");
#else
        rlimit before{};
        ::getrlimit(RLIMIT_FSIZE, &before);
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        const auto restore = qScopeGuard([&] {
            ::setrlimit(RLIMIT_FSIZE, &before);
            std::ignore = std::signal(SIGXFSZ, handler);
        });
        const rlimit small{500'000, before.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &small);
        for (const Experiment experiment : allExperiments)
            QCOMPARE(codeOf(measure(experiment, m_folder->path(), unhurried())), ErrorCode::DiskFull);
#endif
    }

    void aFolderInUseIsLeftAloneAndALeftoverIsNot()
    {
        NEEDS_UNIX("links or TMPDIR");
        const Scratch data;
        data.write("@cluster/format.json", "{}");
        auto held = LabFolder::open(data.path());
        data.write("@cluster/lab/scratch/log", "in use");
        VERIFY_CONTAINS(outcome(measure(Experiment::Ack, data.path())), "Another Mini Kafka is measuring");
        COMPARE_TEXT(data.read("@cluster/lab/scratch/log"), "in use");
        held->reset();

        data.write("@cluster/lab/scratch/log", "left by kill -9");
        LabFolder::removeLeftover(data.path());
        QVERIFY(!data.has("@cluster/lab") && data.has("@cluster/format.json"));

        data.write("elsewhere/scratch/thesis", "precious");
        std::filesystem::create_directory_symlink(data / "elsewhere", data / "@cluster/lab");
        VERIFY_CONTAINS(outcome(measure(Experiment::Ack, data.path())), "is a link");
        COMPARE_TEXT(data.read("elsewhere/scratch/thesis"), "precious");
    }
};

MINIKAFKA_SUITE(ExperimentsTest)
#include "experiments_test.moc"

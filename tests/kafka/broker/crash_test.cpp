#include "core/base/text/text.h"
#include "tests/kafka/support/storage_workload.h"
#include "tests/kafka/support/suite.h"

namespace {

using Loss = MemoryDisk::Loss;

#ifdef __SANITIZE_ADDRESS__
constexpr int stride = 29; // Everything takes twenty times as long.
#else
constexpr int stride = 1;
#endif

template <class Kind>
std::size_t kindOf()
{
    return Event::What(Kind{}).index();
}

std::string at(int operation, std::string_view how, const std::string& fault)
{
    return fault.empty() ? fault : concat("At operation ", operation, ", ", how, ": ", fault);
}

} // namespace

/// SQLite's loop: stop the disk at its first operation, then at its second, and so on. docs/segments.md has the counts
/// that these print.
class CrashTest : public QObject {
    Q_OBJECT

private:
    static void addDurabilities()
    {
        QTest::addColumn<bool>("isSynced");
        QTest::newRow("written") << false;
        QTest::newRow("synced") << true;
    }
    static Durability durability()
    {
        QFETCH(bool, isSynced);
        return isSynced ? Durability::Synced : Durability::Written;
    }
    static int operationsInAll()
    {
        MemoryDisk disk;
        StorageWorkload(durability()).run(disk);
        return disk.operations;
    }

private Q_SLOTS:
    void theWorkloadDoesAllThatItClaims_data() { addDurabilities(); }
    void theWorkloadDoesAllThatItClaims()
    {
        MemoryDisk disk;
        StorageWorkload workload(durability());
        COMPARE_TEXT(workload.run(disk), "");
        QCOMPARE(workload.refusals, 0);
        QCOMPARE(workload.events[kindOf<event::Compacted>()], 3);
        QCOMPARE(workload.events[kindOf<event::Expired>()], 2);
        QCOMPARE(workload.events[kindOf<event::Converted>()], 1);
        QCOMPARE(workload.events[kindOf<event::Problem>()], 0);
        COMPARE_TEXT(workload.check(*disk.after(Loss::Everything), durability() == Durability::Synced), "");
        qInfo("%d operations, of which %d syncs", disk.operations, disk.syncs);
    }

    void theCheckNoticesALoss()
    {
        MemoryDisk disk;
        StorageWorkload workload(Durability::Written);
        workload.run(disk);
        disk.bytesOf("/old/broker-1/old-0/00000000000000000000.log").clear();
        COMPARE_TEXT(workload.check(disk, true), "old is not a prefix of what was appended.");
    }

    void aCrashAtAnyOperationLeavesAPrefix_data() { addDurabilities(); }
    void aCrashAtAnyOperationLeavesAPrefix()
    {
        const bool isSynced = durability() == Durability::Synced;
        int restarts = 0;
        for (int operation = 0, last = operationsInAll(); operation < last; operation += stride) {
            MemoryDisk disk;
            disk.diesAt = operation;
            StorageWorkload workload(durability());
            COMPARE_TEXT(at(operation, "before", workload.run(disk)), "");
            COMPARE_TEXT(at(operation, "killed", workload.check(*disk.after(Loss::Nothing), true)), "");
            COMPARE_TEXT(at(operation, "all lost", workload.check(*disk.after(Loss::Everything), isSynced)), "");
            restarts += 2;
            for (unsigned seed = 0; seed < 6; ++seed, ++restarts) {
                const auto restarted = disk.after(Loss::Random, (1000 * seed) + unsigned(operation));
                COMPARE_TEXT(at(operation, concat("seed ", seed), workload.check(*restarted, isSynced)), "");
            }
        }
        qInfo("%d restarts", restarts);
    }

    void soDoesAnotherDuringRecovery_data() { addDurabilities(); }
    void soDoesAnotherDuringRecovery()
    {
        const int step = qEnvironmentVariableIsSet("MINIKAFKA_EVERY_CRASH") ? stride : 7 * stride;
        int restarts = 0;
        for (int operation = step / 2, last = operationsInAll(); operation < last; operation += step) {
            MemoryDisk disk;
            disk.diesAt = operation;
            StorageWorkload workload(durability());
            workload.run(disk);
            const auto damaged = disk.after(operation % 4 == 0 ? Loss::Nothing : Loss::Random, unsigned(operation));
            const auto rehearsal = damaged->after(Loss::Nothing);
            workload.recover(*rehearsal);
            for (int second = 0; second < rehearsal->operations; ++second, ++restarts) {
                const auto again = damaged->after(Loss::Nothing);
                again->diesAt = second;
                workload.recover(*again);
                const auto restarted = again->after(Loss::Random, unsigned(restarts));
                COMPARE_TEXT(at(operation, concat("and then ", second),
                                workload.check(*restarted, durability() == Durability::Synced)),
                             "");
            }
        }
        QVERIFY(restarts > 0);
        qInfo("%d restarts", restarts);
    }

    void anyOneOperationMayFail_data() { addDurabilities(); }
    void anyOneOperationMayFail()
    {
        int refusals = 0;
        for (int operation = 0, last = operationsInAll(); operation < last; operation += stride) {
            MemoryDisk disk;
            disk.failsAt = operation;
            StorageWorkload workload(durability());
            COMPARE_TEXT(at(operation, "while open", workload.run(disk)), "");
            COMPARE_TEXT(at(operation, "restarted", workload.check(*disk.after(Loss::Nothing), true)), "");
            COMPARE_TEXT(
                at(operation, "after a power cut",
                   workload.check(*disk.after(Loss::Random, unsigned(operation)), durability() == Durability::Synced)),
                "");
            refusals += workload.refusals > 0 ? 1 : 0;
        }
        QVERIFY(refusals > 0);
        qInfo("%d of the failures led to a refusal", refusals);
    }
};

MINIKAFKA_SUITE(CrashTest)
#include "crash_test.moc"

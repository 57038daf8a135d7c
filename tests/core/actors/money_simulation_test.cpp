#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/money_simulation.h"

/// MINIKAFKA_SEEDS asks for more runs. docs/transactions.md has the counts that these print.
class MoneySimulationTest : public QObject {
    Q_OBJECT

    static unsigned seedCount()
    {
#ifdef __SANITIZE_ADDRESS__
        constexpr int usual = 12;
#else
        constexpr int usual = 100;
#endif
        return static_cast<unsigned>(std::max(qEnvironmentVariableIntValue("MINIKAFKA_SEEDS"), usual));
    }

private Q_SLOTS:
    void totalsAreExactWhateverHappens()
    {
        MoneyRun all;
        for (unsigned seed = 0; seed < seedCount(); ++seed) {
            const MoneyRun run = simulateMoney(seed);
            if (!run.violations.empty()) {
                std::fputs(run.story.c_str(), stderr);
                QFAIL(concat("Seed ", seed, ": ", run.violations.front()).c_str());
            }
            for (const auto count : {&MoneyRun::transfers, &MoneyRun::aborts, &MoneyRun::crashes, &MoneyRun::fenced,
                                     &MoneyRun::elections, &MoneyRun::kills})
                all.*count += run.*count;
        }
        qInfo("%d transfers, %d aborts, %d crashes, %d fenced, %d elections, %d kills", all.transfers, all.aborts,
              all.crashes, all.fenced, all.elections, all.kills);
        QVERIFY(std::min({all.transfers, all.aborts, all.crashes, all.fenced, all.elections, all.kills}) > 0);
    }

    void theSameSeedTellsTheSameStory() { COMPARE_TEXT(simulateMoney(3).story, simulateMoney(3).story); }

    void withoutFencingTheCheckerFails()
    {
        int failures = 0;
        int duplicates = 0;
        for (unsigned seed = 0; seed < seedCount(); ++seed) {
            const MoneyRun run = simulateMoney(seed, false);
            failures += run.violations.empty() ? 0 : 1;
            duplicates += !run.violations.empty() && contains(run.violations.front(), "read twice") ? 1 : 0;
        }
        qInfo("%d of %u runs fail, %d of them with a duplicate", failures, seedCount(), duplicates);
        QVERIFY(duplicates > 0);
    }
};

MINIKAFKA_SUITE(MoneySimulationTest)
#include "money_simulation_test.moc"

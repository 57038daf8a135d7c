#include "core/base/text/text.h"
#include "tests/kafka/support/replica_simulation.h"
#include "tests/kafka/support/suite.h"

#include <set>

#ifdef __SANITIZE_ADDRESS__
constexpr int usualRuns = 50;
#else
constexpr int usualRuns = 2'000;
#endif

/// MINIKAFKA_SEED=N replays one run and prints its story. MINIKAFKA_RUNS=N changes how many there are.
class ReplicaSimulationTest : public QObject {
    Q_OBJECT

    static std::set<std::string> promisesBrokenBy(ReplicaScenario scenario)
    {
        std::set<std::string> broken;
        for (unsigned seed = 0; seed < 120; ++seed) {
            for (const std::string& violation : simulateReplicas(seed, scenario).violations)
                broken.insert(violation.substr(0, violation.find(',')));
        }
        return broken;
    }

private Q_SLOTS:
    void acksAllKeepsItsPromisesUnderRandomFaults_data()
    {
        QTest::addColumn<bool>("compacts");
        QTest::addColumn<bool>("reassigns");
        QTest::newRow("cleaning off") << false << false;
        QTest::newRow("compacted") << true << false;
        QTest::newRow("reassigned") << false << true;
        QTest::newRow("compacted and reassigned") << true << true;
    }

    void acksAllKeepsItsPromisesUnderRandomFaults()
    {
        QFETCH(const bool, compacts);
        QFETCH(const bool, reassigns);
        const bool isReplay = qEnvironmentVariableIsSet("MINIKAFKA_SEED");
        const int first = qEnvironmentVariableIntValue("MINIKAFKA_SEED");
        const int runs = isReplay ? 1
                                  : std::max(qEnvironmentVariableIntValue("MINIKAFKA_RUNS"), usualRuns)
                                        / (compacts ? 4 : 1) / (reassigns ? 2 : 1);
        ReplicaRun total;
        for (int seed = first; seed < first + runs; ++seed) {
            const ReplicaRun run
                = simulateReplicas(static_cast<unsigned>(seed), {.compacts = compacts, .reassigns = reassigns});
            if (isReplay)
                qInfo().noquote() << run.story.c_str();
            if (!run.violations.empty())
                QFAIL(concat("MINIKAFKA_SEED=", seed, " breaks \"", run.violations.front(), "\"").c_str());
            for (const auto count : {&ReplicaRun::acknowledged, &ReplicaRun::elections, &ReplicaRun::cuts,
                                     &ReplicaRun::crashes, &ReplicaRun::repeats, &ReplicaRun::moves})
                total.*count += run.*count;
        }
        qInfo(
            "%d runs: %d records acknowledged, %d elections, %d tails cut, %d crashes, %d retries recognised, %d moves",
            runs, total.acknowledged, total.elections, total.cuts, total.crashes, total.repeats, total.moves);
        QVERIFY(isReplay || !reassigns || total.moves > runs);
        // The faults must be harsh enough to matter, and mild enough to let writes through.
        QVERIFY(isReplay
                || std::min({total.acknowledged / 50, total.elections, total.cuts, total.crashes}) > runs / 10);
        QVERIFY(isReplay || compacts || total.repeats > runs / 10);
    }

    void aSeedTellsTheSameStoryAgain()
    {
        COMPARE_TEXT(simulateReplicas(7).story, simulateReplicas(7).story);
        QVERIFY(simulateReplicas(7).story != simulateReplicas(8).story);
    }

    void acksOneLosesRecordsButNoneThatAConsumerSaw()
    {
        QCOMPARE(promisesBrokenBy({.acks = Acks::Leader}), std::set<std::string>{"no acknowledged record is lost"});
    }

    void anUncleanElectionLosesEvenThose()
    {
        QCOMPARE(promisesBrokenBy({.allowsUnclean = true}),
                 (std::set<std::string>{"no acknowledged record is lost", "nothing that a consumer saw changes"}));
    }
};

MINIKAFKA_SUITE(ReplicaSimulationTest)
#include "replica_simulation_test.moc"

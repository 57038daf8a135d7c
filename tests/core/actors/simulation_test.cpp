#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/group_simulation.h"

#include <set>

#ifdef __SANITIZE_ADDRESS__
constexpr int usualRuns = 150;
#else
constexpr int usualRuns = 3'000;
#endif

/// MINIKAFKA_SEED=N replays one run and prints its story. MINIKAFKA_RUNS=N changes how many there are.
class SimulationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGroupKeepsItsPromisesUnderRandomFaults()
    {
        const bool isReplay = qEnvironmentVariableIsSet("MINIKAFKA_SEED");
        const int first = qEnvironmentVariableIntValue("MINIKAFKA_SEED");
        const int runs = isReplay ? 1 : std::max(qEnvironmentVariableIntValue("MINIKAFKA_RUNS"), usualRuns);
        SimulatedRun total;
        for (int seed = first; seed < first + runs; ++seed) {
            const SimulatedRun run = simulateGroup(static_cast<unsigned>(seed));
            if (isReplay)
                qInfo().noquote() << run.story.c_str();
            if (!run.violations.empty())
                QFAIL(concat("MINIKAFKA_SEED=", seed, " breaks \"", run.violations.front(), "\"").c_str());
            for (const auto count : {&SimulatedRun::generations, &SimulatedRun::fencedCommits, &SimulatedRun::repeats,
                                     &SimulatedRun::losses, &SimulatedRun::revocations, &SimulatedRun::conversions,
                                     &SimulatedRun::returns})
                total.*count += run.*count;
        }
        qInfo("%d runs: %d generations, %d fenced commits; %d records repeated and %d lost where that is allowed", runs,
              total.generations, total.fencedCommits, total.repeats, total.losses);
        qInfo("%d revocations, %d changes of protocol, %d static members back", total.revocations, total.conversions,
              total.returns);
        QVERIFY(isReplay || std::min({total.revocations, total.conversions, total.returns}) > runs / 20);
        // The faults must be harsh enough to matter.
        QVERIFY(isReplay || std::min({total.fencedCommits, total.repeats, total.losses}) > runs / 10);
    }

    void aSeedTellsTheSameStoryAgain()
    {
        COMPARE_TEXT(simulateGroup(7).story, simulateGroup(7).story);
        QVERIFY(simulateGroup(7).story != simulateGroup(8).story);
    }

    void withoutFencingTheChecksBite()
    {
        const std::string repeats = "committing before repeats nothing";
        const std::string goesBack = "no commit goes back";
        std::set<std::string> broken;
        for (unsigned seed = 0; seed < 1'000 && !(broken.contains(repeats) && broken.contains(goesBack)); ++seed) {
            for (const std::string& violation : simulateGroup(seed, false).violations)
                broken.insert(violation.substr(0, violation.find(',')));
        }
        QVERIFY(broken.contains(repeats));
        QVERIFY(broken.contains(goesBack));
    }
};

MINIKAFKA_SUITE(SimulationTest)
#include "simulation_test.moc"

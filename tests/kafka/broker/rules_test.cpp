#include "core/kafka/api/controller.h"
#include "core/kafka/log/leader_epochs.h"
#include "core/kafka/log/producer_state_manager.h"
#include "core/kafka/partition/leader.h"
#include "tests/kafka/support/suite.h"

using namespace std::chrono_literals;

/// The parts of replication that have no files and no clock.
class RulesTest : public QObject {
    Q_OBJECT

    static LeaderEpochs epochs(std::initializer_list<LeaderEpochs::Entry> entries)
    {
        LeaderEpochs made;
        for (const auto& [epoch, start] : entries)
            made.begin(epoch, start);
        return made;
    }

private Q_SLOTS:
    void theCheckpointIsKafkasAndOmitsAnEpochWithNoRecord()
    {
        const LeaderEpochs written = epochs({{0, 0}, {1, 7}, {3, 7}, {2, 9}});
        COMPARE_TEXT(written.text(), "0\n2\n0 0\n3 7\n");
        QVERIFY(LeaderEpochs::parse(written.text()) == written);
        for (const char* text : {"", "1\n0\n", "0\n2\n0 0\n", "0\n2\n1 5\n0 9\n", "0\n1\nx y\n"})
            QVERIFY2(!LeaderEpochs::parse(text), text);
    }

    void logsAgreeUpToWhereTheirEpochsDo()
    {
        QCOMPARE(agreedEnd(epochs({{0, 0}}), 9, epochs({{0, 0}}), 4), 4);
        QCOMPARE(agreedEnd(epochs({{0, 0}, {1, 3}}), 9, epochs({{0, 0}}), 5), 3);
        // The follower led an epoch that the leader never heard of.
        QCOMPARE(agreedEnd(epochs({{0, 0}, {2, 5}}), 9, epochs({{0, 0}, {1, 2}}), 4), 2);
        QCOMPARE(agreedEnd(epochs({{1, 0}}), 9, epochs({{0, 0}}), 4), 0);
    }

    void theFirstReplicaInSyncIsElected()
    {
        const Leadership next = controller::withRunning({2, 4, {1, 2, 3}}, {1, 3}, {2, 3, 1}, {});
        QVERIFY((next == Leadership{3, 5, {1, 3}}));
    }

    void whoeverLeavesBelowTheMinimumStaysEligible()
    {
        const Assignment order{1, 2, 3};
        const controller::Rules rules{2};
        Leadership state{1, 0, {1, 2, 3}};
        for (const BrokerSet running : {BrokerSet{1, 2}, BrokerSet{1}, BrokerSet{}, BrokerSet{3}})
            state = controller::withRunning(state, running, order, rules);
        QVERIFY((state == Leadership{{}, 1, {}, {1, 2}}));
        QCOMPARE(controller::withRunning(state, {2, 3}, order, rules).leader, 2);
        QVERIFY((controller::withRunning(state, {3}, order, {2, true}) == Leadership{3, 2, {3}}));
    }

    void theLeaderKnowsALogEndOnlyFromTheNextFetch()
    {
        Leader leader(0, 0, {2, 3}, 0ms);
        leader.noteFetch(2, 0, 0ms);
        QCOMPARE(leader.lowestEnd(), std::nullopt);
        leader.noteFetch(3, 0, 0ms);
        leader.noteAppend(5, 100ms);
        leader.noteFetch(2, 5, 200ms);
        QCOMPARE(leader.lowestEnd(), 0);
        QVERIFY(!leader.lagOf(2, 900ms) && leader.lagOf(3, 900ms) == 800ms);
        leader.forget(3);
        QCOMPARE(leader.lowestEnd(), 5);
    }

    void aFollowerJoinsOnlyWithAllOfTheEarlierEpochs()
    {
        Leader leader(8, 8, {}, 0ms);
        leader.noteFetch(2, 6, 0ms);
        QVERIFY(!leader.mayJoin(2, 5));
        leader.noteFetch(2, 8, 0ms);
        QVERIFY(leader.mayJoin(2, 5));
    }

    void aSequenceNumberTellsARetryFromAGap()
    {
        ProducerStateManager producers;
        producers.note({{7, 0}, 2, 40});
        QCOMPARE(producers.check({7, 2}, 1)->count, 0);
        QCOMPARE(producers.check({7, 0}, 2)->count, 2);
        QCOMPARE(producers.check({7, 0}, 2)->baseOffset, 40);
        QCOMPARE(producers.check({8, 0}, 2)->count, 0);
        QCOMPARE(codeOf(producers.check({7, 3}, 1)), ErrorCode::OutOfOrderSequence);
        producers.note({{7, 2}, 1, 50});
        QCOMPARE(producers.check({7, 1}, 2)->baseOffset, 41);
        QCOMPARE(producers.check({7, 1}, 2)->end, 51);
    }
};

MINIKAFKA_SUITE(RulesTest)
#include "rules_test.moc"

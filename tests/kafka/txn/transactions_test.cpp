#include "tests/kafka/support/suite.h"
#include "tests/kafka/support/transaction_rig.h"

#include <random>

/// The coordinator, the markers and the two isolation levels, on the real broker.
class TransactionsTest : public QObject {
    Q_OBJECT

    static constexpr Isolation uncommitted = Isolation::ReadUncommitted;
    static constexpr Origin byHand = Origin::Window;
    const TopicPartition m_t{"t"};
    const TopicPartition m_u{"u"};

    /// a1 is committed, b1 and b2 are aborted, c1 is open, and d1 is in no transaction.
    TransactionRig::Producer writeOneOfEach(TransactionRig& rig) const
    {
        auto producer = rig.started("p");
        mustSucceed(rig.send(producer, m_t, "a1").then([&] { return rig.commit(producer); }));
        mustSucceed(rig.send(producer, m_t, "b1").then([&] { return rig.send(producer, m_t, "b2"); }));
        mustSucceed(producer->abort(byHand));
        rig.clock.advance(5);
        mustSucceed(rig.send(producer, m_t, "c1").then([&] { return rig.sendPlainly(m_t, "d1"); }));
        return producer;
    }

private Q_SLOTS:
    void eachIsolationLevelGetsItsRecords()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t"));
        const auto producer = writeOneOfEach(rig);
        COMPARE_TEXT(rig.read(m_t), "a1");
        COMPARE_TEXT(rig.read(m_t, uncommitted), "a1 b1 b2 c1 d1");
        QCOMPARE(rig.log(m_t).lastStableOffset(), 5);
        QCOMPARE(rig.log(m_t).highWatermark, 7);

        VERIFY_OK(rig.commit(producer));
        COMPARE_TEXT(rig.read(m_t), "a1 c1 d1");
        QCOMPARE(rig.log(m_t).lastStableOffset(), 8);
        QCOMPARE(rig.log(m_t).markerCount, 3);
        QCOMPARE(rig.log(m_t).recordCount, 5);
    }

    void theIndexHasKafkasBytes()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t"));
        const auto producer = writeOneOfEach(rig);
        const auto entries
            = AbortedTransaction::readAll(rig.disk->bytesOf("/t/broker-1/t-0/00000000000000000000.txnindex"));
        QVERIFY((entries == std::vector<AbortedTransaction>{{producer->identity().producer.id, 2, 4, 5}}));
    }

    void allOfItHoldsThroughARestart_data()
    {
        QTest::addColumn<bool>("isKilled");
        QTest::newRow("stopped") << false;
        QTest::newRow("killed") << true;
    }
    void allOfItHoldsThroughARestart()
    {
        QFETCH(bool, isKilled);
        TransactionRig rig;
        VERIFY_OK(rig.create("t", {{"segment.bytes", "150"}}));
        const TransactionalIdentity identity = writeOneOfEach(rig)->identity();
        QVERIFY(rig.log(m_t).segmentCount > 2);
        isKilled ? rig.kill() : rig.restart();
        COMPARE_TEXT(rig.read(m_t), "a1");
        QCOMPARE(rig.log(m_t).lastStableOffset(), 5);

        VERIFY_OK(rig.broker->transactionProtocol()->endTransaction(byHand, {identity}));
        isKilled ? rig.kill() : rig.restart();
        COMPARE_TEXT(rig.read(m_t), "a1 c1 d1");
    }

    void aNewProducerFencesTheOldOne()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t"));
        const auto old = rig.started("p");
        VERIFY_OK(rig.send(old, m_t, "a1"));
        const auto next = rig.started("p");
        QCOMPARE(next->identity().producer.id, old->identity().producer.id);
        QVERIFY(next->identity().producer.epoch > old->identity().producer.epoch);
        VERIFY_OK(rig.send(next, m_t, "b1"));

        QCOMPARE(codeOf(rig.send(old, m_t, "a2")), ErrorCode::ProducerFenced);
        QCOMPARE(codeOf(rig.commit(old)), ErrorCode::ProducerFenced);
        QCOMPARE(codeOf(old->abort(byHand)), ErrorCode::ProducerFenced);
        QCOMPARE(codeOf(old->init(byHand)), ErrorCode::ProducerFenced);
        VERIFY_OK(rig.commit(next));
        COMPARE_TEXT(rig.read(m_t), "b1");
    }

    void aSlowProducerTimesOutAndMayStartAgain()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t"));
        const auto producer = writeOneOfEach(rig);
        rig.clock.advance(TransactionRig::timeout.count() - 100);
        COMPARE_TEXT(rig.read(m_t), "a1");
        rig.clock.advance(100);
        COMPARE_TEXT(rig.read(m_t), "a1 d1");
        QCOMPARE(codeOf(rig.commit(producer)), ErrorCode::ProducerFenced);

        VERIFY_OK(producer->init(byHand));
        VERIFY_OK(rig.send(producer, m_t, "e1"));
        VERIFY_OK(rig.commit(producer));
        COMPARE_TEXT(rig.read(m_t), "a1 d1 e1");
    }

    void theTimeoutRunsOnAfterARestart()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t"));
        writeOneOfEach(rig);
        rig.clock.advance(15'000);
        rig.kill();
        rig.clock.advance(4'000);
        COMPARE_TEXT(rig.read(m_t), "a1");
        rig.clock.advance(1'000);
        COMPARE_TEXT(rig.read(m_t), "a1 d1");
    }

    void anOffsetCountsOnlyWithItsTransaction_data()
    {
        QTest::addColumn<bool>("isPlain");
        QTest::newRow("segments") << false;
        QTest::newRow("plain") << true;
    }
    void anOffsetCountsOnlyWithItsTransaction()
    {
        QFETCH(bool, isPlain);
        TransactionRig rig;
        VERIFY_OK(isPlain ? answerOf<void>([&](auto reply) { rig.broker->createTopic({}, "u", {}, reply); })
                          : rig.create("u"));
        for (const char* value : {"1", "2", "3"})
            VERIFY_OK(rig.sendPlainly(m_u, value));
        auto producer = rig.started("p");
        VERIFY_OK(rig.sendOffset(producer, m_u, 1));
        QVERIFY(rig.committed(m_u)->isUnstable && !rig.committed(m_u)->committed);
        VERIFY_OK(rig.commit(producer));
        VERIFY_OK(rig.sendOffset(producer, m_u, 2));
        VERIFY_OK(producer->abort(byHand));
        QVERIFY(!rig.committed(m_u)->isUnstable);
        VERIFY_OK(rig.sendOffset(producer, m_u, 3));

        const TransactionalIdentity identity = std::exchange(producer, nullptr)->identity();
        rig.maintain(std::string(offsetsTopicName), Maintenance::Roll);
        rig.maintain(std::string(offsetsTopicName), Maintenance::Compact);
        rig.kill();
        QCOMPARE(rig.committed(m_u)->committed, 1);
        QVERIFY(rig.committed(m_u)->isUnstable);
        VERIFY_OK(rig.broker->transactionProtocol()->endTransaction(byHand, {identity}));
        rig.kill();
        QCOMPARE(rig.committed(m_u)->committed, 3);
    }

    void aPlainTopicIsRefusedWithTheCommandThatConvertsIt()
    {
        TransactionRig rig;
        VERIFY_OK(answerOf<void>([&](auto reply) { rig.broker->createTopic({}, "t", {}, reply); }));
        VERIFY_CONTAINS(outcome(rig.send(rig.started("p"), m_t, "1")), "convert t");
        QCOMPARE(rig.log(m_t).logEndOffset, 0);
    }

    void aCommitAfterAFailedWriteIsRefused()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t"));
        const auto producer = rig.started("p");
        VERIFY_OK(rig.send(producer, m_t, "a1"));
        QVERIFY(!rig.send(producer, m_u, "b1"));
        QVERIFY(!rig.commit(producer));
        COMPARE_TEXT(rig.read(m_t), "");
    }

    void aNewLeaderKnowsWhatIsOpenAndWhatWasAborted()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t", {}, 1, 3));
        const auto producer = writeOneOfEach(rig);
        rig.act(rig.log(m_t).leader.value_or(0), BrokerAct::Stop);
        QCOMPARE(rig.log(m_t).leaderEpoch, 1);
        COMPARE_TEXT(rig.read(m_t), "a1");
        VERIFY_OK(rig.commit(producer));
        COMPARE_TEXT(rig.read(m_t), "a1 c1 d1");
    }

    void aMarkerThatOnlyTheOldLeaderHadIsWrittenAgain()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t", {}, 1, 3));
        const auto producer = writeOneOfEach(rig);
        const int leader = rig.log(m_t).leader.value_or(0);
        for (const int id : {1, 2, 3})
            rig.act(id, id == leader ? BrokerAct::Resume : BrokerAct::Pause);
        VERIFY_OK(rig.commit(producer));
        COMPARE_TEXT(rig.read(m_t), "a1");
        QCOMPARE(codeOf(rig.send(producer, m_t, "e1")), ErrorCode::TransactionEnding);

        rig.act(leader, BrokerAct::Stop);
        for (const int id : {1, 2, 3})
            rig.act(id, BrokerAct::Resume);
        rig.clock.advance(2'000);
        rig.act(leader, BrokerAct::Start);
        rig.clock.advance(2'000);
        COMPARE_TEXT(rig.read(m_t), "a1 c1 d1");
        QVERIFY(rig.broker->transactionProtocol()->unfinishedTransactions().empty());
    }

    void anUncleanElectionThatLosesAMarkerDoesNotBlockForEver()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t", {{"unclean.leader.election.enable", "true"}}, 1, 2));
        const auto producer = writeOneOfEach(rig);
        const int leader = rig.log(m_t).leader.value_or(0);
        rig.act(3 - leader, BrokerAct::Stop);
        VERIFY_OK(rig.commit(producer));
        rig.act(leader, BrokerAct::Stop);
        rig.act(3 - leader, BrokerAct::Start);
        rig.clock.advance(2'000);
        QCOMPARE(rig.log(m_t).lastStableOffset(), rig.log(m_t).highWatermark);
        VERIFY_CONTAINS(rig.read(m_t), "d1");
    }

    void compactionKeepsTheLastCommittedValue()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t", {{"cleanup.policy", "compact"}, {"delete.retention.ms", "0"}}));
        auto producer = rig.started("p");
        VERIFY_OK(rig.send(producer, m_t, "a1").then([&] { return rig.commit(producer); }));
        VERIFY_OK(rig.send(producer, m_t, "a2").then([&] { return rig.commit(producer); }));
        VERIFY_OK(rig.send(producer, m_t, "a3").then([&] { return producer->abort(byHand); }));
        rig.maintain("t", Maintenance::Roll); // A segment that holds an open transaction is not compacted.
        VERIFY_OK(rig.send(producer, m_t, "a4"));
        producer.reset();
        for (int pass = 0; pass < 3; ++pass) {
            rig.maintain("t", Maintenance::Roll);
            rig.maintain("t", Maintenance::Compact);
            COMPARE_TEXT(rig.read(m_t), "a2");
            COMPARE_TEXT(rig.read(m_t, uncommitted), "a2 a4");
            rig.kill();
        }
        QCOMPARE(rig.log(m_t).markerCount, 1);
        QCOMPARE(rig.log(m_t).lastStableOffset(), 6);
    }

    void retentionMayCutATransactionInTwo()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t", {{"retention.ms", "1000"}}));
        auto producer = rig.started("p");
        VERIFY_OK(rig.send(producer, m_t, "a1"));
        rig.maintain("t", Maintenance::Roll);
        rig.clock.advance(900);
        VERIFY_OK(rig.send(producer, m_t, "a2").then([&] { return rig.sendPlainly(m_t, "b1"); }));
        rig.clock.advance(200);
        rig.maintain("t", Maintenance::Expire);
        QCOMPARE(rig.log(m_t).logStartOffset, 1);
        COMPARE_TEXT(rig.read(m_t), "");
        VERIFY_OK(std::exchange(producer, nullptr)->abort(byHand));
        COMPARE_TEXT(rig.read(m_t), "b1");
        rig.kill();
        COMPARE_TEXT(rig.read(m_t), "b1");
    }

    void aDeletedTopicDoesNotKeepATransactionOpen()
    {
        TransactionRig rig;
        VERIFY_OK(rig.create("t").then([&] { return rig.create("u"); }));
        const auto producer = rig.started("p");
        VERIFY_OK(rig.send(producer, m_t, "a1").then([&] { return rig.send(producer, m_u, "b1"); }));
        VERIFY_OK(answerOf<void>([&](auto reply) { rig.broker->deleteTopic({}, "u", reply); }));
        VERIFY_OK(rig.commit(producer));
        COMPARE_TEXT(rig.read(m_t), "a1");
        QVERIFY(rig.broker->transactionProtocol()->unfinishedTransactions().empty());
    }

    void interleavedProducersMatchAModel()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            TransactionRig rig;
            VERIFY_OK(rig.create("t", {{"segment.bytes", "400"}}));
            const std::array producers{rig.started("a"), rig.started("b"), rig.started("c")};
            std::map<std::size_t, std::vector<std::size_t>> open;
            std::vector<std::optional<bool>> counts; // For each record: nothing while it is open.
            for (int step = 0; step < 60; ++step) {
                const std::size_t who = random() % producers.size();
                if (const auto roll = random() % 4; roll < 2) {
                    open[who].push_back(counts.size());
                    VERIFY_OK(rig.send(producers.at(who), m_t, concat(counts.size())));
                    counts.emplace_back();
                } else {
                    VERIFY_OK(roll == 2 ? rig.commit(producers.at(who)) : producers.at(who)->abort(byHand));
                    for (const std::size_t record : std::exchange(open[who], {}))
                        counts[record] = roll == 2;
                }
                std::string expected;
                for (std::size_t record = 0; record < counts.size() && counts[record]; ++record)
                    expected += counts[record] == true ? concat(record, " ") : "";
                COMPARE_TEXT(rig.read(m_t), trimmed(expected));
            }
        }
    }
};

MINIKAFKA_SUITE(TransactionsTest)
#include "transactions_test.moc"

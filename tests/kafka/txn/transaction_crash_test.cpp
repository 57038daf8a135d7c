#include "tests/kafka/support/suite.h"
#include "tests/kafka/support/transaction_rig.h"

namespace {

/// Three transactions, each over three partitions and a group's offset. The second is aborted.
class TransactionWorkload {
public:
    TransactionWorkload(Durability durability, int replicas) : m_durability(durability), m_rig(durability)
    {
        mustSucceed(
            m_rig.create("in").then([&] { return m_rig.create("t", {{"segment.bytes", "200"}}, 2, replicas); }));
        mustSucceed(m_rig.create("u"));
        for (const char* value : {"1", "2", "3"})
            mustSucceed(m_rig.sendPlainly({"in"}, value));
        m_firstOperation = m_rig.disk->operations;
    }

    [[nodiscard]] MemoryDisk& disk() const { return *m_rig.disk; }
    [[nodiscard]] int firstOperation() const { return m_firstOperation; }

    /// After a failure it starts a new producer, as a real program would.
    void run()
    {
        TransactionRig::Producer producer;
        for (const int number : {1, 2, 3}) {
            Result<void> done;
            if (!producer) {
                m_rig.clock.advance(1'000);
                producer = m_rig.producer("p");
                done = producer->init(Origin::Window);
            }
            for (const TopicPartition& where : outputs())
                done = done.then([&] { return m_rig.send(producer, where, concat(number)); });
            done = done.then([&] { return m_rig.sendOffset(producer, {"in"}, number); });
            done = done.then([&] { return number == 2 ? producer->abort(Origin::Window) : m_rig.commit(producer); });
            m_rig.clock.advance(5);
            if (done && number != 2)
                m_acknowledged.push_back(concat(number));
            else if (!done)
                producer.reset();
        }
    }

    /// Returns what is wrong after a restart on `found`.
    [[nodiscard]] std::string check(std::unique_ptr<MemoryDisk> found) const
    {
        TransactionRig rig(m_durability, std::move(found));
        rig.clock.advance(TransactionRig::timeout.count() + 2'000);
        const std::string first = rig.read(outputs().front());
        if (!first.empty() && first != "1" && first != "3" && first != "1 3")
            return "The first partition has: " + first;
        for (const TopicPartition& where : outputs()) {
            if (const std::string read = rig.read(where); read != first)
                return concat("One partition has \"", first, "\", and another \"", read, "\".");
            if (rig.log(where).lastStableOffset() != rig.log(where).logEndOffset)
                return "A transaction is still open.";
        }
        for (const std::string& number : m_acknowledged) {
            if (!contains(first, number))
                return concat("Transaction ", number, " was acknowledged, and is lost.");
        }
        const auto offset = rig.committed({"in"});
        if (!offset || offset->isUnstable || offset->committed != toInteger(first.substr(first.rfind(' ') + 1)))
            return concat("The records are \"", first, "\", and the offset does not fit them.");
        return {};
    }

    [[nodiscard]] std::size_t acknowledged() const { return m_acknowledged.size(); }

private:
    static std::vector<TopicPartition> outputs() { return {{"t", 0}, {"t", 1}, {"u", 0}}; }

    Durability m_durability;
    TransactionRig m_rig;
    int m_firstOperation = 0;
    std::vector<std::string> m_acknowledged;
};

} // namespace

/// Stops the disk at each file operation of a transaction. docs/transactions.md has the counts that this prints.
class TransactionCrashTest : public QObject {
    Q_OBJECT

#ifdef __SANITIZE_ADDRESS__
    static constexpr int operationStride = 7;
#else
    static constexpr int operationStride = 1;
#endif

private Q_SLOTS:
    void aTransactionIsWholeOrAbsent_data()
    {
        QTest::addColumn<bool>("isSynced");
        QTest::addColumn<int>("replicas");
        QTest::newRow("written") << false << 1;
        QTest::newRow("written, 3 replicas") << false << 3;
        QTest::newRow("synced") << true << 1;
        QTest::newRow("synced, 3 replicas") << true << 3;
    }
    void aTransactionIsWholeOrAbsent()
    {
        QFETCH(bool, isSynced);
        QFETCH(int, replicas);
        const Durability durability = isSynced ? Durability::Synced : Durability::Written;
        TransactionWorkload whole(durability, replicas);
        whole.run();
        QCOMPARE(whole.acknowledged(), 2U);

        int restarts = 0;
        for (int operation = whole.firstOperation(); operation <= whole.disk().operations;
             operation += operationStride) {
            for (const bool dies : {true, false}) {
                TransactionWorkload workload(durability, replicas);
                (dies ? workload.disk().diesAt : workload.disk().failsAt) = operation;
                workload.run();
                std::vector losses{MemoryDisk::Loss::Nothing};
                if (isSynced)
                    losses.insert(losses.end(),
                                  {MemoryDisk::Loss::Everything, MemoryDisk::Loss::Random, MemoryDisk::Loss::Random});
                for (const MemoryDisk::Loss loss : losses) {
                    const std::string fault = workload.check(workload.disk().after(loss, unsigned(++restarts)));
                    COMPARE_TEXT(fault.empty() ? ""
                                               : concat(dies ? "Died" : "Failed", " at ", operation, ", loss ",
                                                        int(loss), ": ", fault),
                                 "");
                }
            }
        }
        qInfo("%d operations, %d restarts", whole.disk().operations - whole.firstOperation(), restarts);
    }

    void theCheckNoticesAPartialTransaction()
    {
        TransactionWorkload workload(Durability::Written, 1);
        workload.run();
        auto found = workload.disk().after(MemoryDisk::Loss::Nothing);
        found->bytesOf("/u/broker-1/u-0/00000000000000000000.log").clear();
        VERIFY_CONTAINS(workload.check(std::move(found)), "and another");
    }
};

MINIKAFKA_SUITE(TransactionCrashTest)
#include "transaction_crash_test.moc"

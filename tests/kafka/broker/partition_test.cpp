#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"
#include "core/kafka/client/producer.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/memory_disk.h"
#include "tests/kafka/support/suite.h"

/// Each test runs on all three kinds of partition, which must behave alike.
class PartitionTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<MemoryDisk> m_disk;
    ManualClock m_clock;
    std::unique_ptr<Broker> m_broker;

    void open()
    {
        m_broker.reset();
        m_broker = Broker::open(*m_disk, m_clock, {"/data"}, [](const Event&) {}).value();
    }

    /// One record for each letter.
    Result<RecordMetadata> produce(std::string_view letters, Packing packing = {})
    {
        ProducerRecords records{{"t"}, {}, packing};
        for (const char letter : letters)
            records.batch.push_back({std::string(1, letter), "1"});
        Result<RecordMetadata> answer = fail(ErrorCode::Io, "There was no answer.");
        produceRecords(*m_broker, {}, records, [&](Result<RecordMetadata> stored) { answer = std::move(stored); });
        m_clock.advance(0);
        return answer;
    }

    ReadResult read(Offset from, ReadLimits limits)
    {
        return m_broker->logs().findServed({"t"}).value()->read(from, limits).value();
    }

    /// "0a 1b".
    static std::string listing(const RecordBatches& batches)
    {
        std::string text;
        for (const Record& record : batches.records())
            append(text, text.empty() ? "" : " ", record.offset, record.payload.key.value_or(""));
        return text;
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<int>("replicas");
        QTest::newRow("plain") << 0;
        QTest::newRow("segments") << 1;
        QTest::newRow("replicated") << 3;
    }

    void init()
    {
        QFETCH_GLOBAL(int, replicas);
        m_broker.reset();
        m_disk = std::make_unique<MemoryDisk>();
        open();
        const TopicOptions options = replicas == 0 ? TopicOptions{} : TopicOptions{.replicas = replicas};
        m_broker->createTopic({}, "t", options, [](const Result<void>& created) { VERIFY_OK(created); });
    }

    void aReadStopsAtItsLimitInsideABatch()
    {
        VERIFY_OK(produce("abcd", {.codec = Codec::Gzip}));
        const ReadResult some = read(1, {2});
        COMPARE_TEXT(listing(some.records), "1b 2c");
        QCOMPARE(some.nextOffset, 3);
        COMPARE_TEXT(listing(read(1, {100, 1}).records), "1b");
    }

    void aKafkaClientGetsTheSameRecordsAsBatches()
    {
        VERIFY_OK(produce("ab"));
        VERIFY_OK(produce("c"));
        const std::string batches = read(0, {std::nullopt}).records.takeBatches();
        QCOMPARE(countRecordsIn(batches), 3);
        COMPARE_TEXT(listing(RecordBatches::ofBatches(batches, 3, 0)), "0a 1b 2c");
    }

    void theJsonIsTheSame()
    {
        const TimestampMs now = produce("ab").value().first.timestamp;
        std::string json;
        read(0, {2}).records.appendJsonTo(json);
        COMPARE_TEXT(json, concat("{\"offset\":0,\"ts_ms\":", now,
                                  ",\"key\":\"a\",\"value\":1},{\"offset\":1,\"ts_ms\":", now,
                                  ",\"key\":\"b\",\"value\":1}"));
    }

    void aRetryIsStoredOnceEvenAfterARestart()
    {
        const Packing numbered{.producer = {7, 0}};
        QVERIFY(!produce("ab", numbered).value().isRepeat);
        open();
        const RecordMetadata again = produce("ab", numbered).value();
        QVERIFY(again.isRepeat);
        QCOMPARE(again.first.offset, 0);
        QCOMPARE(codeOf(produce("z", {.producer = {7, 3}})), ErrorCode::OutOfOrderSequence);
        COMPARE_TEXT(listing(read(0, {100}).records), "0a 1b");
    }

    void onlyTheNewPartOfARetryIsStored()
    {
        VERIFY_OK(produce("abc", {.producer = {7, 0}}));
        // Two records go into each batch, so one whole batch and half of the next are repeats.
        QCOMPARE(produce("abcdef", {.batchBytes = 80, .producer = {7, 0}}).value().first.offset, 0);
        VERIFY_OK(produce("g", {.producer = {7, 6}}));
        open();
        QVERIFY(produce("defg", {.producer = {7, 3}}).value().isRepeat);
        COMPARE_TEXT(listing(read(0, {100}).records), "0a 1b 2c 3d 4e 5f 6g");
    }

    void eachWriteThatWillWaitCountsTowardsTheLimit()
    {
        if (m_broker->replicaCount("t") == 1)
            return; // Only a replicated write waits for followers.
        m_broker->alterTopic({}, "t", {.partitions = 2}, [](const Result<void>& altered) { VERIFY_OK(altered); });
        m_broker->faults()->actOnBroker({}, 3, BrokerAct::Pause, {}, [](const auto& paused) { VERIFY_OK(paused); });
        const auto send = [this](const std::vector<int>& partitions) {
            const std::vector<Payload> batch(partitions.size(), Payload{"k", "1"});
            const auto answer = std::make_shared<std::string>("waits");
            produceRecords(*m_broker, {}, {{"t", anyPartition}, batch, {}, partitions},
                           [answer](const auto& stored) { *answer = stored ? "stored" : stored.error().message; });
            return *answer;
        };
        const std::string refusal = "The limit is 10,000 writes that wait for followers.";

        for (const Durability durability : {Durability::Written, Durability::Synced}) {
            m_broker.reset();
            m_broker = Broker::open(*m_disk, m_clock, {"/data", durability}, [](const Event&) {}).value();
            for (std::size_t i = 1; i < limits::maxWaitingAcks; ++i)
                COMPARE_TEXT(send({0}), "waits");
            COMPARE_TEXT(send({0, 1}), refusal);
            COMPARE_TEXT(send({1}), "waits");
            COMPARE_TEXT(send({1}), refusal);
        }
    }
};

MINIKAFKA_SUITE(PartitionTest)
#include "partition_test.moc"

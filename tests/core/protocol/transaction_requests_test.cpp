#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/kafka_client.h"

/// The requests of a transactional client. tests/interop compares the same with real Kafka.
class TransactionRequestsTest : public QObject {
    Q_OBJECT

    static ProducerIdAndEpoch start(KafkaClient& client)
    {
        const auto started = client.ask<wire::InitProducerId>({"app", 10'000});
        return {started.producerId, started.producerEpoch};
    }

    static wire::Code write(KafkaClient& client, ProducerIdAndEpoch producer, int sequence, int version,
                            const std::string& topic = "t")
    {
        constexpr std::int16_t transactionalFlag = 0x10;
        const std::string batch
            = withHeader(batchOf({1}, {"k", "1"}, Codec::None, {producer.id, sequence, producer.epoch}),
                         [](BatchHeader& it) { it.attributes = transactionalFlag; });
        auto request = produceRequest(topic, batch);
        request.transactionalId = "app";
        return client.ask<wire::Produce>(request, version).topics.at(0).partitions.at(0).error;
    }

    static wire::Fetch::Data fetchCommitted(KafkaClient& client)
    {
        auto request = fetchRequest("t", 0);
        request.isolationLevel = 1;
        return client.ask<wire::Fetch>(request).topics.at(0).partitions.at(0);
    }

private Q_SLOTS:
    void anOlderClientAddsEachPartitionItself()
    {
        Rig rig;
        rig.type("create t format=segments");
        KafkaClient client(rig);
        const auto [id, epoch] = start(client);
        COMPARE_CODE(write(client, {id, epoch}, 0, 9), InvalidTxnState);
        client.ask<wire::AddPartitionsToTxn>({"app", id, epoch, {{"t", {0}}}});
        COMPARE_CODE(write(client, {id, epoch}, 0, 9), None);
        QCOMPARE(fetchCommitted(client).lastStableOffset, 0);
        QVERIFY(offsetsIn(fetchCommitted(client).records.data).empty());
        QCOMPARE(offsetsIn(client.fetch("t", 0).records.data).size(), 1U);

        COMPARE_CODE(client.ask<wire::EndTxn>({"app", id, epoch, false}, 3).error, None);
        COMPARE_CODE(client.ask<wire::EndTxn>({"app", id, epoch, false}, 3).error, None);
        COMPARE_CODE(client.ask<wire::EndTxn>({"app", id, epoch, true}, 3).error, InvalidTxnState);
        QCOMPARE(fetchCommitted(client).lastStableOffset, 2);
        COMPARE_CODE(write(client, {id, epoch}, 1, 9), InvalidTxnState); // A late write cannot open a new one.
    }

    void aKafka4ClientGetsANewEpochAfterEachTransaction()
    {
        Rig rig;
        rig.type("create t format=segments");
        KafkaClient client(rig);
        const auto [id, epoch] = start(client);
        COMPARE_CODE(write(client, {id, epoch}, 0, 12), None);
        QCOMPARE(client.ask<wire::EndTxn>({"app", id, epoch, true}, 5).producerEpoch, epoch + 1);
        QCOMPARE(client.ask<wire::EndTxn>({"app", id, epoch, true}, 5).producerEpoch, epoch + 1);
        COMPARE_CODE(write(client, {id, epoch}, 1, 12), InvalidProducerEpoch);
        COMPARE_CODE(write(client, {id, std::int16_t(epoch + 1)}, 0, 12), None);
        COMPARE_TEXT(rig.type("stable-offset t") + rig.type("end t"), "23");
    }

    void anAbandonedTransactionIsNamedAndTimesOut()
    {
        Rig rig;
        rig.type("create t format=segments");
        KafkaClient client(rig, 1, "ada");
        COMPARE_CODE(write(client, start(client), 0, 12), None);
        VERIFY_CONTAINS(rig.type("transactions"), "app (ada): Ongoing");
        COMPARE_TEXT(client.ask<wire::ListTransactions>({}).transactions.at(0).state, "Ongoing");
        QCOMPARE(client.ask<wire::DescribeProducers>({{{"t", {0}}}})
                     .topics.at(0)
                     .partitions.at(0)
                     .producers.at(0)
                     .transactionStartOffset,
                 0);
        rig.clock.advance(10'000);
        COMPARE_TEXT(client.ask<wire::DescribeTransactions>({{"app"}}).transactions.at(0).state, "CompleteAbort");
        COMPARE_TEXT(rig.type("stable-offset t"), "2");
    }

    void aPlainTopicAndALongTimeoutAreRefused()
    {
        Rig rig;
        rig.type("create plain");
        KafkaClient client(rig);
        COMPARE_CODE(write(client, start(client), 0, 12, "plain"), UnsupportedForMessageFormat);
        COMPARE_CODE(client.ask<wire::InitProducerId>({"app", 900'001}).error, InvalidTransactionTimeout);
        COMPARE_TEXT(rig.type("end plain"), "0");
    }
};

MINIKAFKA_SUITE(TransactionRequestsTest)
#include "transaction_requests_test.moc"

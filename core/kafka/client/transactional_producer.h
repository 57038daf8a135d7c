// A producer with a `transactional.id`, shaped like Kafka's KafkaProducer. Its first write begins a transaction.
//
// The broker does not know how many records a transaction should have. So it is the producer that waits for every
// acknowledgement before it commits, and that refuses to commit if one write has failed.
#pragma once

#include "core/kafka/client/consumer.h"
#include "core/kafka/client/sender.h"

namespace minikafka {

/// Must be owned by a shared_ptr. The cluster must have a TransactionProtocol.
class TransactionalProducer : public std::enable_shared_from_this<TransactionalProducer> {
public:
    TransactionalProducer(ClientContext context, InitProducerRequest settings)
        : m_context(context)
        , m_settings(std::move(settings))
    {
    }

    /// Kafka's initTransactions(). It fences every older producer with this id. Call it again after any error: that
    /// aborts the transaction, and fails with ProducerFenced if this producer has itself been replaced.
    Result<void> init(Origin origin);

    /// Fails only if every record is refused immediately.
    Result<void> send(Origin origin, ProducerRecords records);

    /// Makes the consumer's commit a part of the transaction. The group refuses it if that member has been replaced.
    Result<void> sendOffsets(Origin origin, const Consumer& consumer, const Consumer::Offsets& offsets);

    /// Waits for the acknowledgements first. After a failure, the transaction must be aborted.
    void commit(Origin origin, Reply<void> done);
    Result<void> abort(Origin origin);

    [[nodiscard]] const TransactionalIdentity& identity() const { return m_settings.identity; }
    [[nodiscard]] Sender& sender() const { return *m_sender; }

private:
    [[nodiscard]] TransactionProtocol& coordinator() const { return *m_context.cluster.transactionProtocol(); }
    Result<void> end(Origin origin, TransactionResult result);

    ClientContext m_context;
    InitProducerRequest m_settings;
    std::shared_ptr<Sender> m_sender = std::make_shared<Sender>(m_context);
    bool m_hasBegun = false;
};

} // namespace minikafka

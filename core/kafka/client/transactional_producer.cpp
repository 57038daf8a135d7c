#include "core/kafka/client/transactional_producer.h"

#include "core/kafka/api/internal_records.h"

namespace minikafka {

Result<void> TransactionalProducer::init(Origin origin)
{
    if (auto started = assignOrFail(m_settings.identity.producer, coordinator().initProducer(origin, m_settings));
        !started)
        return started;
    m_sender = std::make_shared<Sender>(m_context); // What the old one still hears no longer matters.
    m_sender->setIdentity(identity());
    m_hasBegun = false;
    return {};
}

Result<void> TransactionalProducer::send(Origin origin, ProducerRecords records)
{
    records.acks = Acks::All;
    auto sent = m_sender->send(origin, std::move(records), true);
    m_hasBegun = m_hasBegun || sent;
    return sent;
}

Result<void> TransactionalProducer::sendOffsets(Origin origin, const Consumer& consumer,
                                                const Consumer::Offsets& offsets)
{
    if (auto added = coordinator().addPartitions(identity(), {offsetsPartition()}); !added)
        return added;
    m_hasBegun = true;
    return answerOf<void>([&](auto reply) { consumer.commitInTransaction(origin, offsets, identity(), reply); });
}

void TransactionalProducer::commit(Origin origin, Reply<void> done)
{
    // If the producer is gone by then, it has crashed, and so it commits nothing.
    m_sender->flush([this, origin, alive = weak_from_this(), sender = m_sender.get(),
                     done = std::move(done)](const Result<void>& acknowledged) {
        if (const auto self = alive.lock(); self && sender == m_sender.get())
            done(acknowledged.then([&] { return end(origin, TransactionResult::Commit); }));
    });
}

Result<void> TransactionalProducer::abort(Origin origin)
{
    return end(origin, TransactionResult::Abort);
}

Result<void> TransactionalProducer::end(Origin origin, TransactionResult result)
{
    const auto ended = m_hasBegun ? coordinator().endTransaction(origin, {identity(), result}) : identity().producer;
    m_hasBegun = m_hasBegun && !ended;
    return ended ? Result<void>{} : fail(ended.error());
}

} // namespace minikafka

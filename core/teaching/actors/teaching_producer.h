// The window's producer. It is an ordinary client: all it can do is ask the Cluster to append batches.
//
// Like Kafka's, it can *linger*: hold a record back for a while, in the hope of more to send with it. A batch goes when
// it is full or its first record has waited long enough. That trades a little delay for fewer, larger writes.
#pragma once

#include "core/kafka/client/sender.h"
#include "core/teaching/actors/pacer.h"
#include "core/teaching/actors/producer_settings.h"
#include "core/teaching/actors/record_source.h"
#include "core/teaching/actors/window_transaction.h"

namespace minikafka {

class TeachingProducer : public std::enable_shared_from_this<TeachingProducer> {
public:
    /// `transaction` must outlive it.
    TeachingProducer(ClientContext context, std::string topic, const WindowTransaction& transaction)
        : m_context(context)
        , m_where{std::move(topic)}
        , m_transaction(transaction)
    {
    }

    /// Sends `count` records in as few batches as the settings allow. Some may still linger when `done` is called,
    /// unless `partition` names a partition. With anyPartition, the settings decide.
    void produce(Origin origin, int partition, RecordSource source, std::int64_t count, Reply<void> done);
    /// Produces `perSecond` records a second; 0 stops it. It also stops, and reports why, if an append fails. It does
    /// not stop if the cause is missing replicas, because they may come back.
    void keepProducing(Origin origin, RecordSource source, int perSecond);
    /// Sends the lingering records now.
    void flush(Origin origin, Reply<void> done) { send(origin, takeLingering(), std::move(done)); }
    /// Sends the lingering records first, and then changes the settings.
    void configure(Origin origin, const ProducerSettings& settings, Reply<void> done);

    /// Drops the next acknowledgement, so that the producer sends those records again.
    Result<void> loseNextAck(Origin origin);

    [[nodiscard]] int perSecond() const { return m_pacer.perSecond(); }
    [[nodiscard]] ProducerState state() const { return {m_settings, std::ssize(m_lingering), sender().losesNextAck()}; }

private:
    [[nodiscard]] Sender& sender() const
    {
        const auto transactional = m_transaction.producerFor(m_where.topic);
        return transactional ? transactional->sender() : *m_sender;
    }

    void produceDue(std::int64_t count);
    /// Adds to the open batch, and returns the records of each batch that this fills.
    std::vector<Payload> gather(std::vector<Payload> records);
    std::vector<Payload> takeLingering();
    void send(Origin origin, std::vector<Payload> records, Reply<void> done, std::optional<int> partition = {});
    void report(Origin origin, Event::What what) const { m_context.events({origin, m_where, {}, std::move(what)}); }
    void giveUp(std::string request, const Error& cause);

    ClientContext m_context;
    TopicPartition m_where;
    const WindowTransaction& m_transaction;
    RecordSource m_source;
    ProducerSettings m_settings;
    std::vector<Payload> m_lingering;
    BatchBuilder m_openBatch; ///< The lingering records as a batch, to measure how full it is.
    std::shared_ptr<Sender> m_sender = std::make_shared<Sender>(m_context);
    bool m_isTurnedAway = false; ///< A refusal has been reported, and is not reported again.
    Pacer m_pacer{m_context.clock, [this](std::int64_t count) { produceDue(count); }};
    Timer m_lingerTimer;
};

} // namespace minikafka

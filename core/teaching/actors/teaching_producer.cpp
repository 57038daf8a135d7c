#include "core/teaching/actors/teaching_producer.h"

namespace minikafka {
namespace {

/// Checks the amount before the records are made, because making them is the expensive part.
Result<void> checkAmount(const RecordSource& source, std::int64_t count)
{
    constexpr std::int64_t maxBytes = std::int64_t(64) << 20;
    if (count < 1 || count > limits::maxBatchRecords)
        return refuse("Produce between 1 and ", counted(limits::maxBatchRecords, "record"), " at a time.");
    const auto* typed = std::get_if<Payload>(&source);
    if (typed && count > 1 && batchBytesAlone(*typed) * count > maxBytes)
        return fail(ErrorCode::TooLarge, "The limit is ", byteSize(maxBytes), " of records at a time.");
    return {};
}

} // namespace

void TeachingProducer::produce(Origin origin, int partition, RecordSource source, std::int64_t count, Reply<void> done)
{
    if (auto allowed = checkAmount(source, count); !allowed)
        return done(allowed);
    if (partition != anyPartition) { // Send the lingering records first, or the new records would overtake them.
        return flush(origin, [=, this, alive = shared_from_this()](const Result<void>& sent) mutable {
            if (!sent)
                return done(sent);
            send(origin, take(source, count), done, partition);
        });
    }
    if (m_settings.linger == Milliseconds(0))
        return send(origin, take(source, count), std::move(done));
    send(origin, gather(take(source, count)),
         [this, alive = shared_from_this(), origin, done = std::move(done)](const Result<void>& sent) {
             if (sent && origin != Origin::Paced && !m_lingering.empty())
                 report(origin, event::Lingering{std::ssize(m_lingering), m_settings.linger});
             done(sent);
         });
}

std::vector<Payload> TeachingProducer::gather(std::vector<Payload> records)
{
    std::vector<Payload> full;
    const auto closeBatch = [&] { std::ranges::move(takeLingering(), std::back_inserter(full)); };
    for (Payload& record : records) {
        if (m_openBatch.sizeWith(m_openBatch.count(), 0, record) > m_settings.batchBytes)
            closeBatch();
        m_openBatch.add(m_openBatch.count(), 0, record);
        m_lingering.push_back(std::move(record));
        if (m_openBatch.sizeBytes() >= m_settings.batchBytes || m_openBatch.count() == limits::maxBatchRecords)
            closeBatch();
    }
    if (!m_lingering.empty() && !m_lingerTimer.isPending()) {
        m_lingerTimer = m_context.clock.after(m_settings.linger, [this] {
            flush(Origin::Paced, [this, alive = shared_from_this()](const Result<void>& sent) {
                if (!sent)
                    giveUp("send the records that lingered", sent.error());
            });
        });
    }
    return full;
}

std::vector<Payload> TeachingProducer::takeLingering()
{
    m_openBatch = {};
    m_lingerTimer = {};
    return std::exchange(m_lingering, {});
}

void TeachingProducer::configure(Origin origin, const ProducerSettings& settings, Reply<void> done)
{
    if (settings.isIdempotent && settings.acks != Acks::All)
        return done(refuse("As in Kafka, an idempotent producer needs acks=all. Turn enable.idempotence off first."));
    flush(origin, [this, alive = shared_from_this(), settings, done = std::move(done)](const Result<void>& sent) {
        if (sent)
            m_settings = settings;
        done(sent);
    });
}

void TeachingProducer::send(Origin origin, std::vector<Payload> records, Reply<void> done, std::optional<int> partition)
{
    if (records.empty())
        return done({});
    ProducerRecords request{{m_where.topic, partition.value_or(m_settings.partition)}, std::move(records)};
    request.packing = {m_settings.batchBytes, m_settings.codec};
    request.acks = m_settings.acks;
    if (const auto transactional = m_transaction.producerFor(m_where.topic))
        return done(transactional->send(origin, std::move(request)));
    // With one replica and no retries, the answer comes at once and is final, so the Sender is not needed.
    if (m_context.cluster.replicaCount(m_where.topic) > 1 || m_settings.isIdempotent || m_sender->losesNextAck()) {
        request.notes.wantsOutcome = true;
        return done(m_sender->send(origin, std::move(request), m_settings.isIdempotent));
    }
    produceRecords(m_context.cluster, {origin}, std::move(request), onlyOutcome<RecordMetadata>(std::move(done)));
}

Result<void> TeachingProducer::loseNextAck(Origin origin)
{
    if (m_settings.acks == Acks::None)
        return refuse("With acks=0 there is no acknowledgement to lose.");
    sender().loseNextAck();
    report(origin, event::Configured{"will miss its next acknowledgement",
                                     "The broker will store the records and answer, but the answer will not arrive."});
    return {};
}

void TeachingProducer::giveUp(std::string request, const Error& cause)
{
    m_pacer.stop();
    report(Origin::Paced, event::Refused{std::move(request), cause.message});
}

void TeachingProducer::keepProducing(Origin origin, RecordSource source, int perSecond)
{
    m_source = std::move(source);
    if (perSecond == m_pacer.perSecond())
        return;
    m_pacer.setRate(perSecond);
    report(origin, event::PaceChanged{.isProducer = true, .perSecond = perSecond});
}

void TeachingProducer::produceDue(std::int64_t count)
{
    const RecordSource due = m_source;
    if (auto* sample = std::get_if<Samples>(&m_source))
        sample->first += count;
    produce(Origin::Paced, anyPartition, due, count, [this, alive = shared_from_this()](const Result<void>& produced) {
        const bool mayPass = !produced && m_context.cluster.replicaCount(m_where.topic) > 1
                             && (produced.error().code == ErrorCode::NotEnoughReplicas
                                 || produced.error().code == ErrorCode::Unavailable);
        if (!std::exchange(m_isTurnedAway, mayPass) && mayPass)
            report(Origin::Paced, event::Refused{"produce", produced.error().message});
        if (!produced && !mayPass && m_pacer.perSecond() > 0)
            giveUp("keep producing", produced.error());
    });
}

} // namespace minikafka

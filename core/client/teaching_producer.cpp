#include "core/client/teaching_producer.h"

#include "core/text/text.h"

namespace minikafka {
namespace {

/// Checked before the copies are made, since making them is the cost.
Result<void> checkAmount(const RecordSource& source, std::int64_t count)
{
    constexpr std::int64_t maxBytes = std::int64_t(64) << 20;
    if (count < 1 || count > limits::maxBatchRecords)
        return fail(ErrorCode::InvalidArgument,
                    concat("Produce between 1 and ", counted(limits::maxBatchRecords, "record"), " at a time."));
    const auto* typed = std::get_if<Payload>(&source);
    if (typed && count > 1 && batchBytesAlone(*typed) * count > maxBytes)
        return fail(ErrorCode::TooLarge, concat("The limit is ", byteSize(maxBytes), " of records at a time."));
    return {};
}

} // namespace

TeachingProducer::TeachingProducer(Cluster& cluster, Clock& clock, const EventSink& events, std::string topic)
    : m_cluster(cluster)
    , m_events(events)
    , m_where{std::move(topic)}
    , m_pacer(clock)
{
}

void TeachingProducer::produce(Origin origin, RecordSource source, std::int64_t count, Reply<void> done)
{
    if (auto allowed = checkAmount(source, count); !allowed)
        return done(allowed);
    m_cluster.produce({origin}, {m_where, take(source, count)},
                      [done = std::move(done)](const Result<ProduceResponse>& response) {
                          done(response ? Result<void>{} : fail(response.error()));
                      });
}

void TeachingProducer::keepProducing(Origin origin, RecordSource source, int perSecond)
{
    m_source = std::move(source);
    if (perSecond == m_pacer.perSecond())
        return;
    if (perSecond > 0)
        m_pacer.start(perSecond, [this](std::int64_t count) { produceDue(count); });
    else
        m_pacer.stop();
    m_events({origin, m_where, {}, event::PaceChanged{.isProducer = true, .perSecond = perSecond}});
}

void TeachingProducer::produceDue(std::int64_t count)
{
    const RecordSource due = m_source;
    if (auto* sample = std::get_if<SampleOrders>(&m_source))
        sample->first += count;
    produce(Origin::Paced, due, count, [this, alive = shared_from_this()](const Result<void>& produced) {
        if (produced || m_pacer.perSecond() == 0)
            return;
        m_pacer.stop();
        m_events({Origin::Paced, m_where, {}, event::Refused{"keep producing", produced.error().message}});
    });
}

} // namespace minikafka

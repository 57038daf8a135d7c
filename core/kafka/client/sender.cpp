#include "core/kafka/client/sender.h"

#include "core/kafka/client/partitioning.h"

namespace minikafka {

Sender::Sender(Cluster& cluster, Clock& clock, const EventSink& events)
    : m_cluster(cluster)
    , m_clock(clock)
    , m_events(events)
{
}

Result<void> Sender::send(Origin origin, ProducerRecords request, bool isIdempotent)
{
    request.notes.wantsOutcome = true;
    const int count = m_cluster.partitionCount(request.where.topic);
    if (count <= 1)
        return sendFirst(origin, std::move(request), isIdempotent);

    // A retry must go where the first attempt went, so the partitions are chosen here.
    auto shares = shareOut(request, count, m_stickyPartition);
    request.batch.clear();
    std::vector<Error> refusals;
    for (auto& [partition, share] : shares) {
        ProducerRecords one = request;
        one.where.partition = partition;
        one.batch = std::move(share.records);
        one.routing = share.routing;
        if (const auto sent = sendFirst(origin, std::move(one), isIdempotent); !sent)
            refusals.push_back(sent.error());
    }
    if (!refusals.empty() && refusals.size() == shares.size())
        return fail(refusals.front());
    if (!refusals.empty())
        m_events({origin, {request.where.topic}, {}, event::Refused{"some of the records", refusals.front().message}});
    return {};
}

Result<void> Sender::sendFirst(Origin origin, ProducerRecords request, bool isIdempotent)
{
    if (!isIdempotent)
        return attempt(origin, std::make_shared<const ProducerRecords>(std::move(request)), false);

    ProducerStamp& next = m_next[std::max(request.where.partition, 0)];
    const auto sendNumbered = [&] {
        request.packing.producer = next = next.id < 0 ? ProducerStamp{m_cluster.newProducerId(), 0} : next;
        auto sent = attempt(origin, std::make_shared<const ProducerRecords>(request), false);
        next = sent ? next.after(std::ssize(request.batch)) : next;
        return sent;
    };
    auto sent = sendNumbered();
    if (sent || sent.error().code != ErrorCode::OutOfOrderSequence)
        return sent;
    next = {}; // An election has lost some of this producer's records, so it starts again with a new producer id.
    return sendNumbered();
}

Result<void> Sender::attempt(Origin origin, const Request& request, bool isRetry)
{
    struct Outcome {
        bool hasReturned = false;
        Result<void> early = {};
    };
    const auto outcome = std::make_shared<Outcome>();
    ProducerRecords sent = *request;
    sent.notes.isRetry = isRetry;
    produceRecords(m_cluster, {origin}, std::move(sent),
                   [this, alive = shared_from_this(), request, outcome](const Result<RecordMetadata>& answer) {
                       if (!answer && !outcome->hasReturned)
                           outcome->early = fail(answer.error());
                       else
                           hear(request, answer);
                   });
    outcome->hasReturned = true;
    return outcome->early;
}

void Sender::hear(const Request& request, const Result<RecordMetadata>& answer)
{
    if (!answer && answer.error().code == ErrorCode::NotLeader)
        return retry(request);
    if (!answer || request->acks == Acks::None || !std::exchange(m_losesNextAck, false))
        return;

    const OffsetRange offsets{answer->first.offset, answer->first.offset + std::ssize(request->batch)};
    m_events({Origin::Paced,
              {request->where.topic, std::max(request->where.partition, 0)},
              {},
              event::ProduceOutcome{event::ProduceOutcome::Kind::Unheard, 0, request->acks, offsets}});
    m_retries.remove_if([](const Timer& it) { return !it.isPending(); });
    m_retries.push_back(m_clock.after(patience, [this, request] { retry(request); }));
}

void Sender::retry(const Request& request)
{
    const auto alive = shared_from_this(); // Sending may find the topic deleted, which destroys our owner.
    if (const auto sent = attempt(Origin::Paced, request, true); !sent)
        m_events({Origin::Paced, {request->where.topic}, {}, event::Refused{"send it again", sent.error().message}});
}

} // namespace minikafka

#include "core/kafka/client/sender.h"

namespace minikafka {

Result<void> Sender::send(Origin origin, ProducerRecords request, bool isIdempotent)
{
    request.notes.wantsOutcome = true;
    const int count = m_context.cluster.partitionCount(request.where.topic);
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
        m_context.events(
            {origin, {request.where.topic}, {}, event::Refused{"some of the records", refusals.front().message}});
    return {};
}

Result<void> Sender::sendFirst(Origin origin, ProducerRecords request, bool isIdempotent)
{
    if (!isIdempotent)
        return attempt(origin, std::make_shared<const ProducerRecords>(std::move(request)), false);

    ProducerStamp& next = m_next[std::max(request.where.partition, 0)];
    const auto sendNumbered = [&] {
        request.packing.producer = next = next.id < 0 ? ProducerStamp{m_context.cluster.newProducerId(), 0} : next;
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
    const auto early = std::make_shared<Result<void>>(); // It lives only until this function returns.
    ProducerRecords sent = *request;
    sent.notes.isRetry = isRetry;
    produceRecords(m_context.cluster, {origin}, std::move(sent),
                   [this, alive = shared_from_this(), request,
                    caller = std::weak_ptr(early)](const Result<RecordMetadata>& answer) {
                       if (answer || caller.expired())
                           return hear(request, answer);
                       *caller.lock() = fail(answer.error());
                   });
    return *early;
}

void Sender::hear(const Request& request, const Result<RecordMetadata>& answer)
{
    if (!answer && answer.error().code == ErrorCode::NotLeader)
        return retry(request);
    if (!answer || request->acks == Acks::None || !std::exchange(m_losesNextAck, false))
        return;

    const OffsetRange offsets{answer->first.offset, answer->first.offset + std::ssize(request->batch)};
    const event::ProduceOutcome unheard{event::ProduceOutcome::Kind::Unheard, 0, request->acks, offsets};
    m_context.events({Origin::Paced, {request->where.topic, std::max(request->where.partition, 0)}, {}, unheard});
    m_retries.remove_if([](const Timer& it) { return !it.isPending(); });
    m_retries.push_back(m_context.clock.after(patience, [this, request] { retry(request); }));
}

void Sender::retry(const Request& request)
{
    const auto alive = shared_from_this(); // Sending may find the topic deleted, which destroys our owner.
    if (const auto sent = attempt(Origin::Paced, request, true); !sent)
        m_context.events(
            {Origin::Paced, {request->where.topic}, {}, event::Refused{"send it again", sent.error().message}});
}

} // namespace minikafka

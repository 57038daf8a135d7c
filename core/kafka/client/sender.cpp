#include "core/kafka/client/sender.h"

namespace minikafka {

void Sender::setIdentity(TransactionalIdentity identity)
{
    m_identity = std::move(identity);
    m_next.clear();
}

void Sender::flush(Reply<void> done)
{
    m_flushes.push_back(std::move(done));
    ++m_unanswered;
    settle({});
}

void Sender::settle(const Result<void>& outcome)
{
    m_outcome = m_outcome ? outcome : m_outcome;
    if (--m_unanswered > 0 || m_flushes.empty())
        return;
    const auto alive = shared_from_this();
    const Result<void> all = std::exchange(m_outcome, {});
    for (const Reply<void>& done : std::exchange(m_flushes, {}))
        done(all);
}

Result<void> Sender::send(Origin origin, ProducerRecords request, bool isIdempotent)
{
    request.notes.wantsOutcome = request.notes.wantsOutcome || m_losesNextAck;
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
    const TopicPartition where{request.where.topic, std::max(request.where.partition, 0)};
    const auto sendOnce = [&] {
        ++m_unanswered;
        auto sent = attempt(origin, std::make_shared<const ProducerRecords>(request), false);
        m_unanswered -= sent ? 0 : 1;
        return sent;
    };
    const auto sendNumbered = [&] {
        ProducerStamp& next = m_next[where];
        if (next.id < 0)
            next = m_identity ? ProducerStamp{m_identity->producer.id, 0, m_identity->producer.epoch}
                              : ProducerStamp{m_context.cluster.newProducerId(), 0};
        request.packing.producer = next;
        auto sent = sendOnce();
        m_next[where] = request.packing.producer.after(sent ? std::ssize(request.batch) : 0);
        return sent;
    };

    Result<void> sent;
    if (m_identity) {
        request.transactionalId = m_identity->id;
        sent = m_context.cluster.transactionProtocol()->addPartitions(*m_identity, {where}).then(sendNumbered);
    } else if (sent = isIdempotent ? sendNumbered() : sendOnce();
               !sent && sent.error().code == ErrorCode::OutOfOrderSequence) {
        m_next.erase(where); // An election has lost some of this producer's records, so it starts again with a new id.
        sent = sendNumbered();
    }
    m_outcome = m_outcome ? sent : m_outcome;
    return sent;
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
        return settle(answer ? Result<void>{} : fail(answer.error()));

    const OffsetRange offsets{answer->first.offset, answer->first.offset + std::ssize(request->batch)};
    const event::ProduceOutcome unheard{event::ProduceOutcome::Kind::Unheard, 0, request->acks, offsets};
    m_context.events({Origin::Paced, {request->where.topic, std::max(request->where.partition, 0)}, {}, unheard});
    m_retries.remove_if([](const Timer& it) { return !it.isPending(); });
    m_retries.push_back(m_context.clock.after(patience, [this, request] { retry(request); }));
}

void Sender::retry(const Request& request)
{
    const auto alive = shared_from_this(); // Sending may find the topic deleted, which destroys our owner.
    if (const auto sent = attempt(Origin::Paced, request, true); !sent) {
        m_context.events(
            {Origin::Paced, {request->where.topic}, {}, event::Refused{"send it again", sent.error().message}});
        settle(sent);
    }
}

} // namespace minikafka

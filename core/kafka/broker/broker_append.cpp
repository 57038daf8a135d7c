// The way of a write, from the leader's log to the producer's acknowledgement:
//
// 1. Refuse it, if there is no leader or acks=all cannot be kept.
// 2. Leave out what an idempotent producer has sent before.
// 3. Append, and let the followers fetch.
// 4. Sync, if that was asked for.
// 5. With acks=all, wait for the high watermark to pass it.
#include "core/kafka/broker/broker.h"
#include "core/kafka/partition/replica_set.h"

namespace minikafka {
namespace {

/// Only an idempotent producer makes a partition read its producers from the log.
Result<ProducerStateManager::Repeat> repeatOf(Topic& partition, const ProducerStamp& stamp, std::int64_t count)
{
    return stamp.id < 0 ? ProducerStateManager::Repeat{} : partition.producers().check(stamp, count);
}

/// The same batch without its first `count` records.
Result<void> dropFirstRecords(std::string& batch, std::int64_t count)
{
    const BatchHeader header = BatchHeader::read(batch);
    BatchBuilder rest;
    rest.setProducer(header.producer().after(count));
    const auto unpacked = forEachRecord(batch, [&](const RecordView& record) {
        if (record.offset >= header.baseOffset + count)
            rest.add(record);
        return true;
    });
    batch.clear();
    return unpacked ? rest.finish(header.codec(), batch) : fail(unpacked.error());
}

} // namespace

Result<void> Broker::admit(Caller caller, Topic& partition, const ProduceRequest& request,
                           std::span<const Payload> records)
{
    auto accepted = partition.checkLeader();
    if (accepted && request.acks == Acks::All && partition.replicas()) {
        accepted = partition.replicas()->checkEnoughInSync();
        accepted = accepted ? m_acks.checkRoom() : accepted;
    }
    if (!accepted && (partition.replicas() || request.isFollowed))
        announce({caller.origin,
                  partition.where(),
                  {},
                  event::ProduceOutcome{event::ProduceOutcome::Kind::Refused,
                                        ++m_lastTicket,
                                        request.acks,
                                        {},
                                        0,
                                        accepted.error(),
                                        request.isRetry}});
    accepted = accepted ? partition.checkRecords(records) : accepted;
    return accepted ? partition.pullBackCommits() : accepted;
}

void Broker::append(Caller caller, const std::shared_ptr<Topic>& partition, ProduceRequest request,
                    Reply<ProduceResponse> reply)
{
    ProducerStamp& stamp = request.packing.producer;
    std::vector<Payload>& batch = request.batch;
    const auto repeat = repeatOf(*partition, stamp, std::ssize(batch));
    if (!repeat)
        return reply(fail(repeat.error()));
    if (repeat->count == std::ssize(batch)) {
        return acknowledge(caller, partition, request, {repeat->baseOffset, repeat->end},
                           {.baseOffset = repeat->baseOffset, .records = {}, .isRepeat = true}, std::move(reply));
    }
    batch.erase(batch.begin(), batch.begin() + repeat->count); // The old leader's followers had got this far.
    stamp = stamp.after(repeat->count);

    auto appended = partition->append(batch, m_clock.now(), request.packing);
    if (!appended)
        return reply(fail(appended.error()));
    const OffsetRange offsets{appended->baseOffset, appended->baseOffset + std::ssize(batch)};
    if (stamp.id >= 0)
        partition->producers().note(stamp, std::ssize(batch), offsets.first);

    if (appended->records.sizeBytes() > event::Appended::commandLineBytes)
        batch = {};
    spread(caller, *partition,
           {offsets, appended->writtenBytes, std::move(batch), appended->batches, std::move(request.routing)},
           request.acks, appended->storedBytes);
    acknowledge(caller, partition, request, offsets,
                {repeat->count > 0 ? repeat->baseOffset : offsets.first, std::move(appended->records)},
                std::move(reply));
}

void Broker::producePacked(Caller caller, const TopicPartition& where, std::string& batches, Acks acks,
                           Reply<ProduceResponse> reply, Milliseconds timeout)
{
    const auto topic = findWritable(where, {}, Needs::Log);
    if (topic && *topic == m_topics.commits().topic())
        return reply(keptByBroker(where.topic));
    const BatchHeader header = batches.size() >= BatchHeader::bytes ? BatchHeader::read(batches) : BatchHeader{};
    const ProducerStamp stamp = header.producer();
    const ProduceRequest request{
        .where = where, .batch = {}, .packing = {.producer = stamp}, .acks = acks, .timeout = timeout};
    if (const auto accepted = topic ? admit(caller, **topic, request, {}) : fail(topic.error()); !accepted)
        return reply(fail(accepted.error()));

    const auto repeat = repeatOf(**topic, stamp, header.recordCount);
    if (!repeat)
        return reply(fail(repeat.error()));
    if (repeat->count > 0 && repeat->count == header.recordCount) {
        return acknowledge(caller, *topic, request, {repeat->baseOffset, repeat->end},
                           {.baseOffset = repeat->baseOffset, .records = {}, .isRepeat = true}, std::move(reply));
    }

    // A crash in the middle of a write can leave a batch's first lines in a plain log.
    const auto trimmedBatch = repeat->count > 0 ? dropFirstRecords(batches, repeat->count) : Result<void>{};
    const auto appended = trimmedBatch ? (*topic)->appendPacked(batches) : fail(trimmedBatch.error());
    if (!appended)
        return reply(fail(appended.error()));
    const OffsetRange offsets{appended->baseOffset, (*topic)->log().logEndOffset()};
    if (stamp.id >= 0)
        (*topic)->producers().note(stamp.after(repeat->count), header.recordCount - repeat->count, offsets.first);
    if (!offsets.isEmpty())
        spread(caller, **topic, {offsets, appended->writtenBytes, {}, appended->batches}, acks, batches);
    acknowledge(caller, *topic, request, offsets, {repeat->count > 0 ? repeat->baseOffset : offsets.first, {}},
                std::move(reply));
}

void Broker::spread(Caller caller, Topic& partition, event::Appended appended, Acks acks, std::string_view fresh)
{
    ReplicaSet* replicas = partition.replicas();
    appended.wokenFetches = replicas ? 0 : m_waiting.countOn(partition.where());
    appended.leader = replicas ? replicas->state().leader : std::nullopt;
    appended.acks = acks;
    announce({caller.origin, partition.where(), {}, std::move(appended)});
    if (replicas)
        replicas->followLeader(fresh);
}

void Broker::acknowledge(Caller caller, const std::shared_ptr<Topic>& partition, const ProduceRequest& request,
                         OffsetRange offsets, ProduceResponse response, Reply<ProduceResponse> reply)
{
    using Kind = event::ProduceOutcome::Kind;
    const TopicPartition where = partition->where();
    const bool hasCopies = partition->replicas() != nullptr;
    const bool waits = hasCopies && request.acks == Acks::All && partition->replicas()->highWatermark() < offsets.end;
    event::ProduceOutcome told{Kind::Waiting, response.ticket = ++m_lastTicket, request.acks, offsets,
                               hasCopies ? partition->replicas()->epochAt(offsets.end - 1) : 0};
    told.isRetry = request.isRetry;
    told.isIdempotent = request.packing.producer.id >= 0;
    told.hasWaited = waits;
    if (waits)
        announce({caller.origin, where, {}, told});

    Reply<void> answer = [=, this, isTold = hasCopies || request.isFollowed, response = std::move(response),
                          reply = std::move(reply)](const Result<void>& outcome) mutable {
        told.kind = !outcome ? Kind::Failed : response.isRepeat ? Kind::Repeat : Kind::Acknowledged;
        told.error = outcome ? std::nullopt : std::optional(outcome.error());
        if (isTold)
            announce({waits ? Origin::Paced : caller.origin, where, {}, told});
        reply(outcome ? Result<ProduceResponse>(std::move(response)) : fail(outcome.error()));
    };
    if (waits) {
        // An outside client's patience runs out even while the window's time stands still.
        Clock* clock = isOutside(caller.origin) ? &m_clock : &m_topics.replication().pacedClock;
        answer = [=, this, timeout = request.timeout, epoch = partition->partition().leaderEpoch,
                  then = std::move(answer)](const Result<void>& durable) {
            if (durable)
                m_acks.add(partition, epoch, offsets.end, *clock, timeout, then);
            else
                then(durable);
        };
    }
    m_pending.afterAppend(partition, std::move(answer));
    if (m_isSandbox)
        m_pending.flush();
    if (hasCopies)
        settleReplicas();
    else
        m_waiting.wake(where);
}

std::int64_t Broker::newProducerId()
{
    // From the clock, so that it differs from those in any log, even one that was copied from another data folder.
    return m_lastProducerId = std::max(m_lastProducerId + 1, m_clock.now());
}

} // namespace minikafka

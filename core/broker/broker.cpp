// Produce, fetch and commit. The requests that only manage topics and groups are in broker_admin.cpp.
#include "core/broker/broker.h"

#include "core/text/text.h"

#include <set>

namespace minikafka {
namespace {

Result<void> checkBatch(const std::vector<Payload>& batch, std::int64_t maxMessageBytes)
{
    if (std::ssize(batch) > limits::maxBatchRecords)
        return fail(ErrorCode::TooLarge,
                    concat("The limit is ", counted(limits::maxBatchRecords, "record"), " in one request."));
    for (const Payload& payload : batch) {
        if (const auto bytes = batchBytesAlone(payload); bytes > maxMessageBytes)
            return fail(ErrorCode::TooLarge,
                        concat("A record of ", withCommas(bytes), " bytes is over max.message.bytes, which is ",
                               withCommas(maxMessageBytes), ". Nothing was stored."));
    }
    return {};
}

} // namespace

void Broker::produce(Caller caller, ProduceRequest request, Reply<ProduceResponse> reply)
{
    // A request that is refused for its size creates no topic.
    if (auto valid
        = m_topics.known(request.where.topic) ? Result<void>{} : checkBatch(request.batch, limits::maxMessageBytes);
        !valid)
        return reply(fail(valid.error()));
    const auto topic = findWritable(request.where, caller, Needs::Log);
    if (!topic)
        return reply(fail(topic.error()));
    if (*topic == m_topics.commits().topic())
        return reply(keptByBroker(request.where.topic));
    if (auto valid = checkBatch(request.batch, (*topic)->maxMessageBytes()); !valid)
        return reply(fail(valid.error()));
    if (request.batch.empty())
        return reply(ProduceResponse{(*topic)->log().logEndOffset(), {}});

    auto appended = (*topic)->append(request.batch, m_clock.now(), request.packing);
    if (!appended)
        return reply(fail(appended.error()));

    constexpr std::int64_t commandLineBytes = 4096;
    const OffsetRange offsets{appended->baseOffset, appended->baseOffset + std::ssize(request.batch)};
    if (appended->records.sizeBytes() > commandLineBytes)
        request.batch = {};
    announce({caller.origin,
              request.where,
              {},
              event::Appended{offsets, appended->writtenBytes, std::move(request.batch), appended->batches}});

    ProduceResponse response{offsets.first, std::move(appended->records)};
    m_pending.afterAppend(
        *topic, [reply = std::move(reply), response = std::move(response)](const Result<void>& durable) mutable {
            reply(durable ? Result<ProduceResponse>(std::move(response)) : fail(durable.error()));
        });
    if (m_isSandbox)
        m_pending.flush();
    m_waiting.wake(request.where.topic);
}

void Broker::fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply)
{
    if (auto valid = checkGroupName(request.group.value_or("")); !valid)
        return reply(fail(valid.error()));
    const auto topic = m_topics.findOnline(request.where, caller, request.group ? Needs::LogAndCommits : Needs::Log);
    if (!topic)
        return reply(fail(topic.error()));

    if (request.time) {
        const auto found = (*topic)->log().offsetForTime(*request.time);
        if (!found)
            return reply(fail(found.error()));
        request.offset = *found;
    }
    const PartitionInfo partition = (*topic)->partition();
    const auto committed = request.group ? (*topic)->committed(*request.group) : std::nullopt;
    const Offset start = request.offset.value_or(committed.value_or(partition.logStartOffset));
    if (start != partition.highWatermark || request.maxWait <= Milliseconds(0))
        return reply(readNow(caller, request, **topic, start));

    // Nothing to read yet. Much can happen while we wait, so the topic is looked up afresh, and is not created again.
    request.maxWait = std::min(request.maxWait, limits::maxWait);
    const auto waiting = m_waiting.add(request, [this, caller, request, start, reply] {
        const auto current = m_topics.findOnline(request.where, {}, Needs::Log);
        reply(current ? readNow(caller, request, **current, start) : fail(current.error()));
    });
    if (!waiting)
        reply(fail(waiting.error()));
}

Result<FetchResponse> Broker::readNow(Caller caller, const FetchRequest& request, Topic& topic, Offset start)
{
    const PartitionInfo partition = topic.partition();
    if (!partition.isInRange(start))
        return fail(ErrorCode::OffsetOutOfRange,
                    concat("offset out of range: start=", start, ", high_watermark=", partition.highWatermark,
                           partition.logStartOffset > 0 ? concat(", log_start_offset=", partition.logStartOffset,
                                                                 ". What lay before the log start has expired.")
                                                        : ""));

    auto read = topic.log().read(start, {request.maxRecords, request.maxBytes});
    if (!read)
        return fail(read.error());

    const OffsetRange offsets{start, read->nextOffset};
    if (request.group && caller.origin == Origin::Http)
        topic.noteFetch(*request.group, offsets);
    announce({caller.origin, request.where, request.group,
              event::Fetched{offsets, read->records.count(), request.maxRecords, !request.offset}});
    return FetchResponse{start, read->nextOffset, partition.highWatermark, std::move(read->records)};
}

void Broker::offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply)
{
    const auto topic = m_topics.findOnline(where, {}, Needs::Log);
    reply(topic ? (*topic)->log().offsetForTime(time) : fail(topic.error()));
}

void Broker::commit(Caller caller, CommitRequest request, Reply<void> reply)
{
    if (auto valid = checkGroupName(request.group); !valid)
        return reply(valid);
    const auto topic = findWritable(request.where, caller, Needs::LogAndCommits);
    if (!topic)
        return reply(fail(topic.error()));

    // Kafka would store any number at all. A number outside the log is nearly always a slip, so we say so.
    const PartitionInfo partition = (*topic)->partition();
    if (!partition.isInRange(request.nextOffset))
        return reply(fail(ErrorCode::OffsetOutOfRange, concat("next_offset must be between ", partition.logStartOffset,
                                                              " and ", partition.highWatermark)));
    if (auto room = checkRoomForGroup(**topic, request.group); !room)
        return reply(room);

    m_pending.storeOffset(*topic, request.group, request.nextOffset,
                          [this, caller, request, reply = std::move(reply)](const Result<std::optional<Offset>>& old) {
                              if (!old)
                                  return reply(fail(old.error()));
                              announce({caller.origin, request.where, request.group,
                                        event::Committed{*old, request.nextOffset, request.isReset}});
                              reply({});
                          });
}

void Broker::committed(Caller caller, const TopicPartition& where, const std::string& group,
                       Reply<CommittedResponse> reply)
{
    if (auto valid = checkGroupName(group); !valid)
        return reply(fail(valid.error()));
    const auto topic = m_topics.findOnline(where, caller);
    if (!topic)
        return reply(fail(topic.error()));
    reply(CommittedResponse{(*topic)->partition(), (*topic)->committed(group)});
}

Result<std::shared_ptr<Topic>> Broker::findWritable(const TopicPartition& where, Caller caller, Needs needs)
{
    if (auto writable = folder().checkWritable(); !writable)
        return fail(writable.error());
    return m_topics.findOnline(where, caller, needs);
}

/// A group is one thing across the cluster, however many topics it has commits on.
Result<void> Broker::checkRoomForGroup(const Topic& topic, const std::string& group) const
{
    if (topic.committed(group))
        return {};
    std::size_t commits = 0;
    for (const auto& [name, other] : m_topics.all()) {
        if (other->committed(group))
            return {};
        commits += other->committed().size();
    }
    if (commits < limits::maxGroups)
        return {};

    std::set<std::string_view> groups;
    for (const auto& [name, other] : m_topics.all()) {
        for (const auto& [known, offset] : other->committed())
            groups.insert(known);
    }
    if (groups.size() < limits::maxGroups)
        return {};
    return fail(ErrorCode::LimitReached,
                concat("The limit is ", counted(limits::maxGroups, "group"), ". Delete one first."));
}

} // namespace minikafka

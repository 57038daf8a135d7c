// Produce, fetch and commit. What becomes of a write is in broker_append.cpp, and the other requests are in the
// broker_*.cpp beside this.
#include "core/kafka/broker/broker.h"

#include "core/base/text/text.h"

namespace minikafka {
namespace {

Result<Offset> visibleOffsetForTime(Topic& topic, TimestampMs time)
{
    const auto found = topic.log().offsetForTime(time);
    return found ? Result<Offset>(std::clamp(*found, topic.partition().logStartOffset, topic.partition().highWatermark))
                 : found;
}

Result<void> checkRoomForMetadata(const Topic& partition, const CommitRequest& request)
{
    std::int64_t bytes = std::ssize(request.metadata);
    if (bytes == 0)
        return {};
    for (const auto& [group, commit] : partition.committed())
        bytes += group == request.group ? 0 : std::ssize(commit.metadata);
    if (bytes <= limits::maxCommitMetadataBytes)
        return {};
    return fail(ErrorCode::TooLarge, concat("The limit is ", byteSize(limits::maxCommitMetadataBytes),
                                            " of commit metadata on one partition."));
}

} // namespace

void Broker::produce(Caller caller, ProduceRequest request, Reply<ProduceResponse> reply)
{
    // A request that is refused for its size creates no topic.
    const bool isKnown = m_topics.known(request.where.topic) || m_topics.find(request.where.topic);
    if (auto valid = isKnown ? Result<void>{} : checkSizes(request.batch, limits::maxMessageBytes); !valid)
        return reply(fail(valid.error()));
    if (const auto known = m_topics.known(request.where.topic); known && known->partitionCount() > 1)
        return produceToSeveral(caller, *known, std::move(request), std::move(reply));

    for (const int named : request.partitions)
        request.where.partition = std::max(request.where.partition, named);
    const auto topic = findWritable(request.where, caller, Needs::Log);
    if (!topic)
        return reply(fail(topic.error()));
    if (*topic == m_topics.commits().topic())
        return reply(keptByBroker(request.where.topic));
    if (auto valid = admit(caller, **topic, request, request.batch); !valid)
        return reply(fail(valid.error()));
    if (request.batch.empty())
        return reply(ProduceResponse{(*topic)->log().logEndOffset(), {}});
    append(caller, *topic, std::move(request), std::move(reply));
}

void Broker::fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply)
{
    if (auto valid = checkGroupName(request.group.value_or("")); !valid)
        return reply(fail(valid.error()));
    const auto topic = m_topics.findServed(request.where, caller, request.group ? Needs::LogAndCommits : Needs::Log);
    if (!topic)
        return reply(fail(topic.error()));

    request.where = (*topic)->where();
    if (request.time) {
        const auto found = visibleOffsetForTime(**topic, *request.time);
        if (!found)
            return reply(fail(found.error()));
        request.offset = *found;
    }
    if (auto known = request.group && !request.offset ? (*topic)->checkCommitIsKnown(*request.group) : Result<void>{};
        !known)
        return reply(fail(known.error()));
    const PartitionInfo partition = (*topic)->partition();
    const auto committed = request.group ? (*topic)->committed(*request.group) : std::nullopt;
    const Offset start = request.offset.value_or(committed.value_or(partition.logStartOffset));
    if (start != partition.highWatermark || request.maxWait <= Milliseconds(0))
        return reply(readNow(caller, request, **topic, start));

    // Nothing to read yet. Much can happen while we wait, so the topic is looked up afresh, and is not created again.
    request.maxWait = std::min(request.maxWait, limits::maxWait);
    const auto waiting = m_waiting.add(request, [this, caller, request, start, reply] {
        const auto current = m_topics.findServed(request.where, {}, Needs::Log);
        reply(current ? readNow(caller, request, **current, start) : fail(current.error()));
    });
    if (waiting)
        announce({caller.origin, request.where, request.group, event::FetchWaits{start, request.maxWait}});
    else
        reply(fail(waiting.error()));
}

Result<FetchResponse> Broker::readNow(Caller caller, const FetchRequest& request, Topic& topic, Offset start)
{
    const PartitionInfo partition = topic.partition();
    if (!partition.isInRange(start))
        return outOfRange(start, {partition.logStartOffset, partition.highWatermark});

    auto read = topic.log().read(start, {request.maxRecords, request.maxBytes, partition.highWatermark});
    if (!read)
        return fail(read.error());

    const OffsetRange offsets{start, read->nextOffset};
    if (request.group && caller.origin == Origin::Http && !request.isByMember)
        topic.noteFetch(*request.group, offsets);
    announce({caller.origin, request.where, request.group,
              event::Fetched{offsets, read->records.count(), request.maxRecords, !request.offset, request.isByMember}});
    return FetchResponse{start, read->nextOffset, partition.highWatermark, std::move(read->records)};
}

void Broker::peek(const FetchRequest& request, Reply<FetchResponse> reply)
{
    const auto topic = m_topics.findServed(request.where, {}, Needs::Log);
    if (!topic)
        return reply(fail(topic.error()));
    const PartitionInfo partition = (*topic)->partition();
    const Offset start
        = std::max(std::min(request.offset.value_or(0), partition.highWatermark), partition.logStartOffset);
    auto read = (*topic)->log().read(start, {request.maxRecords, request.maxBytes, partition.highWatermark});
    if (!read)
        return reply(fail(read.error()));
    reply(FetchResponse{start, read->nextOffset, partition.highWatermark, std::move(read->records)});
}

void Broker::offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply)
{
    const auto topic = m_topics.findServed(where, {}, Needs::Log);
    reply(topic ? visibleOffsetForTime(**topic, time) : fail(topic.error()));
}

void Broker::commit(Caller caller, CommitRequest request, Reply<void> reply)
{
    if (auto valid = checkGroupName(request.group); !valid)
        return reply(valid);
    const auto topic = findWritable(request.where, caller, Needs::LogAndCommits);
    if (!topic)
        return reply(fail(topic.error()));

    request.where = (*topic)->where();
    if (auto accepted = m_groups.checkCommit(request); !accepted)
        return reply(accepted);

    // Kafka would store any number at all. A number outside the log is nearly always a slip, so we say so.
    // But not to a member, whom retention may overtake in mid-batch, nor to a Kafka client, which does not expect it.
    const PartitionInfo partition = (*topic)->partition();
    const bool isLate
        = request.identity.generation >= 0 && request.nextOffset >= 0 && request.nextOffset < partition.logStartOffset;
    if (!partition.isInRange(request.nextOffset) && !isLate && caller.origin != Origin::Kafka)
        return reply(fail(ErrorCode::OffsetOutOfRange, concat("next_offset must be between ", partition.logStartOffset,
                                                              " and ", partition.highWatermark)));
    auto ready = checkRoomForGroup(**topic, request.group);
    if (ready)
        ready = checkRoomForMetadata(**topic, request);
    if (ready && request.nextOffset > partition.logEndOffset) // Now, or this commit would later look like an old one.
        ready = (*topic)->pullBackCommits();
    if (!ready)
        return reply(ready);

    m_pending.storeOffset(*topic, request.group, CommittedOffset{request.nextOffset, request.metadata},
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
    if (auto known = group.empty() ? Result<void>{} : (*topic)->checkCommitIsKnown(group); !known)
        return reply(fail(known.error()));
    const auto offset = (*topic)->committed(group);
    reply(CommittedResponse{(*topic)->partition(), offset, offset ? (*topic)->committed().at(group).metadata : ""});
}

Result<std::shared_ptr<Topic>> Broker::findWritable(const TopicPartition& where, Caller caller, Needs needs)
{
    if (auto writable = folder().checkWritable(); !writable)
        return fail(writable.error());
    return m_topics.findOnline(where, caller, needs);
}

} // namespace minikafka

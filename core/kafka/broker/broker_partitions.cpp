// The requests that concern several partitions of a topic at once: spreading records over them, and adding more.
// Kafka's broker never chooses a partition. Ours does for clients that have no library to do it, such as curl.
#include "core/base/text/text.h"
#include "core/kafka/api/sharing.h"
#include "core/kafka/broker/broker.h"

namespace minikafka {

void Broker::produceToSeveral(Caller caller, Topic& topic, ProduceRequest request, Reply<ProduceResponse> reply)
{
    const auto response = std::make_shared<ProduceResponse>();
    response->placements.resize(request.batch.size());
    auto shares = shareOut(request, topic.partitionCount(), topic.stickyPartition);

    if (shares.size() > 1 && request.packing.producer.id >= 0)
        return reply(
            fail(ErrorCode::InvalidArgument,
                 "An idempotent producer numbers its records for each partition by itself, so it must name one."));

    // All is checked before anything is written. After that only the disk can refuse.
    std::vector<std::shared_ptr<Topic>> targets;
    for (const auto& [number, share] : shares) {
        const auto partition = findWritable({request.where.topic, number}, {caller.origin}, Needs::Log);
        if (auto valid = partition ? admit(caller, **partition, request, share.records) : fail(partition.error());
            !valid)
            return reply(fail(valid.error()));
        targets.push_back(*partition);
    }

    const auto joint = std::make_shared<JointReply>([response, reply = std::move(reply)](const Result<void>& stored) {
        reply(stored ? Result<ProduceResponse>(std::move(*response)) : fail(stored.error()));
    });
    auto target = targets.begin();
    for (auto share = shares.begin(); share != shares.end() && !joint->hasFailed(); ++share) {
        ProduceRequest one{{request.where.topic, share->first},
                           std::move(share->second.records),
                           request.packing,
                           {},
                           request.acks,
                           request.timeout,
                           request.routing.value_or(share->second.routing),
                           request.isFollowed,
                           request.isRetry};
        append(caller, *target++, std::move(one),
               [response, number = share->first, places = share->second.places, isFirst = share == shares.begin(),
                part = joint->part()](Result<ProduceResponse> stored) {
                   const bool hasWaited
                       = !stored
                         && (stored.error().code == ErrorCode::NotLeader || stored.error().code == ErrorCode::TimedOut);
                   if (hasWaited)
                       stored.error().message += concat(" That was partition ", number, ".");
                   else if (!stored && !isFirst)
                       stored.error().message += concat(" That was partition ", number,
                                                        ". Records for the partitions before it were stored.");
                   if (!stored)
                       return part(fail(stored.error()));
                   for (Offset offset = stored->baseOffset; const std::size_t place : places)
                       response->placements[place] = {number, offset++};
                   if (places.front() == 0) {
                       response->baseOffset = stored->baseOffset;
                       response->records = std::move(stored->records);
                       response->isRepeat = stored->isRepeat;
                       response->ticket = stored->ticket;
                   }
                   part({});
               });
    }
}

Result<void> Broker::addPartitions(Caller caller, SegmentedTopic& topic, int count)
{
    const int before = topic.partitionCount();
    if (count < before)
        return fail(ErrorCode::InvalidArgument,
                    concat(topic.name(), " has ", counted(before, "partition"), ", and cannot go down to ", count,
                           ": their records would have nowhere to go. Kafka refuses this too."));
    if (count == before)
        return {};
    auto added = m_topics.checkRoomFor(count, before);
    if (added)
        added = topic.addPartitions(count);
    if (added)
        announce({caller.origin, {topic.name()}, {}, event::PartitionsAdded{before, count}});
    return added;
}

int Broker::partitionCount(const std::string& topic) const
{
    const auto known = m_topics.known(topic);
    return known ? known->partitionCount() : 0;
}

} // namespace minikafka

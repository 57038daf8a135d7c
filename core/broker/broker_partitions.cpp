// The requests that concern several partitions of a topic at once: spreading records over them, and adding more.
#include "core/broker/broker.h"
#include "core/record/partitioner.h"
#include "core/text/text.h"

namespace minikafka {
namespace {

/// What goes to one partition.
struct Share {
    std::vector<Payload> records;
    std::vector<std::size_t> places; ///< Of each record in the request.
    Routing routing;                 ///< Of the last.
};

/// This is the producer's job in Kafka, done by its client library. Our Cluster stands for that library too.
std::map<int, Share> shareOut(ProduceRequest& request, int partitionCount, int& sticky)
{
    std::map<int, Share> shares;
    std::int64_t stuckBytes = 0;
    for (std::size_t place = 0; place < request.batch.size(); ++place) {
        Payload& record = request.batch[place];
        int partition = place < request.partitions.size() ? request.partitions[place] : anyPartition;
        partition = partition == anyPartition ? request.where.partition : partition;
        const Routing routing = Routing::of(record, partition != anyPartition);
        if (partition == anyPartition && record.key) {
            partition = partitionOfKey(*record.key, partitionCount);
        } else if (partition == anyPartition) {
            // With no key any partition will do. Staying on one until its batch is full makes for fewer, larger writes.
            if (stuckBytes > 0 && stuckBytes + contentBytesOf(record) > request.packing.batchBytes) {
                ++sticky;
                stuckBytes = 0;
            }
            stuckBytes += contentBytesOf(record);
            partition = sticky %= partitionCount;
        }
        Share& share = shares[partition];
        share.records.push_back(std::move(record));
        share.places.push_back(place);
        share.routing = routing;
    }
    sticky += stuckBytes > 0 ? 1 : 0;
    return shares;
}

} // namespace

void Broker::produceToSeveral(Caller caller, Topic& topic, ProduceRequest request, Reply<ProduceResponse> reply)
{
    const auto response = std::make_shared<ProduceResponse>();
    response->placements.resize(request.batch.size());
    const int count = topic.partitionCount();
    auto shares = shareOut(request, count, topic.stickyPartition);

    // All is checked before anything is written. After that only the disk can refuse.
    std::vector<std::shared_ptr<Topic>> targets;
    for (const auto& [number, share] : shares) {
        const auto partition = findWritable({request.where.topic, number}, {caller.origin}, Needs::Log);
        if (auto valid = partition ? (*partition)->checkRecords(share.records) : fail(partition.error()); !valid)
            return reply(fail(valid.error()));
        targets.push_back(*partition);
    }

    const auto joint = std::make_shared<JointReply>([response, reply = std::move(reply)](const Result<void>& stored) {
        reply(stored ? Result<ProduceResponse>(std::move(*response)) : fail(stored.error()));
    });
    auto target = targets.begin();
    for (auto share = shares.begin(); share != shares.end() && !joint->hasFailed(); ++share) {
        share->second.routing.partitionCount = count;
        append(caller, *target++, std::move(share->second.records), request.packing, share->second.routing,
               [response, number = share->first, places = share->second.places, isFirst = share == shares.begin(),
                part = joint->part()](Result<ProduceResponse> stored) {
                   if (!stored && !isFirst)
                       stored.error().message += concat(" That was partition ", number,
                                                        ". Records for the partitions before it were stored.");
                   if (!stored)
                       return part(fail(stored.error()));
                   for (Offset offset = stored->baseOffset; const std::size_t place : places)
                       response->placements[place] = {number, offset++};
                   if (places.front() == 0) {
                       response->baseOffset = stored->baseOffset;
                       response->records = std::move(stored->records);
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

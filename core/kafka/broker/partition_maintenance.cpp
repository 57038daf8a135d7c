#include "core/kafka/broker/partition_maintenance.h"

#include "core/kafka/log/segments/layout.h"
#include "core/kafka/partition/replication.h"

namespace minikafka {
namespace {

Result<void> checkPolicy(const std::string& topic, const LogConfig& config, Maintenance maintenance)
{
    if (maintenance == Maintenance::Compact && !config.compacts)
        return fail(ErrorCode::Conflict, topic + " is not a compacted topic. Set its cleanup.policy to compact first.");
    if (maintenance == Maintenance::Expire && !config.deletes)
        return fail(ErrorCode::Conflict, "Nothing in ", topic,
                    " expires: its cleanup.policy is compact, without delete.");
    return {};
}

} // namespace

void PartitionMaintenance::maintain(Caller caller, const TopicPartition& where, Maintenance maintenance,
                                    Reply<MaintenanceResponse> reply)
{
    if (where.partition == anyPartition)
        return maintainAll(caller, where.topic, maintenance, std::move(reply));
    const auto partition = m_logs.findWritable(where);
    const auto log = partition ? (*partition)->writableSegments() : fail(partition.error());
    if (auto allowed = log ? checkPolicy(where.topic, (*log)->config(), maintenance) : fail(log.error()); !allowed)
        return reply(fail(allowed.error()));
    if (maintenance == Maintenance::Roll)
        reply(roll(caller, **partition, **log));
    else
        m_cleaner.clean(*partition, maintenance, caller.origin, std::move(reply));
}

void PartitionMaintenance::maintainAll(Caller caller, const std::string& name, Maintenance maintenance,
                                       Reply<MaintenanceResponse> reply)
{
    const auto total = std::make_shared<MaintenanceResponse>();
    const auto joint = std::make_shared<JointReply>([total, reply = std::move(reply)](const Result<void>& done) {
        reply(done ? Result<MaintenanceResponse>(*total) : fail(done.error()));
    });
    const int count = m_logs.known(name) ? m_logs.known(name)->partitionCount() : 1;
    for (int number = 0; number < count && !joint->hasFailed(); ++number) {
        maintain(caller, {name, number}, maintenance,
                 [total, part = joint->part()](const Result<MaintenanceResponse>& done) {
                     if (!done)
                         return part(fail(done.error()));
                     total->partition.add(done->partition);
                     total->partition.activeSegment = done->partition.activeSegment;
                     total->expiredRecords += done->expiredRecords;
                     total->compactedRecords += done->compactedRecords;
                     part({});
                 });
    }
}

Result<MaintenanceResponse> PartitionMaintenance::roll(Caller caller, Partition& partition, SegmentedLog& log)
{
    if (log.segments().size() >= SegmentedLog::maxSegments)
        return fail(ErrorCode::LimitReached, "The limit is ", counted(SegmentedLog::maxSegments, "segment"),
                    " in a log.");
    const SegmentInfo before = log.infoOf(log.segments().size() - 1);
    if (auto rolled = log.roll(before.offsets.end); !rolled)
        return fail(rolled.error());
    m_context.announce(caller.origin, partition.where(), event::Rolled{before.offsets});
    if (partition.replication())
        partition.replication()->wakeFollowers();
    return MaintenanceResponse{partition.info()};
}

Result<Offset> PartitionMaintenance::deleteRecords(Caller caller, const TopicPartition& where, Offset before)
{
    const auto found = m_logs.findWritable(where);
    const auto log = found ? (*found)->writableSegments() : fail(found.error());
    if (!log)
        return fail(log.error());
    Partition& partition = **found;
    const PartitionInfo was = partition.info();
    if (!(*log)->config().deletes)
        return fail(ErrorCode::Conflict, "The cleanup.policy of ", where.topic, " is compact, without delete.");
    if (before < 0 || before > was.highWatermark)
        return fail(ErrorCode::OffsetOutOfRange, "The high watermark is ", was.highWatermark, ".");
    if (before <= was.logStartOffset)
        return was.logStartOffset;

    const auto moved = partition.deleteRecordsBefore(before);
    if (partition.replication())
        partition.replication()->wakeFollowers();
    if (!moved)
        return fail(moved.error());
    const PartitionInfo now = partition.info();
    m_context.announce(caller.origin, where,
                       event::Expired{{was.logStartOffset, before},
                                      std::max<std::int64_t>(was.segmentCount - now.segmentCount, 0),
                                      was.recordCount - now.recordCount,
                                      was.sizeBytes - now.sizeBytes,
                                      ExpiryCause::Request});
    m_replicas.waitingFetches().wakeSoon(where.topic);
    return before;
}

void PartitionMaintenance::lookUp(Caller caller, const TopicPartition& where, Offset offset, Reply<Lookup> reply)
{
    const auto partition = m_logs.findServed(where);
    if (!partition)
        return reply(fail(partition.error()));
    const auto log = (*partition)->segments();
    auto found = log ? traceLookup(*log, offset) : isPlainTopic(where.topic);
    if (found)
        m_context.announce(caller.origin, (*partition)->where(), event::Found{std::make_shared<const Lookup>(*found)});
    reply(std::move(found));
}

Result<PartitionInfo> PartitionMaintenance::elect(Caller caller, const TopicPartition& where, bool isUnclean)
{
    m_replicas.flush();
    const auto partition = m_logs.findWritable(where);
    if (!partition)
        return fail(partition.error());
    Result<bool> elected = false;
    if (Replication* replication = (*partition)->startReplicating(); replication && isUnclean)
        replication->electUnclean();
    else if (replication)
        elected = replication->electPreferred(caller.origin);
    m_replicas.answerWaiting();
    return elected ? Result<PartitionInfo>((*partition)->info()) : fail(elected.error());
}

void PartitionMaintenance::electPreferredLeaders(Caller caller, const std::string& topic, Reply<std::int64_t> reply)
{
    m_replicas.flush();
    const auto findAll = [&] { return topic.empty() ? m_logs.allPartitions() : m_logs.findPartitions(topic); };
    const auto partitions = m_logs.folder().checkWritable().then(findAll);
    if (!partitions)
        return reply(fail(partitions.error()));

    Result<std::int64_t> moved = 0;
    BrokerSet notReady;
    for (const auto& partition : *partitions) {
        Replication* replication = moved ? partition->startReplicating() : nullptr;
        if (!replication)
            continue;
        const auto elected = replication->electPreferred(caller.origin);
        moved = elected ? Result<std::int64_t>(*moved + (*elected ? 1 : 0)) : fail(elected.error());
        if (const PartitionInfo info = partition->info(); info.leader != info.replicas.front())
            notReady.add(info.replicas.front());
    }
    if (moved == 0 && !notReady.isEmpty())
        moved = fail(ErrorCode::Conflict, "No leader was moved: ", brokersText(notReady),
                     notReady.size() == 1 ? " is" : " are", " preferred, but not in sync.");
    m_replicas.answerWaiting();
    reply(moved);
}

} // namespace minikafka

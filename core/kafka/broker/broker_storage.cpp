// The requests that concern how a topic is stored: its format and settings, rolling, cleaning and looking inside.
#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"
#include "core/kafka/broker/cleaning.h"
#include "core/kafka/broker/conversion.h"
#include "core/kafka/broker/placement.h"
#include "core/kafka/log/segments/corruption.h"
#include "core/kafka/log/segments/layout.h"
#include "core/kafka/partition/replica_set.h"

#include <tuple>

namespace minikafka {
namespace {

tl::unexpected<Error> isPlain(const std::string& topic)
{
    return fail(ErrorCode::Conflict,
                topic
                    + " is a plain topic: one text file, with no segments, settings, copies or further "
                      "partitions. Convert it to segments first.");
}

/// Only what `wanted` names is compared.
Result<void> checkAgrees(const TopicInfo& topic, TopicFormat format, const TopicOptions& options)
{
    const SettingChanges& wanted = options.settings;
    if (topic.isSegmented() != (format == TopicFormat::Segments))
        return fail(ErrorCode::Conflict, concat(topic.name, " exists already, in the format ", topic.format, "."));
    if (options.partitions && options.partitions != std::ssize(topic.partitions))
        return fail(ErrorCode::Conflict, concat(topic.name, " exists already, with ",
                                                counted(std::ssize(topic.partitions), "partition"), "."));
    if (options.replicas && options.replicas != topic.replicaCount())
        return fail(ErrorCode::Conflict,
                    concat(topic.name, " exists already, with ", counted(topic.replicaCount(), "replica"), "."));
    const auto changed = withChanges(topic.settings, wanted);
    if (!changed)
        return fail(changed.error());
    const TopicSettings would = withDefaults(*changed);
    for (const auto& [name, value] : withDefaults(topic.settings)) {
        if (wanted.contains(name) && would.at(name) != value)
            return fail(ErrorCode::Conflict, concat(topic.name, " exists already, with ", name, "=", value, "."));
    }
    return {};
}

Result<void> checkReplicasMayGrow(const std::string& topic, int before, int count)
{
    if (count >= before)
        return checkReplicaCount(count);
    return fail(ErrorCode::InvalidArgument,
                concat(topic, " has ", counted(before, "replica"), ", and cannot go down to ", count, "."));
}

Result<void> checkPolicy(const std::string& topic, const LogConfig& config, Maintenance maintenance)
{
    if (maintenance == Maintenance::Compact && !config.compacts)
        return fail(ErrorCode::Conflict, topic + " is not a compacted topic. Set its cleanup.policy to compact first.");
    if (maintenance == Maintenance::Expire && !config.deletes)
        return fail(ErrorCode::Conflict,
                    concat("Nothing in ", topic, " expires: its cleanup.policy is compact, without delete."));
    return {};
}

} // namespace

void Broker::createTopicWith(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    if (options == TopicOptions{})
        return createTopic(caller, topic, std::move(reply));
    const TopicFormat format = options.format.value_or(TopicFormat::Segments);
    if (format == TopicFormat::Plain && !options.settings.empty())
        return reply(
            fail(ErrorCode::InvalidArgument, concat("A plain topic has no settings, such as ",
                                                    options.settings.begin()->first, ". Use the format segments.")));
    if (format == TopicFormat::Plain && options.partitions > 1)
        return reply(fail(ErrorCode::InvalidArgument, "A plain topic has one partition. Use the format segments."));
    if (format == TopicFormat::Plain && options.replicas > 1)
        return reply(fail(ErrorCode::InvalidArgument, "A plain topic has one copy. Use the format segments."));
    if (const auto existing = m_topics.find(topic))
        return reply(checkAgrees((*existing)->info(), format, options));
    if (auto valid = checkMinInSync(topic, options); !valid)
        return reply(valid);
    const auto created
        = m_topics.create(topic, {format, options.settings, options.partitions, options.replicas}, caller.origin);
    reply(created ? Result<void>{} : fail(created.error()));
}

void Broker::alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    const auto found = findWritable({topic}, {caller.origin}, Needs::LogAndCommits); // Partition 0 has the settings.
    if (!found)
        return reply(fail(found.error()));
    const auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(*found);
    if (auto valid
        = segmented || options.format == TopicFormat::Segments ? checkMinInSync(topic, options) : Result<void>{};
        !valid)
        return reply(valid);
    if (!segmented && options.format == TopicFormat::Segments) {
        const auto conversion = std::make_shared<Conversion>(m_disk, m_topics, m_pending, topic, options.settings,
                                                             caller.origin, m_events);
        const auto grow = [=, this](const Result<void>& converted) {
            if (converted && (options.partitions || options.replicas))
                alterTopic(caller, topic, {.partitions = options.partitions, .replicas = options.replicas}, reply);
            else
                reply(converted);
        };
        return m_tasks.add([conversion] { return conversion->step(); }, grow);
    }
    if (segmented && options.format == TopicFormat::Plain)
        return reply(fail(ErrorCode::Conflict, "A topic of segments cannot be turned back into a plain one."));
    const int partitions = options.partitions.value_or((*found)->partitionCount());
    const int replicas = options.replicas.value_or(replicaCount(topic));
    if (options.settings.empty() && partitions == (*found)->partitionCount() && replicas == replicaCount(topic))
        return reply({});
    if (!segmented)
        return reply(isPlain(topic));
    if (segmented->isInternal())
        return reply(keptByBroker(topic));

    // All is checked first, since neither partitions nor replicas can be taken away again.
    const auto valid = withChanges(segmented->settings(), options.settings);
    auto done = valid ? checkReplicasMayGrow(topic, replicaCount(topic), replicas) : fail(valid.error());
    if (done)
        done = addPartitions(caller, *segmented, partitions);
    if (done)
        done = addReplicas(caller, *segmented, replicas);
    if (done && !options.settings.empty()) {
        m_pending.flush(); // A setting can bring on an election.
        done = m_reserve.runWithRoom([&] { return segmented->changeSettings(options.settings, caller.origin); });
    }
    settleReplicas();
    reply(done);
}

void Broker::doChore(Caller caller, const std::string& name, Maintenance maintenance, Reply<MaintenanceResponse> reply)
{
    const auto total = std::make_shared<MaintenanceResponse>();
    const auto joint = std::make_shared<JointReply>([total, reply = std::move(reply)](const Result<void>& done) {
        reply(done ? Result<MaintenanceResponse>(*total) : fail(done.error()));
    });
    for (int number = 0; number < std::max(partitionCount(name), 1) && !joint->hasFailed(); ++number) {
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

void Broker::maintain(Caller caller, const TopicPartition& where, Maintenance maintenance,
                      Reply<MaintenanceResponse> reply)
{
    const std::string& name = where.topic;
    if (where.partition == anyPartition)
        return doChore(caller, name, maintenance, std::move(reply));
    const auto topic = findSegmented(where, true);
    const auto log = topic ? (*topic)->writableLog() : fail(topic.error());
    if (auto allowed = log ? checkPolicy(name, (*log)->config(), maintenance) : fail(log.error()); !allowed)
        return reply(fail(allowed.error()));
    if (maintenance == Maintenance::Compact || maintenance == Maintenance::Clean)
        cleanFollowers(*topic, maintenance, caller.origin); // First, so that all is done when the leader answers.
    if (maintenance != Maintenance::Roll)
        return clean(*topic, maintenance, caller.origin, std::move(reply));

    if ((*log)->segments().size() >= SegmentedLog::maxSegments)
        return reply(fail(ErrorCode::LimitReached,
                          concat("The limit is ", counted(SegmentedLog::maxSegments, "segment"), " in a log.")));
    const SegmentInfo before = (*log)->infoOf((*log)->segments().size() - 1);
    if (auto rolled = (*log)->roll(before.offsets.end); !rolled)
        return reply(fail(rolled.error()));
    announce({caller.origin, where, {}, event::Rolled{before.offsets}});
    if ((*topic)->replicas())
        (*topic)->replicas()->followLeader();
    reply(MaintenanceResponse{(*topic)->partition()});
}

void Broker::clean(const std::shared_ptr<SegmentedTopic>& topic, Maintenance maintenance, Origin origin,
                   Reply<MaintenanceResponse> reply)
{
    const auto outcome = std::make_shared<MaintenanceResponse>();
    m_tasks.add([cleaning = std::make_shared<Cleaning>(topic, maintenance, origin, m_clock, m_reserve, m_events,
                                                       outcome)] { return cleaning->step(); },
                [outcome, reply = std::move(reply)](const Result<void>& done) {
                    reply(done ? Result<MaintenanceResponse>(*outcome) : fail(done.error()));
                });
}

void Broker::cleanFollowers(const std::shared_ptr<SegmentedTopic>& topic, Maintenance maintenance, Origin origin)
{
    for (const int follower : topic->replicas() ? topic->replicas()->followers().list() : Assignment{}) {
        if (origin == Origin::Broker && !Cleaning::isDue(*topic, m_clock.now(), follower))
            continue;
        const auto cleaning = std::make_shared<Cleaning>(topic, maintenance, origin, m_clock, m_reserve, m_events,
                                                         std::make_shared<MaintenanceResponse>(), follower);
        m_tasks.add([cleaning] { return cleaning->step(); }, [](const Result<void>&) {}); // The next round tries again.
    }
}

void Broker::cleanWhatIsDue()
{
    m_cleaningTimer = m_clock.after(limits::cleaningInterval, [this] { cleanWhatIsDue(); });
    if (!m_tasks.isIdle() || !folder().checkWritable())
        return;
    m_reserve.refill();
    for (const auto& topic : m_topics.segmented()) {
        cleanFollowers(topic, Maintenance::Clean, Origin::Broker);
        if (!Cleaning::isDue(*topic, m_clock.now()))
            continue;
        clean(topic, Maintenance::Clean, Origin::Broker, [this, topic](const Result<MaintenanceResponse>& done) {
            const bool isNews
                = !done && done.error().code != ErrorCode::Unavailable && done.error().code != ErrorCode::NotFound;
            const std::string trouble = isNews ? "It could not be cleaned. " + done.error().message : "";
            if (std::exchange(topic->cleaningTrouble, trouble) != trouble && isNews)
                announce({Origin::Broker, topic->where(), {}, event::Problem{trouble}});
        });
    }
}

Result<Offset> Broker::deleteRecords(Caller caller, const TopicPartition& where, Offset before)
{
    const auto topic = findSegmented(where, true);
    const auto log = topic ? (*topic)->writableLog() : fail(topic.error());
    if (!log)
        return fail(log.error());
    const PartitionInfo was = (*topic)->partition();
    if ((*topic)->isInternal() || !(*log)->config().deletes)
        return fail(ErrorCode::Conflict, concat("The cleanup.policy of ", where.topic, " is compact, without delete."));
    if (before < 0 || before > was.highWatermark)
        return fail(ErrorCode::OffsetOutOfRange, concat("The high watermark is ", was.highWatermark, "."));
    if (before <= was.logStartOffset)
        return was.logStartOffset;

    if (const auto moved = (*topic)->startLogAt(before); !moved)
        return fail(moved.error());
    const PartitionInfo now = (*topic)->partition();
    announce({caller.origin,
              where,
              {},
              event::Expired{{was.logStartOffset, before},
                             std::max<std::int64_t>(was.segmentCount - now.segmentCount, 0),
                             was.recordCount - now.recordCount,
                             was.sizeBytes - now.sizeBytes,
                             ExpiryCause::Request}});
    m_waiting.wakeSoon(where.topic);
    return before;
}

void Broker::lookUp(Caller caller, const TopicPartition& where, Offset offset, Reply<Lookup> reply)
{
    const auto topic = findSegmented(where, false);
    auto found = topic ? traceLookup(*(*topic)->segments(), offset) : fail(topic.error());
    if (found)
        announce({caller.origin, (*topic)->where(), {}, event::Found{std::make_shared<const Lookup>(*found)}});
    reply(std::move(found));
}

void Broker::fill(Caller caller, const TopicPartition& where, const std::vector<Payload>& batch, std::int64_t count,
                  Reply<void> reply)
{
    if (batch.empty() || count < 1 || count > limits::maxFillRecords)
        return reply(fail(ErrorCode::InvalidArgument,
                          concat("Fill in between 1 and ", counted(limits::maxFillRecords, "record"), ".")));
    const auto topic = findSegmented(where, true);
    const auto log = topic ? (*topic)->writableLog() : fail(topic.error());
    if (log && (*topic)->isInternal())
        return reply(keptByBroker(where.topic));
    const auto ready = log ? (*topic)->pullBackCommits() : fail(log.error());
    const auto appended = ready ? (*log)->appendRepeating(batch, count, m_clock.now()) : fail(ready.error());
    if (!appended)
        return reply(fail(appended.error()));
    const OffsetRange offsets{appended->baseOffset, appended->baseOffset + count};
    spread(caller, **topic, {offsets, appended->writtenBytes, {}, appended->batches}, Acks::Leader, {});
    acknowledge(caller, *topic, {.where = where, .batch = {}, .acks = Acks::Leader}, offsets, {},
                onlyOutcome<ProduceResponse>(std::move(reply)));
}

void Broker::corrupt(Caller caller, const TopicPartition& where, Corruption corruption, std::optional<Offset> offset,
                     Reply<void> reply)
{
    if (!m_isSandbox)
        return Cluster::corrupt(caller, where, corruption, offset, std::move(reply));
    const auto topic = findSegmented(where, true);
    auto log = topic ? (*topic)->writableLog() : fail(topic.error());
    const auto plan = log ? planCorruption(**log, corruption, offset) : fail(log.error());
    if (!plan)
        return reply(fail(plan.error()));

    // Kafka syncs a segment soon after it rolls. A sandbox has no background, so this is that moment.
    while (!(*log)->syncNextClosed(INT64_MAX).value_or(true)) {}
    std::ignore = (*log)->checkpoint();
    log->reset();
    (*topic)->crash();
    const auto harmed = corruptFiles(m_disk, *plan);
    if (harmed)
        announce({caller.origin, (*topic)->where(), {}, event::Corrupted{corruption, plan->story, plan->segment}});
    (*topic)->load(true);
    m_topics.commits().refresh();
    (*topic)->announce(event::TopicLoaded::Cause::Recovered);
    settleReplicas();
    reply(harmed);
}

Result<std::shared_ptr<SegmentedTopic>> Broker::findSegmented(const TopicPartition& where, bool toWrite)
{
    const auto found = toWrite ? findWritable(where, {}, Needs::Log) : m_topics.findOnline(where, {}, Needs::Log);
    if (const auto served = found ? (*found)->checkLeader() : fail(found.error()); !served)
        return fail(served.error());
    if (auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(*found))
        return segmented;
    return isPlain(where.topic);
}

} // namespace minikafka

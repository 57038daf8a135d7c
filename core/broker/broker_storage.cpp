// The requests that concern how a topic is stored: its format and settings, rolling, cleaning and looking inside.
#include "core/broker/broker.h"
#include "core/broker/cleaning.h"
#include "core/broker/conversion.h"
#include "core/log/segmented/harm.h"
#include "core/log/segmented/layout.h"
#include "core/text/text.h"

#include <tuple>

namespace minikafka {
namespace {

tl::unexpected<Error> isPlain(const std::string& topic)
{
    return fail(ErrorCode::Conflict, topic
                                         + " is a plain topic: one text file, with no segments, settings or further "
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

Result<void> checkPolicy(const std::string& topic, const LogConfig& config, Chore chore)
{
    if (chore == Chore::Compact && !config.compacts)
        return fail(ErrorCode::Conflict, topic + " is not a compacted topic. Set its cleanup.policy to compact first.");
    if (chore == Chore::Expire && !config.deletes)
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
    if (const auto existing = m_topics.find(topic))
        return reply(checkAgrees((*existing)->info(), format, options));
    const auto created = m_topics.create(topic, {format, options.settings, options.partitions}, caller.origin);
    reply(created ? Result<void>{} : fail(created.error()));
}

void Broker::alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    const auto found = findWritable({topic}, {caller.origin}, Needs::LogAndCommits); // Partition 0 has the settings.
    if (!found)
        return reply(fail(found.error()));
    const auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(*found);
    if (!segmented && options.format == TopicFormat::Segments) {
        const auto conversion = std::make_shared<Conversion>(m_disk, m_topics, m_pending, topic, options.settings,
                                                             caller.origin, m_events);
        const auto grow = [this, caller, topic, count = options.partitions, reply](const Result<void>& converted) {
            if (converted && count)
                alterTopic(caller, topic, {.partitions = count}, reply);
            else
                reply(converted);
        };
        return m_chores.add([conversion] { return conversion->step(); }, grow);
    }
    if (segmented && options.format == TopicFormat::Plain)
        return reply(fail(ErrorCode::Conflict, "A topic of segments cannot be turned back into a plain one."));
    if (options.settings.empty()
        && options.partitions.value_or((*found)->partitionCount()) == (*found)->partitionCount())
        return reply({});
    if (!segmented)
        return reply(isPlain(topic));
    if (segmented->isInternal())
        return reply(keptByBroker(topic));

    // The settings are checked first, since partitions cannot be taken away again.
    const auto valid = withChanges(segmented->settings(), options.settings);
    const auto added = valid
                           ? addPartitions(caller, *segmented, options.partitions.value_or(segmented->partitionCount()))
                           : fail(valid.error());
    if (!added || options.settings.empty())
        return reply(added);
    const auto changed = segmented->changeSettings(options.settings);
    if (changed)
        announce({caller.origin, {topic}, {}, event::SettingsChanged{options.settings}});
    reply(changed);
}

void Broker::doChore(Caller caller, const std::string& name, Chore chore, Reply<ChoreResponse> reply)
{
    const auto total = std::make_shared<ChoreResponse>();
    const auto joint = std::make_shared<JointReply>([total, reply = std::move(reply)](const Result<void>& done) {
        reply(done ? Result<ChoreResponse>(*total) : fail(done.error()));
    });
    for (int number = 0; number < std::max(partitionCount(name), 1) && !joint->hasFailed(); ++number) {
        doChoreOn(caller, {name, number}, chore, [total, part = joint->part()](const Result<ChoreResponse>& done) {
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

void Broker::doChoreOn(Caller caller, const TopicPartition& where, Chore chore, Reply<ChoreResponse> reply)
{
    const std::string& name = where.topic;
    if (where.partition == anyPartition)
        return doChore(caller, name, chore, std::move(reply));
    const auto topic = findSegmented(where, true);
    const auto log = topic ? (*topic)->writableLog() : fail(topic.error());
    if (auto allowed = log ? checkPolicy(name, (*log)->config(), chore) : fail(log.error()); !allowed)
        return reply(fail(allowed.error()));
    if (chore != Chore::Roll)
        return clean(*topic, chore, caller.origin, std::move(reply));

    if ((*log)->segments().size() >= SegmentedLog::maxSegments)
        return reply(fail(ErrorCode::LimitReached,
                          concat("The limit is ", counted(SegmentedLog::maxSegments, "segment"), " in a log.")));
    const SegmentInfo before = (*log)->infoOf((*log)->segments().size() - 1);
    if (auto rolled = (*log)->roll(before.offsets.end); !rolled)
        return reply(fail(rolled.error()));
    announce({caller.origin, where, {}, event::Rolled{before.offsets}});
    reply(ChoreResponse{(*topic)->partition()});
}

void Broker::clean(const std::shared_ptr<SegmentedTopic>& topic, Chore chore, Origin origin, Reply<ChoreResponse> reply)
{
    const auto outcome = std::make_shared<ChoreResponse>();
    m_chores.add([cleaning = std::make_shared<Cleaning>(topic, chore, origin, m_clock, m_events,
                                                        outcome)] { return cleaning->step(); },
                 [outcome, reply = std::move(reply)](const Result<void>& done) {
                     reply(done ? Result<ChoreResponse>(*outcome) : fail(done.error()));
                 });
}

void Broker::cleanWhatIsDue()
{
    m_cleaningTimer = m_clock.after(limits::cleaningInterval, [this] { cleanWhatIsDue(); });
    if (!m_chores.isIdle() || !folder().checkWritable())
        return;
    for (const auto& topic : m_topics.segmented()) {
        if (!Cleaning::isDue(*topic, m_clock.now()))
            continue;
        clean(topic, Chore::Clean, Origin::Broker, [this, topic](const Result<ChoreResponse>& done) {
            const bool isNews
                = !done && done.error().code != ErrorCode::Unavailable && done.error().code != ErrorCode::NotFound;
            const std::string trouble = isNews ? "It could not be cleaned. " + done.error().message : "";
            if (std::exchange(topic->cleaningTrouble, trouble) != trouble && isNews)
                announce({Origin::Broker, topic->where(), {}, event::Problem{trouble}});
        });
    }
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
    const auto appended = log ? (*log)->appendRepeating(batch, count, m_clock.now()) : fail(log.error());
    if (!appended)
        return reply(fail(appended.error()));
    const OffsetRange offsets{appended->baseOffset, appended->baseOffset + count};
    announce({caller.origin,
              (*topic)->where(),
              {},
              event::Appended{offsets, appended->writtenBytes, {}, appended->batches}});
    m_pending.afterAppend(*topic, std::move(reply));
    if (m_isSandbox)
        m_pending.flush();
    m_waiting.wake(where.topic);
}

void Broker::harm(Caller caller, const TopicPartition& where, Harm harm, std::optional<Offset> offset,
                  Reply<void> reply)
{
    if (!m_isSandbox)
        return Cluster::harm(caller, where, harm, offset, std::move(reply));
    const auto topic = findSegmented(where, true);
    auto log = topic ? (*topic)->writableLog() : fail(topic.error());
    const auto plan = log ? planHarm(**log, harm, offset) : fail(log.error());
    if (!plan)
        return reply(fail(plan.error()));

    // Kafka syncs a segment soon after it rolls. A sandbox has no background, so this is that moment.
    while (!(*log)->syncNextClosed(INT64_MAX).value_or(true)) {}
    std::ignore = (*log)->checkpoint();
    log->reset();
    (*topic)->crash();
    const auto harmed = doHarm(m_disk, *plan);
    if (harmed)
        announce({caller.origin, (*topic)->where(), {}, event::Harmed{harm, plan->story}});
    (*topic)->load(true);
    m_topics.commits().refresh();
    (*topic)->announce(event::TopicLoaded::Cause::Recovered);
    reply(harmed);
}

Result<std::shared_ptr<SegmentedTopic>> Broker::findSegmented(const TopicPartition& where, bool toWrite)
{
    const auto found = toWrite ? findWritable(where, {}, Needs::Log) : m_topics.findOnline(where, {}, Needs::Log);
    if (!found)
        return fail(found.error());
    if (auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(*found))
        return segmented;
    return isPlain(where.topic);
}

} // namespace minikafka

#include "core/teaching/session/recording.h"

#include "core/kafka/api/internal_records.h"
#include "core/teaching/commands/command_text.h"

namespace minikafka {
namespace {

std::string lineOf(const Command& command)
{
    return toText(command) + "\n";
}

std::string waitLines(Milliseconds duration)
{
    std::string lines;
    for (; duration > Milliseconds(0); duration -= command::longestWait)
        lines += lineOf({command::Wait{std::min(duration, command::longestWait)}, {}});
    return lines;
}

/// Commands that make the records and the commits that a topic was found with. Nothing, if there are too many records
/// or a log has a gap.
std::optional<std::string> contentLines(Inspect& cluster, const std::string& topic,
                                        const std::map<int, event::TopicLoaded>& partitions)
{
    std::string lines;
    std::int64_t records = 0;
    for (const auto& [number, found] : partitions) {
        records += found.highWatermark;
        if (records > Recording::maxEarlierRecords)
            return std::nullopt;
        const int partition = partitions.size() > 1 ? number : anyPartition;
        View view;
        view.topic = topic;
        view.partition = number;
        for (Offset offset = 0; offset < found.highWatermark; ++offset) {
            view.selectedOffset = offset;
            const auto seen = cluster.inspect({&view, 1}).views.front(); // Unlike a fetch, this is not in Activity.
            if (!seen || !seen->selected || seen->selected->offset != offset || lines.size() > Recording::maxBytes)
                return std::nullopt;
            lines += lineOf({command::Produce{seen->selected->payload}, topic, {}, partition});
        }
        for (const auto& [group, offset] : found.committed) {
            if (offset >= 0 && offset <= found.highWatermark)
                lines += lineOf({command::Commit{offset}, topic, group, partition});
        }
    }
    return lines;
}

} // namespace

void Recording::observe(const Event& event)
{
    if (m_isFull || isInternalName(event.where.topic))
        return;
    using Cause = event::TopicLoaded::Cause;
    const std::string& topic = event.where.topic;
    const auto* loaded = event.as<event::TopicLoaded>();
    noteShareGroup(event);
    m_hasReplicas = m_hasReplicas || event.as<event::Replicated>();
    const bool isFound = loaded && (loaded->cause == Cause::FolderOpened || loaded->cause == Cause::Appeared);
    if (isFound)
        m_found[topic].try_emplace(std::max(event.where.partition, 0), *loaded);
    else if (event.origin != Origin::Broker && m_found.contains(topic))
        m_used.insert(topic);
    if (m_found.contains(topic) && (event.as<event::TopicDeleted>() || (loaded && loaded->hasOtherRecords())))
        m_altered.insert(topic);
}

void Recording::noteShareGroup(const Event& event)
{
    const auto* news = event.as<event::WorkerNews>();
    const bool isNew = news && news->kind == event::WorkerNews::Kind::GroupOpened;
    if ((isNew || event.as<event::Delivery>())
        && m_shareGroups.emplace(event.where.topic, event.group.value_or("")).second && !isNew
        && !std::exchange(m_hasMissedShareState, true))
        m_lines += "# A share group had begun its work before. What it had done is not repeated.\n";
}

void Recording::noteKafkaClient()
{
    if (!std::exchange(m_hasMissedKafkaClients, true))
        m_lines += "# From here on Kafka clients were connected too. What they did is not repeated.\n";
}

void Recording::noteLeftOut(const std::string& line)
{
    m_hasMissedImports = true;
    if (!m_isFull && m_lines.size() < maxBytes)
        append(m_lines, "# Not repeated, since it needs a file: ", line, "\n");
}

bool Recording::add(const Command& command)
{
    const std::string line = lineOf(command);
    m_isFull = m_isFull || m_count == maxCommands || m_lines.size() + line.size() > maxBytes;
    if (m_isFull)
        return false;
    if (m_found.contains(command.topic))
        m_used.insert(command.topic);
    append(m_lines, waitLines(m_clock.uptime() - m_until), line);
    m_until = m_clock.uptime();
    ++m_count;
    return true;
}

RecordedScript Recording::script(Inspect& cluster, const std::string& topicOnStage) const
{
    const std::string cut = concat("# The recording stops here, at its limit of ", counted(maxCommands, "command"),
                                   " or ", byteSize(maxBytes), ".\n");
    // Earlier records must be replicated before they can be committed, so they get no delay. After them the script sets
    // the window's replication delay, because `minikafka run` starts with none.
    const auto pace
        = [&](Milliseconds time) { return m_hasReplicas ? lineOf({command::ConfigureBrokers{time}, {}}) : ""; };
    const RecordedScript earlier = earlierState(cluster, topicOnStage);
    return {concat(earlier.text.empty() ? "" : pace({}), earlier.text, pace(BrokerSettings::watchablePace), m_lines,
                   m_isFull ? cut : waitLines(m_clock.uptime() - m_until)),
            earlier.isWhole && !m_isFull && !m_hasMissedKafkaClients && !m_hasMissedImports && !m_hasMissedShareState};
}

RecordedScript Recording::earlierState(Inspect& cluster, const std::string& topicOnStage) const
{
    RecordedScript earlier;
    for (const auto& [topic, partitions] : m_found) {
        if (topic != topicOnStage && !m_used.contains(topic))
            continue;
        std::int64_t offsets = 0;
        for (const auto& [number, found] : partitions)
            offsets += found.highWatermark;
        const bool isLost = (m_altered.contains(topic) && offsets > 0) || earlier.text.size() > maxBytes;
        const auto content = isLost ? std::nullopt : contentLines(cluster, topic, partitions);
        const TopicOptions& options = partitions.begin()->second.options;
        const bool hasReplicas = options.replicas > 1;
        earlier.isWhole = earlier.isWhole && content && !hasReplicas;
        if (hasReplicas)
            earlier.text
                += "# Not repeated: stopped brokers, changed leaders, and records that were not replicated yet.\n";
        append(
            earlier.text, lineOf({command::CreateTopic{options}, topic}),
            content.value_or(concat("# It already held offsets up to ", offsets,
                                    ", which are not repeated here. Run this on a copy of the folder as it was.\n")));
    }
    if (!earlier.text.empty())
        earlier.text = concat("# What the data folder held already.\n", earlier.text, "\n# What was done.\n");
    return earlier;
}

} // namespace minikafka

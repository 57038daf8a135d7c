#include "core/teaching/session/recording.h"

#include "core/kafka/record/commit_record.h"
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

/// Commands that produce the records before `end`. Nothing, if there are too many records or the log has a gap.
std::optional<std::string> produceLines(Inspect& cluster, const std::string& topic, Offset end)
{
    if (end > Recording::maxEarlierRecords)
        return std::nullopt;
    std::string lines;
    View view;
    view.topic = topic;
    for (Offset offset = 0; offset < end; ++offset) {
        view.selectedOffset = offset;
        const auto seen = cluster.inspect({&view, 1}).views.front(); // Unlike a fetch, it leaves no trace in Activity.
        if (!seen || !seen->selected || seen->selected->offset != offset || lines.size() > Recording::maxBytes)
            return std::nullopt;
        lines += lineOf({command::Produce{seen->selected->payload}, topic});
    }
    return lines;
}

} // namespace

void Recording::observe(const Event& event)
{
    if (m_isFull || event.where.topic == offsetsTopicName)
        return;
    using Cause = event::TopicLoaded::Cause;
    const std::string& topic = event.where.topic;
    const auto* loaded = event.as<event::TopicLoaded>();
    m_hasReplicas = m_hasReplicas || event.as<event::Replicated>();
    const bool isFound = loaded && (loaded->cause == Cause::FolderOpened || loaded->cause == Cause::Appeared);
    if (isFound && event.where.partition > 0 && m_found.contains(topic))
        m_found.at(topic).highWatermark += loaded->highWatermark;
    else if (isFound)
        m_found.try_emplace(topic, *loaded);
    else if (event.origin != Origin::Broker && m_found.contains(topic))
        m_used.insert(topic);
    if (m_found.contains(topic) && (event.as<event::TopicDeleted>() || (loaded && loaded->hasOtherRecords())))
        m_altered.insert(topic);
}

void Recording::noteKafkaClient()
{
    if (!std::exchange(m_hasMissedSome, true))
        m_lines += "# From here on Kafka clients were connected too. What they did is not repeated.\n";
}

void Recording::noteLeftOut(const std::string& line)
{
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

std::string Recording::script(Inspect& cluster) const
{
    const std::string cut = concat("# The recording stops here, at its limit of ", counted(maxCommands, "command"),
                                   " or ", byteSize(maxBytes), ".\n");
    // Earlier records must be replicated before they can be committed, so they get no delay. After them the script sets
    // the window's replication delay, because `minikafka run` starts with none.
    const auto pace
        = [&](Milliseconds time) { return m_hasReplicas ? lineOf({command::ConfigureBrokers{time}, {}}) : ""; };
    const std::string earlier = earlierState(cluster);
    return concat(earlier.empty() ? "" : pace({}), earlier, pace(ReplicationSettings::watchablePace), m_lines,
                  m_isFull ? cut : waitLines(m_clock.uptime() - m_until));
}

std::string Recording::earlierState(Inspect& cluster) const
{
    std::string lines;
    for (const std::string& topic : m_used) {
        const event::TopicLoaded& found = m_found.at(topic);
        const bool isPartitioned = found.options.partitions > 1;
        const bool isLost = (m_altered.contains(topic) || isPartitioned) && found.highWatermark > 0;
        const auto records
            = isLost || lines.size() > maxBytes ? std::nullopt : produceLines(cluster, topic, found.highWatermark);
        lines += lineOf({command::CreateTopic{found.options}, topic});
        if (!records) {
            append(lines, "# It already held offsets up to ", found.highWatermark,
                   ", which are not repeated here. Run this on a copy of the folder as it was.\n");
            continue;
        }
        lines += *records;
        for (const auto& [group, offset] : found.committed) {
            if (offset >= 0 && offset <= found.highWatermark)
                lines += lineOf({command::Commit{offset}, topic, group, isPartitioned ? 0 : anyPartition});
        }
    }
    return lines.empty() ? lines : concat("# What the data folder held already.\n", lines, "\n# What was done.\n");
}

} // namespace minikafka

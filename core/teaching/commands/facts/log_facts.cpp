// Facts about topics and their logs.
#include "core/teaching/commands/facts/fact.h"
#include "core/teaching/narration/narration.h"

namespace minikafka {
namespace {

Reading countAndNames(const std::vector<std::string>& names)
{
    Reading reading = names.size();
    for (const std::string& name : names)
        append(reading.text, &name == names.data() ? ": " : ", ", groupLabel(name));
    return reading;
}

Result<Reading> recordsPresent(const Subject& it)
{
    const auto count = it.inspector.countRecords({it.question.topic, it.question.partition}, it.ask.offsets);
    return count ? Result<Reading>(*count) : fail(count.error());
}

Reading settingsReading(const Subject& it)
{
    const TopicInfo& topic = it.topic;
    std::string text = concat("format=", topic.format,
                              topic.partitions.size() > 1 ? concat("\npartitions=", topic.partitions.size()) : "",
                              topic.replicaCount() > 1 ? concat("\nreplicas=", topic.replicaCount()) : "");
    for (const auto& [name, value] : topic.effectiveSettings())
        append(text, "\n", name, "=", value, topic.settings.contains(name) ? "" : " (default)");
    return {{}, {}, text};
}

} // namespace

std::vector<Fact> logFacts()
{
    using It = const Subject&;
    // clang-format off
    return {
        {"topics", "", "How many topics there are, and their names.",
         Scope::Cluster, NoTraits, [](It it) { return countAndNames(it.facts.topics()); }},
        {"groups", "TOPIC", "How many groups read the topic, and their names.",
         Scope::Log, NoTraits, [](It it) { return countAndNames(it.facts.groupsOf(it.question.topic)); }},
        {"end", "TOPIC", "The high watermark.",
         Scope::Log, TakesPartition | FromLog, [](It it) { return it.log.highWatermark; }},
        {"start", "TOPIC", "The log start offset.",
         Scope::Log, TakesPartition | OnePartition | FromLog, [](It it) { return it.log.logStartOffset; }},
        {"records", "TOPIC", "How many records the log holds.",
         Scope::Log, TakesPartition | FromLog | NeedsPartitionAdmin, [](It it) { return it.log.recordCount; }},
        {"present", "TOPIC OFFSETS", "How many of these offsets still have a record.",
         Scope::Cluster, TakesPartition | NeedsPartitionAdmin, recordsPresent},
        {"segments", "TOPIC", "How many segments the log has.",
         Scope::Log, TakesPartition | FromLog | NeedsPartitionAdmin, [](It it) { return it.log.segmentCount; }},
        {"active", "TOPIC", "The offset that the active segment is named after.",
         Scope::Log, TakesPartition | OnePartition | FromLog | NeedsPartitionAdmin,
         [](It it) { return it.log.activeSegment; }},
        {"batches", "TOPIC", "How many batches the segments hold.",
         Scope::Log, TakesPartition | FromLog | NeedsPartitionAdmin, [](It it) { return it.log.batchCount; }},
        {"compressed", "TOPIC", "How many records were appended in compressed batches.",
         Scope::Log, NeedsPartitionAdmin, [](It it) { return it.counts.compressed; }},
        {"bytes", "TOPIC", "The size of the log, without its indexes.",
         Scope::Log, TakesPartition | FromLog | NeedsPartitionAdmin, [](It it) { return it.log.sizeBytes; }},
        {"settings", "TOPIC", "The topic's format and settings.",
         Scope::Topic, OnlyText, settingsReading},
        {"found", "TOPIC", "The offset that was last looked up with find.",
         Scope::Log, NeedsPartitionAdmin, [](It it) { return it.counts.found; }},
        {"tears", "TOPIC", "How many writes were torn.",
         Scope::Log, NeedsFaults, [](It it) { return valueOrEmpty(it.counts.corruptions, Corruption::TearLastWrite); }},
        {"flips", "TOPIC", "How many bits were flipped.",
         Scope::Log, NeedsFaults, [](It it) { return valueOrEmpty(it.counts.corruptions, Corruption::FlipBit); }},
        {"deleted-indexes", "TOPIC", "How many indexes were deleted.",
         Scope::Log, NeedsFaults, [](It it) { return valueOrEmpty(it.counts.corruptions, Corruption::DeleteIndex); }},
        {"found-in-rebuilt", "TOPIC", "1 if the last find used an index that had been deleted, else 0.",
         Scope::Log, NeedsFaults, [](It it) { return it.counts.isFoundInRebuilt ? 1 : 0; }},
    };
    // clang-format on
}

} // namespace minikafka

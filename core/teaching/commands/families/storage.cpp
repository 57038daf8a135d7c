#include "core/teaching/actors/fill.h"
#include "core/teaching/commands/spec.h"
#include "core/teaching/faults/corruption.h"

namespace minikafka::command {
namespace {

void alterArguments(Form& form, AlterTopic& it)
{
    topicOptionArguments(form, it.options);
    form.refuseIf(it.options == TopicOptions{}, "This needs a setting, such as retention.ms=60000.");
}

void alterTopic(const AlterTopic& it, const Job& job)
{
    job.cluster.alterTopic({job.origin}, job.topic, it.options, job.done);
}

void maintain(const Maintain& it, const Job& job)
{
    job.cluster.partitionAdmin()->maintain({job.origin}, job.where(), it.maintenance,
                                           onlyOutcome<MaintenanceResponse>(job.done));
}

void findOffset(const Find& it, const Job& job)
{
    job.cluster.partitionAdmin()->lookUp({job.origin}, job.where(), it.offset, onlyOutcome<Lookup>(job.done));
}

void fillArguments(Form& form, Fill& it)
{
    form.word("a count", it.count, Number{"The count", {1, limits::maxFillRecords}});
}

void fillTopic(const Fill& it, const Job& job)
{
    RecordSource source = Samples{0, SampleStream::Sensors};
    const auto batch = take(source, std::clamp<std::int64_t>(it.count, 1, Fill::recordsInBatch));
    fillTopic(job.cluster, job.origin, job.where(), batch, it.count, job.done);
}

void corruptArguments(Form& form, Corrupt& it)
{
    form.optionalWord(it.offset, offsetNumber);
}

void corrupt(const Corrupt& it, const Job& job)
{
    job.done(corruptPartition(job.broker, job.origin, job.where(), it.corruption, it.offset));
}

} // namespace

Family storageFamily()
{
    // clang-format off
    return {"On disk", 6, {
        {"convert", "TOPIC [SETTING=VALUE…]", "Turns a plain topic into Kafka's segments.",
         {AlterTopic{{TopicFormat::Segments}},
          [](Form& form, AlterTopic& it) { topicOptionArguments(form, it.options, TopicFormat::Segments); },
          alterTopic}},
        {"alter", "TOPIC [partitions=N] [replicas=N] [SETTING=VALUE…]",
         "Adds partitions or replicas, or changes settings. The value default resets one.",
         {AlterTopic{}, alterArguments, alterTopic}},
        {"roll", "TOPIC", "Closes the active segment, and starts a new one.",
         {Maintain{Maintenance::Roll}, nothing, maintain}, TakesPartition | NeedsPartitionAdmin},
        {"expire", "TOPIC", "Runs retention now.",
         {Maintain{Maintenance::Expire}, nothing, maintain}, TakesPartition | NeedsPartitionAdmin},
        {"compact", "TOPIC", "Compacts the closed segments now.",
         {Maintain{Maintenance::Compact}, nothing, maintain}, TakesPartition | NeedsPartitionAdmin},
        {"clean", "TOPIC", "Runs retention and compaction, as cleanup.policy says.",
         {Maintain{Maintenance::Clean}, nothing, maintain}, TakesPartition | NeedsPartitionAdmin},
        {"find", "TOPIC OFFSET", "Tells how the broker finds an offset.",
         {Find{}, [](Form& form, Find& it) { form.word("an offset", it.offset, offsetNumber); },
          findOffset}, TakesPartition | NeedsPartitionAdmin},
        {"fill", "TOPIC COUNT", "Appends a backlog of sensor readings, up to a million at once.",
         {Fill{}, fillArguments, fillTopic}, TakesPartition | NeedsFaults},
        {"tear", "TOPIC", "In a sandbox, cuts the last write short, and recovers.",
         {Corrupt{Corruption::TearLastWrite}, nothing, corrupt}, TakesPartition | NeedsFaults},
        {"flip", "TOPIC [OFFSET]", "In a sandbox, changes one bit of a batch, and recovers.",
         {Corrupt{Corruption::FlipBit}, corruptArguments, corrupt}, TakesPartition | NeedsFaults},
        {"delete-index", "TOPIC [OFFSET]", "In a sandbox, removes a segment's index, and recovers.",
         {Corrupt{Corruption::DeleteIndex}, corruptArguments, corrupt}, TakesPartition | NeedsFaults},
    }};
    // clang-format on
}

} // namespace minikafka::command

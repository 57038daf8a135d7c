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

constexpr Number fillCount{"The count", {1, limits::maxFillRecords}};

/// Returns the batches, and notes in `appended` how they were made.
Result<std::string> packRepeatedly(std::span<const Payload> records, std::int64_t count, const TopicMetadata& topic,
                                   event::Appended& appended)
{
    if (!checkSizes(records, topic.rules.maxBytes))
        return fail(ErrorCode::TooLarge, "These records are over max.message.bytes. Nothing was stored.");
    const Packing packing{topic.rules.maxBytes, topic.rules.codec.value_or(Codec::None)};
    const auto [copies, rest] = std::lldiv(count, std::ssize(records));
    const auto whole = packBatches(records, topic.now, packing);
    const auto last = whole ? packBatches(records.first(static_cast<std::size_t>(rest)), topic.now, packing) : whole;
    if (!last)
        return fail(last.error());

    appended.batches.uncompressedBytes = (copies * whole->uncompressedBytes) + last->uncompressedBytes;
    appended.batches.copiedRecords = std::max<std::int64_t>(copies - 1, 0) * std::ssize(records);
    std::string batches;
    batches.reserve((static_cast<std::size_t>(copies) * whole->bytes.size()) + last->bytes.size());
    for (std::int64_t copy = 0; copy < copies; ++copy)
        batches += whole->bytes;
    return std::move(batches) + last->bytes;
}

/// Gives a topic a long past quickly. One batch is packed once, and then sent again and again in one request.
void fillTopic(const Fill& it, const Job& job)
{
    if (it.count < 1 || it.count > limits::maxFillRecords)
        return job.refuse(concat("Fill in between 1 and ", counted(limits::maxFillRecords, "record"), "."));
    const auto send = job.then<TopicMetadata>([=](const TopicMetadata& topic) {
        RecordSource source = Samples{0, SampleStream::Sensors};
        const auto records = take(source, std::min<std::int64_t>(it.count, Fill::recordsInBatch));
        WriteNotes notes{std::vector<event::Appended>(1)};
        auto batches = packRepeatedly(records, it.count, topic, notes.appended.front());
        if (!batches)
            return job.done(fail(batches.error()));
        ProduceRequest request{job.topic, {}, Acks::Leader};
        request.parts.push_back({job.partition, std::move(*batches)});
        job.cluster.produce({job.origin}, std::move(request), std::move(notes), onlyOutcome<ProduceResponse>(job.done));
    });
    const auto prepare = job.then<TopicInfo>([=](const TopicInfo& topic) {
        if (!topic.isSegmented())
            return job.done(isPlainTopic(job.topic));
        job.cluster.prepareToWrite({job.origin}, job.where(), {}, send);
    });
    job.cluster.describeTopic(job.topic, prepare);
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
         {Fill{}, [](Form& form, Fill& it) { form.word("a count", it.count, fillCount); },
          fillTopic}, TakesPartition | NeedsFaults},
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

#include "core/teaching/actors/fill.h"

#include "core/base/text/text.h"

namespace minikafka {
namespace {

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

} // namespace

void fillTopic(Cluster& cluster, Origin origin, const TopicPartition& where, const std::vector<Payload>& records,
               std::int64_t count, const Reply<void>& reply)
{
    if (records.empty() || count < 1 || count > limits::maxFillRecords)
        return reply(fail(ErrorCode::InvalidArgument,
                          concat("Fill in between 1 and ", counted(limits::maxFillRecords, "record"), ".")));
    const auto send = [=, &cluster](const Result<TopicMetadata>& topic) {
        WriteNotes notes{std::vector<event::Appended>(1)};
        auto batches = topic ? packRepeatedly(records, count, *topic, notes.appended.front()) : fail(topic.error());
        if (!batches)
            return reply(fail(batches.error()));
        ProduceRequest request{where.topic, {}, Acks::Leader};
        request.parts.push_back({where.partition, std::move(*batches)});
        cluster.produce({origin}, std::move(request), std::move(notes), onlyOutcome<ProduceResponse>(reply));
    };
    cluster.describeTopic(where.topic, [=, &cluster](const Result<TopicInfo>& topic) {
        if (topic && topic->isSegmented())
            cluster.prepareToWrite({origin}, where, {}, send);
        else
            reply(topic ? isPlainTopic(where.topic) : fail(topic.error()));
    });
}

} // namespace minikafka

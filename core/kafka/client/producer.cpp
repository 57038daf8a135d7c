#include "core/kafka/client/producer.h"

#include "core/kafka/client/partitioning.h"

#include <algorithm>

namespace minikafka {
namespace {

/// Step 2. With one partition there is nothing to choose. If the records name another one, the broker will say so.
std::map<int, Share> choosePartitions(ProducerRecords& records, const TopicMetadata& topic, int highestNamed)
{
    if (topic.partitionCount > 1)
        return shareOut(records, topic.partitionCount, *topic.stickyPartition);
    std::map<int, Share> shares;
    shares[highestNamed].records = std::move(records.batch);
    return shares;
}

/// The event can show a write as a console line or a curl command, but only if its records are short.
std::vector<Payload> ifShort(std::vector<Payload> records)
{
    constexpr std::int64_t bytesAroundRecord = 48;
    std::int64_t bytes = 0;
    for (const Payload& record : records)
        bytes += contentBytesOf(record) + bytesAroundRecord;
    return bytes <= event::Appended::commandLineBytes ? std::move(records) : std::vector<Payload>{};
}

/// Adds the broker's answer for one partition. `places` are the positions of its records in the caller's list.
void addAnswer(RecordMetadata& stored, int partition, std::span<const std::size_t> places,
               const ProduceResponse::Part& answer)
{
    if (places.empty() || places.front() == 0) {
        stored.first.offset = answer.baseOffset;
        stored.first.timestamp = answer.timestamp.value_or(stored.first.timestamp);
        stored.isRepeat = answer.isRepeat;
    }
    for (std::size_t i = 0; i < places.size(); ++i)
        stored.placements[places[i]]
            = {partition, answer.offsets.empty() ? answer.baseOffset + static_cast<Offset>(i) : answer.offsets[i]};
    if (places.empty() && answer.offsets.size() > 1) {
        for (const Offset offset : answer.offsets)
            stored.placements.push_back({0, offset});
    }
}

void packAndSend(Client& client, Caller caller, ProducerRecords& records, const TopicMetadata& topic, int highestNamed,
                 Reply<RecordMetadata> reply)
{
    if (auto allowed = checkRecords(records.where.topic, records.batch, topic.rules); !allowed)
        return reply(fail(allowed.error()));
    const bool hasChoice = topic.partitionCount > 1;
    RecordMetadata stored{{0, topic.now, records.batch.empty() ? Payload{} : records.batch.front()}};
    stored.placements.resize(hasChoice ? records.batch.size() : 0);

    std::map<int, Share> shares = choosePartitions(records, topic, highestNamed);
    if (shares.size() > 1 && records.packing.producer.id >= 0)
        return reply(
            fail(ErrorCode::InvalidArgument,
                 "An idempotent producer numbers its records for each partition by itself, so it must name one."));

    // Step 3.
    const Packing packing{std::min(records.packing.batchBytes, topic.rules.maxBytes),
                          topic.rules.codec.value_or(records.packing.codec), records.packing.producer};
    ProduceRequest request{records.where.topic, {}, records.acks, records.timeout};
    for (auto& [partition, share] : shares) {
        auto packed = packBatches(share.records, topic.now, packing);
        if (!packed)
            return reply(fail(packed.error()));
        request.parts.push_back({partition, std::move(packed->bytes)});
        records.notes.appended.push_back(
            {.offsets = {},
             .payloads = ifShort(std::move(share.records)),
             .batches = {.uncompressedBytes = packed->uncompressedBytes},
             .routing = hasChoice ? std::optional(records.routing.value_or(share.routing)) : std::nullopt});
    }

    // Step 4.
    client.produce(caller, std::move(request), std::move(records.notes),
                   [stored = std::move(stored), shares = std::move(shares),
                    reply = std::move(reply)](const Result<ProduceResponse>& response) mutable {
                       if (!response)
                           return reply(fail(response.error()));
                       auto answer = response->parts.begin();
                       for (const auto& [partition, share] : shares)
                           addAnswer(stored, partition, share.places, *answer++);
                       reply(std::move(stored));
                   });
}

} // namespace

void produceRecords(Client& client, Caller caller, ProducerRecords records, Reply<RecordMetadata> reply)
{
    TopicPartition highest = records.where;
    for (const int named : records.partitions)
        highest.partition = std::max(highest.partition, named);

    // Step 1. A real cluster answers later, so the records must outlive this call.
    const auto waiting = std::make_shared<ProducerRecords>(std::move(records));
    client.prepareToWrite(caller, highest, waiting->batch,
                          [&client, caller, waiting, partition = highest.partition,
                           reply = std::move(reply)](const Result<TopicMetadata>& topic) mutable {
                              if (topic)
                                  packAndSend(client, caller, *waiting, *topic, partition, std::move(reply));
                              else
                                  reply(fail(topic.error()));
                          });
}

} // namespace minikafka

#include "core/kafka/client/producer.h"

#include "core/base/text/byte_formats.h"
#include "core/kafka/record/partitioner.h"

namespace minikafka {
namespace {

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

    // Step 2. With one partition there is nothing to choose. If the records name another one, the broker will say so.
    auto shares
        = hasChoice ? shareOut(records, topic.partitionCount, *topic.stickyPartition) : std::map<int, PartitionShare>();
    if (!hasChoice)
        shares[highestNamed].records = std::move(records.batch);
    if (shares.size() > 1 && records.packing.producer.id >= 0)
        return reply(
            refuse("An idempotent producer numbers its records for each partition by itself, so it must name one."));

    // Step 3.
    const Packing packing{std::min(records.packing.batchBytes, topic.rules.maxBytes),
                          topic.rules.codec.value_or(records.packing.codec), records.packing.producer,
                          !records.transactionalId.empty()};
    ProduceRequest request{records.where.topic, {}, records.acks, records.timeout, records.transactionalId};
    for (auto& [partition, share] : shares) {
        auto packed = packBatches(share.records, topic.now, packing);
        if (!packed)
            return reply(fail(packed.error()));
        request.parts.push_back({partition, std::move(packed->bytes)});
        records.notes.appended.push_back(
            {.offsets = {},
             .payloads = ifShort(std::move(share.records)),
             .batches = {.uncompressedBytes = packed->uncompressedBytes},
             .routing = hasChoice ? std::optional(records.routing.value_or(share.routing)) : std::nullopt,
             .clientId = records.clientId});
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

std::map<int, PartitionShare> shareOut(ProducerRecords& request, int partitionCount, int& sticky)
{
    std::map<int, PartitionShare> shares;
    std::int64_t stuckBytes = 0;
    for (std::size_t place = 0; place < request.batch.size(); ++place) {
        Payload& record = request.batch[place];
        int partition = place < request.partitions.size() ? request.partitions[place] : anyPartition;
        partition = partition == anyPartition ? request.where.partition : partition;
        Routing routing{std::nullopt, 0, partition != anyPartition, partitionCount};
        if (record.key) {
            routing.key = labelOfBytes(*record.key, 40);
            routing.hash = hashOfKey(*record.key);
        }
        if (partition == anyPartition && record.key) {
            partition = partitionOfKey(*record.key, partitionCount);
        } else if (partition == anyPartition) {
            // A record without a key can go anywhere. Filling one partition's batch first gives fewer, larger writes.
            if (stuckBytes > 0 && stuckBytes + contentBytesOf(record) > request.packing.batchBytes) {
                ++sticky;
                stuckBytes = 0;
            }
            stuckBytes += contentBytesOf(record);
            partition = sticky %= partitionCount;
        }
        PartitionShare& share = shares[partition];
        share.records.push_back(std::move(record));
        share.places.push_back(place);
        share.routing = routing;
    }
    sticky += stuckBytes > 0 ? 1 : 0;
    return shares;
}

void produceRecords(Client& client, Caller caller, ProducerRecords records, Reply<RecordMetadata> reply)
{
    TopicPartition highest = records.where;
    for (const int named : records.partitions)
        highest.partition = std::max(highest.partition, named);

    // Step 1. A real cluster answers later, so the records must outlive this call.
    const auto waiting = std::make_shared<ProducerRecords>(std::move(records));
    auto send = [=, &client, reply = std::move(reply)](const Result<TopicMetadata>& topic) mutable {
        if (!topic)
            return reply(fail(topic.error()));
        packAndSend(client, caller, *waiting, *topic, highest.partition, std::move(reply));
    };
    client.prepareToWrite(caller, highest, waiting->batch, std::move(send));
}

} // namespace minikafka

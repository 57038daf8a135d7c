// What a Kafka producer library does with the records that a program hands to it:
//
// 1. Ask for the topic's metadata: how many partitions it has, and what its settings allow.
// 2. Choose a partition for each record. In Kafka too, this is not the broker's job.
// 3. Pack each partition's records into batches.
// 4. Send the batches in one Produce request.
//
// The window and the HTTP routes both produce through here. A real Kafka client does these steps itself. sender.h adds
// retries and idempotence.
#pragma once

#include "core/kafka/api/client.h"
#include "core/kafka/record/record_batch.h"

namespace minikafka {

struct ProducerRecords {
    TopicPartition where; ///< With anyPartition, each record's key chooses the partition.
    std::vector<Payload> batch;
    Packing packing = {}; ///< The topic's settings overrule it.
    /// If any record names its own partition: one entry for each record, with anyPartition for those that name none.
    std::vector<int> partitions = {};
    Acks acks = Acks::All;
    Milliseconds timeout = limits::ackTimeout;
    /// Why the records go to `where`, if the caller has chosen that partition with shareOut().
    std::optional<Routing> routing = {};
    WriteNotes notes = {};
    std::string clientId = {};
    std::string transactionalId = {};
};

struct Placement {
    int partition = 0;
    Offset offset = 0;
};

/// Where the records were stored.
struct RecordMetadata {
    Record first; ///< The first record, with its offset and timestamp.
    /// One for each record. It is empty if the topic has one partition and the offsets follow each other.
    std::vector<Placement> placements = {};
    bool isRepeat = false; ///< An idempotent producer had sent these records before.
};

void produceRecords(Client& client, Caller caller, ProducerRecords records, Reply<RecordMetadata> reply);

/// The records that go to one partition.
struct PartitionShare {
    std::vector<Payload> records;
    std::vector<std::size_t> places; ///< The index of each record in the request.
    Routing routing;                 ///< Why the last record went to this partition.
};

/// Step 2. Moves the records out of `request`. Records without a key go to partition `sticky`, which this advances.
[[nodiscard]] std::map<int, PartitionShare> shareOut(ProducerRecords& request, int partitionCount, int& sticky);

} // namespace minikafka

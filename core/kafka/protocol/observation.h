// The facts about one request for the observer of a Service. They never include a copy of record bytes.
#pragma once

#include "core/kafka/api/types.h"
#include "core/kafka/protocol/messages.h"
#include "core/kafka/protocol/peer.h"
#include "core/kafka/record/record_batch.h"

#include <any>

namespace minikafka::wire {

/// How a request ended, or its part for one topic, group or partition.
struct Outcome {
    struct Stored {
        Offset offset = 0; ///< A batch's base offset, or a committed offset.
        bool isRepeat = false;
    };
    struct Read {
        OffsetRange offsets;
        std::int64_t count = 0;
    };

    Fault fault;
    std::string name; ///< The topic or group. Empty if the outcome is for the whole request.
    std::optional<int> partition;
    std::variant<std::monostate, Stored, Read, SettingChanges> detail; ///< What the response does not say.

    [[nodiscard]] TopicPartition where() const { return {name, partition.value_or(0)}; }
};

/// One batch of a Produce request.
struct ReceivedBatch {
    TopicPartition where;
    std::int64_t sizeBytes = 0;
    std::optional<BatchHeader> header = {};     ///< Set if the batch passed the checks.
    std::optional<Offset> newLogEndOffset = {}; ///< Set if the batch made the log grow.
};

struct Observation {
    std::shared_ptr<Peer> peer;
    std::string client;
    Api api;
    int version = 0;
    ServedMessages::AnyRequest request = {}; ///< The `topics` of a Produce request are left out. See `batches`.
    std::string requestFields = {};          ///< As FieldPrinter lists them.
    std::string responseFields = {};
    std::vector<ReceivedBatch> batches = {};
    std::vector<Outcome> outcomes = {}; ///< In the order in which they arose.
    std::any response = {};             ///< A pointer to the const Response, if one is being sent.
    std::optional<std::string> whyClosed = {};
    bool isWaiting = false;
    std::uint64_t tag = 0; ///< The observer's own. It is kept from the first call to the second.
};

} // namespace minikafka::wire

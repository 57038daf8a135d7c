// How a producer makes its batches. Kafka's Java producer starts with a batch.size of 16,384 and a linger.ms of 5. Ours
// starts by sending each press of the button at once, as one batch.
#pragma once

#include "core/kafka/api/limits.h"
#include "core/kafka/api/replication.h"

namespace minikafka {

struct ProducerSettings {
    static constexpr Milliseconds longestLinger{60'000};

    std::int64_t batchBytes = limits::maxMessageBytes; ///< `batch.size`. With 0, each record is a batch.
    Milliseconds linger{0};                            ///< `linger.ms`.
    Codec codec = Codec::None;                         ///< `compression.type`.
    int partition = anyPartition;                      ///< With anyPartition, each record's key decides.
    Acks acks = Acks::All;
    bool isIdempotent = false; ///< `enable.idempotence`, which is on in Kafka's Java producer.
};

struct ProducerState {
    ProducerSettings settings;
    std::int64_t lingering = 0; ///< Records that the producer holds and has not sent yet.
    bool losesNextAck = false;
};

} // namespace minikafka

// How a broker knows a retry from a new record.
//
// A producer that hears nothing cannot tell whether its records were lost or only the answer, so it sends them again.
// An *idempotent* producer has an id, and numbers the records that it sends to each partition: 0, 1, 2. The leader
// remembers the last numbers, and answers a repeat with the offsets that it gave the first time.
//
// The id and the number stand in each batch's header. So a new leader, or a restarted one, learns them from its log.
#pragma once

#include "core/kafka/record/record_batch.h"

#include <deque>
#include <map>

namespace minikafka {

/// Records that one idempotent producer has sent, with nothing else between them.
struct ProducerRun {
    ProducerStamp first;
    std::int64_t count = 0;
    Offset baseOffset = 0;
};

class ProducerStateManager {
public:
    /// Kafka remembers 5 batches, and so lets a producer have no more than 5 requests on their way.
    static constexpr std::size_t rememberedBatches = 1'000;
    static constexpr std::size_t maxProducers = 1'000;

    struct Repeat {
        std::int64_t count = 0; ///< This many of the first records are in the log already,
        Offset baseOffset = 0;  ///< from here
        Offset end = 0;         ///< up to here. Other producers' records may lie between them.
    };

    /// Fails with OutOfOrderSequence if records before these are missing, or if these are too old to be remembered.
    Result<Repeat> check(const ProducerStamp& stamp, std::int64_t count) const;
    void note(const ProducerStamp& stamp, std::int64_t count, Offset baseOffset);

    /// Those that it remembers among `count` offsets, in the order of the log.
    [[nodiscard]] std::vector<ProducerRun> runsFrom(Offset first, std::int64_t count) const;

private:
    std::map<std::int64_t, std::deque<ProducerRun>> m_runs; ///< By producer id.
};

} // namespace minikafka

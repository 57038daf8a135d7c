// How a broker detects that a producer has sent the same records twice.
//
// A producer that gets no response cannot know whether its records or only the response were lost, so it retries. An
// *idempotent* producer has an id, and gives its records for each partition *sequence numbers*: 0, 1, 2. The leader
// remembers the latest numbers. It does not store a duplicate, but responds with the offsets from the first time.
//
// The id and the sequence number are in each batch header, so a new or restarted leader learns them from its log.
#pragma once

#include "core/kafka/record/record_batch.h"

#include <deque>

namespace minikafka {

/// Records from one idempotent producer that have consecutive offsets.
struct ProducerRun {
    ProducerStamp first;
    std::int64_t count = 0;
    Offset baseOffset = 0;
    TimestampMs lastTimestamp = noTimestamp;
};

/// The run in one batch. A marker gives a run with no record: it only shows the producer's epoch.
[[nodiscard]] ProducerRun runOf(const BatchHeader& batch);

class ProducerStateManager {
public:
    /// For each producer. Kafka remembers only 5 batches, so it allows a producer at most 5 requests in flight.
    static constexpr std::size_t rememberedBatches = 1'000;
    static constexpr std::size_t maxProducers = 1'000;

    struct Repeat {
        std::int64_t count = 0; ///< How many of the first records are duplicates: they are in the log already.
        Offset baseOffset = 0;  ///< The offset of the first duplicate.
        Offset end = 0;         ///< The offset after the last one. Other producers' records may lie between them.
    };

    /// Finds duplicates. Fails with OutOfOrderSequence if earlier records are missing, or these are too old to check.
    Result<Repeat> check(const ProducerStamp& stamp, std::int64_t count) const;
    void note(const ProducerRun& run);

    /// The last run of each producer.
    [[nodiscard]] std::vector<ProducerRun> latestRuns() const;

    /// Returns the remembered runs that overlap the `count` offsets from `first`, in the order of the log.
    [[nodiscard]] std::vector<ProducerRun> runsFrom(Offset first, std::int64_t count) const;

private:
    std::map<std::int64_t, std::deque<ProducerRun>> m_runs; ///< By producer id.
};

} // namespace minikafka

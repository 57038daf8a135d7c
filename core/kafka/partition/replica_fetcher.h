// A follower's loop. It goes round and round:
//
//     fetch from my log end offset  ->  the leader notes how far I am, and may move the high watermark
//     append the records            <-  the leader answers with records, at once or when there are some
//
// If the follower's log differs from the leader's, the answer tells it to cut its log instead.
//
// The brokers share one process, so no message really travels. Each trip is a timer, which a class can slow down.
#pragma once

#include "core/kafka/partition/replica.h"

namespace minikafka {

class Replication;

/// Where a follower is in its loop, and which offsets are on their way to it.
struct FetchStep {
    FetchPhase phase = FetchPhase::Idle;
    OffsetRange offsets = {};
};

class ReplicaFetcher {
public:
    ReplicaFetcher(Replication& replication, Replica& replica) : m_replication(replication), m_replica(replica) {}

    [[nodiscard]] Replica& replica() const { return m_replica; }
    [[nodiscard]] FetchPhase phase() const { return m_loop.phase; }
    /// Whatever was on its way is lost.
    void setStep(FetchStep step);
    void stop() { setStep({}); }
    /// Starts the loop if it is stopped. If the pace has changed, the present trip starts again.
    void start();
    /// Goes on with the loop. `fresh` may be the batches that the leader has just appended.
    void run(std::string_view fresh = {});

    void forgetLastCut() { m_loop.lastCut = {}; }
    /// Only the fields from `phase` on are set.
    [[nodiscard]] const ReplicaInfo& describeLoop() const { return m_loop; }

private:
    static constexpr Milliseconds retryDelay{1'000};

    [[nodiscard]] Milliseconds tripTime() const;
    void arriveAfter(Milliseconds delay);
    Result<void> arrive(std::string_view fresh);

    Replication& m_replication;
    Replica& m_replica;
    BrokerContext& m_context = m_replica.context();
    ReplicaInfo m_loop;
    Timer m_arrival;
};

} // namespace minikafka

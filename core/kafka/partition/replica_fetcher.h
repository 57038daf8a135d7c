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
    ReplicaFetcher(BrokerContext& context, Replication& replication, Replica& replica);

    [[nodiscard]] Replica& replica() const { return m_replica; }
    [[nodiscard]] FetchPhase phase() const { return m_step.phase; }
    /// Whatever was on its way is lost.
    void setStep(FetchStep step);
    void stop() { setStep({}); }
    /// Starts the loop if it is stopped. If the pace has changed, the present trip starts again.
    void start();
    /// Goes on with the loop. `fresh` may be the batches that the leader has just appended.
    void run(std::string_view fresh = {});

    void forgetLastCut() { m_lastCut = {}; }
    void describe(ReplicaInfo& info) const;

private:
    [[nodiscard]] Milliseconds tripTime() const;
    void arriveAfter(Milliseconds delay);
    Result<void> arrive(std::string_view fresh);

    BrokerContext& m_context;
    Replication& m_replication;
    Replica& m_replica;
    FetchStep m_step;
    Timer m_arrival;

    // For the window.
    Milliseconds m_tripTime{0};
    std::uint64_t m_trips = 0;
    OffsetRange m_lastCut;
    std::uint64_t m_cuts = 0;
};

} // namespace minikafka

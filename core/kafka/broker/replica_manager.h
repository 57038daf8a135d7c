// Produce and fetch. Kafka gives this class the same name. It finds the partition, calls its append() or read(), and
// decides when the client gets its answer.
//
// The way of a write:
//
// 1. Refuse it if the partition has no leader, or if acks=all and too few replicas are in sync.
// 2. Append to the leader's log.
// 3. Let the followers fetch.
// 4. Sync, if the settings ask for that (pending_writes.h).
// 5. With acks=all, wait until the high watermark has passed the records (waiting_acks.h).
// 6. Answer, and wake the fetches that wait for new records (waiting_fetches.h).
#pragma once

#include "core/kafka/api/client.h"
#include "core/kafka/broker/log_manager.h"
#include "core/kafka/broker/pending_writes.h"
#include "core/kafka/broker/waiting_acks.h"
#include "core/kafka/broker/waiting_fetches.h"

namespace minikafka {

class ReplicaManager {
public:
    explicit ReplicaManager(LogManager& logs) : m_logs(logs) {}
    [[nodiscard]] LogManager& logs() const { return m_logs; }

    void produce(Caller caller, ProduceRequest request, WriteNotes notes, Reply<ProduceResponse> reply);
    /// With no marker, it only waits until the in-sync replicas have all that the leader has now.
    void writeMarker(const std::shared_ptr<Partition>& partition, Origin producer,
                     const std::optional<TransactionMarker>& marker, Reply<void> reply);

    void fetch(Caller caller, FetchRequest request, const Reply<FetchResponse>& reply);
    Result<FetchResponse> peek(const FetchRequest& request);
    Result<Offset> offsetForTime(const TopicPartition& where, TimestampMs time);

    // A request may be waiting for a partition to change.

    [[nodiscard]] PendingWrites& pendingWrites() { return m_pending; }
    [[nodiscard]] WaitingFetches& waitingFetches() { return m_waitingFetches; }
    /// The partition has a new high watermark or a new leader.
    void noteChange(const TopicPartition& where);
    /// Answers the requests whose wait those changes have ended. A client may ask again from inside its answer, so call
    /// this only when the replicas are not in the middle of a step.
    void answerWaiting();
    /// Answers all that wait on a topic that was just deleted.
    void answerWaitingOn(const std::string& topic);
    /// Syncs and acknowledges the writes that wait for a sync. Call it before a leader can change.
    void flush() { m_pending.flush(); }
    void finishWaitingRequests();
    void observe(const Event& event);

private:
    /// The records of one request for one partition.
    struct Write {
        Origin origin;
        Acks acks;
        Milliseconds timeout;
        bool wantsOutcome;
        bool isRetry;
        std::shared_ptr<Partition> partition = {};
        bool isMarker = false;
    };

    Result<void> admit(const Write& write, std::size_t writesInRequest);
    void append(const Write& write, std::string& batches, event::Appended appended, Reply<ProduceResponse::Part> reply);
    void acknowledge(const Write& write, const AppendOutcome& outcome, Reply<ProduceResponse::Part> reply);
    Result<void> awaitRecords(Caller caller, const FetchRequest& request, Offset start, Milliseconds deadline,
                              const Reply<FetchResponse>& reply);
    Result<FetchResponse> readNow(Caller caller, const FetchRequest& request, Partition& partition, Offset start);

    LogManager& m_logs;
    BrokerContext& m_context = m_logs.context();
    PendingWrites m_pending{m_context};
    WaitingFetches m_waitingFetches{m_context.clock};
    WaitingAcks m_waitingAcks;
    std::size_t m_acksBehindSync = 0; ///< Writes that wait for a sync now, and for their followers after it.
    std::set<TopicPartition> m_changed;
    Timer m_changedTimer;
    bool m_isFinishing = false;
    std::uint64_t m_lastTicket = 0;
};

} // namespace minikafka

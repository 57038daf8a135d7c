// What a producer or a consumer asks of Kafka: produce, fetch and commit. Our broker answers these requests
// (broker.h), and so does a real Kafka (kafka_cluster.h). Callers use the same functions for both.
#pragma once

#include "core/kafka/api/consumer_heartbeat.h"
#include "core/kafka/api/event.h"
#include "core/kafka/api/limits.h"
#include "core/kafka/api/reply.h"
#include "core/kafka/record/record_batches.h"

namespace minikafka {

/// What a producer must know before it can pack records for a topic.
struct TopicMetadata {
    int partitionCount = 1;
    BatchRules rules;
    TimestampMs now = 0; ///< The timestamp for the new records.
    /// Where the next records with no key go. The window and all HTTP clients share it, so they count as one producer.
    std::shared_ptr<int> stickyPartition;
};

struct ProduceRequest {
    struct Part {
        int partition = 0;
        std::string batches; ///< Packed by the producer, and with no offsets yet.
    };
    std::string topic;
    std::vector<Part> parts;
    Acks acks = Acks::All;
    Milliseconds timeout = limits::ackTimeout; ///< How long acks=all may wait for the followers.
    std::string transactionalId = {};          ///< Needed if the batches are transactional.
};

struct ProduceResponse {
    struct Part {
        Offset baseOffset = 0; ///< The first record's offset.
        bool isRepeat = false; ///< An idempotent producer had sent these records before, so nothing was appended.
        /// Only librdkafka fills this. It makes its own batches, so the offsets may have gaps between them.
        std::vector<Offset> offsets = {};
        std::optional<TimestampMs> timestamp = {}; ///< Set if the records did not keep the timestamp in the request.
    };
    std::vector<Part> parts; ///< In the order of the request's parts.
};

/// What only the producer knows about a write. A real broker is never told this. Ours copies it into the events.
struct WriteNotes {
    std::vector<event::Appended> appended = {}; ///< For each part: its records, and why they go to that partition.
    bool wantsOutcome = false;                  ///< Emit ProduceOutcome even if the partition has only one replica.
    bool isRetry = false;
};

struct FetchRequest {
    TopicPartition where;
    std::optional<std::string> group = {};
    /// If not given: the group's committed offset, or else the log start offset.
    std::optional<Offset> offset = {};
    std::int64_t maxRecords = 1;
    std::int64_t maxBytes = limits::maxFetchBytes;
    /// A long poll: if there is nothing to read, wait this long for a record.
    Milliseconds maxWait{0};
    /// Says whether the client has stopped waiting. May be empty.
    std::function<bool()> isAbandoned = {};
    /// In place of an offset: start at the first record with this timestamp or a later one.
    std::optional<TimestampMs> time = {};
    bool isByMember = false; ///< The reader is a member of the group, and keeps its own position.
    std::string clientId = {};
    Isolation isolation = Isolation::ReadCommitted; ///< Kafka's Java consumer starts with ReadUncommitted.
};

struct FetchResponse {
    Offset startOffset = 0;
    Offset nextOffset = 0;
    Offset highWatermark = 0;
    RecordBatches records;
    /// Set only while a transaction is open. It began here, and a `read_committed` consumer stops here.
    std::optional<Offset> lastStableOffset = {};
};

struct CommitRequest {
    TopicPartition where;
    std::string group;
    Offset nextOffset = 0;
    /// The commit does not come from the group's own consumer, so that consumer must start again from here.
    bool isReset = false;
    group::MemberIdentity identity = {}; ///< Set if a member commits.
    std::string metadata = {};           ///< A text that the consumer keeps with its commit.
    /// That of the last record that was read. With it, the next consumer can notice a truncation.
    int leaderEpoch = -1;
    /// If set, the commit counts only when that producer's transaction is committed.
    std::optional<TransactionalIdentity> transaction = {};
};

class Client {
public:
    virtual ~Client() = default;

    /// Kafka's Metadata request, as a producer sends it before a write. It creates the topic if the caller allows that,
    /// but not if a new topic would refuse `records` or would lack the partition.
    virtual void prepareToWrite(Caller caller, const TopicPartition& where, std::span<const Payload> records,
                                Reply<TopicMetadata> reply)
        = 0;
    /// Each partition gets all of its batches or none. producer.h makes this request from records.
    virtual void produce(Caller caller, ProduceRequest request, WriteNotes notes, Reply<ProduceResponse> reply) = 0;
    /// An id for an idempotent producer, or -1 if the cluster's own library does that work.
    [[nodiscard]] virtual std::int64_t newProducerId() = 0;

    /// Changes nothing. In particular, it commits nothing.
    virtual void fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply) = 0;
    /// A fetch that emits no event and never waits. An offset outside the log stands for the nearest end of the log.
    virtual void peek(const FetchRequest& request, Reply<FetchResponse> reply) = 0;
    /// The offset of the first record whose timestamp is `time` or later, or else the high watermark.
    virtual void offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply) = 0;

    virtual void commit(Caller caller, CommitRequest request, Reply<void> reply) = 0;
};

using WaitId = std::uint64_t;

struct WaitRequest {
    std::vector<TopicPartition> partitions;
    std::optional<Milliseconds> maxWait = {};
    std::function<bool()> isAbandoned = {}; ///< Says whether the client has stopped waiting. May be empty.
    /// If set, the wait also ends when this share group has records to hand out again.
    std::string shareGroup = {};
};

/// What a member of a consumer group asks, beside fetch and commit. The messages are in group_protocol.h and
/// consumer_heartbeat.h.
class GroupProtocol {
public:
    virtual ~GroupProtocol() = default;

    /// The answer to a join or a sync may wait for as long as the rebalance takes.
    virtual void joinGroup(const std::string& group, group::JoinRequest request, Answer<group::JoinResponse> answer)
        = 0;
    virtual void syncGroup(const std::string& group, const group::SyncRequest& request,
                           Answer<group::SyncResponse> answer)
        = 0;
    virtual group::GroupError heartbeat(const std::string& group, const group::MemberIdentity& identity) = 0;
    virtual group::GroupError leaveGroup(const std::string& group, const group::MemberIdentity& identity) = 0;
    /// The only request of the newer protocol. It is answered at once.
    virtual group::ConsumerHeartbeatResponse consumerHeartbeat(const std::string& group,
                                                               const group::ConsumerHeartbeat& request)
        = 0;

    /// A member reads several partitions, so it waits on all of them. `woken` is called once, when one of them changes.
    virtual Result<WaitId> awaitRecords(WaitRequest request, std::function<void()> woken) = 0;
    virtual void stopWaiting(WaitId id) = 0;
};

} // namespace minikafka

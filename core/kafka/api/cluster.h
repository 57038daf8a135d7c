// Everything that a client may ask of Kafka, as one interface. The HTTP routes and the window's own producers and
// consumers know nothing else.
//
// Each call answers through its Reply, exactly once: at once or later, since a fetch may wait for a record and an
// append for a sync. Calls and replies all happen on the one thread that owns the cluster, so nothing needs a lock.
#pragma once

#include "core/kafka/api/batch_rules.h"
#include "core/kafka/api/event.h"
#include "core/kafka/api/joint_reply.h"
#include "core/kafka/api/limits.h"
#include "core/kafka/api/snapshot.h"
#include "core/kafka/record/record_batch.h"
#include "core/kafka/record/record_set.h"

namespace minikafka {

template <class T>
using Reply = std::function<void(Result<T>)>;

/// For the group protocol, whose refusals are part of its answers.
template <class T>
using Answer = std::function<void(T)>;

/// For a call whose answer the events have told already.
template <class T>
Reply<T> onlyOutcome(Reply<void> done)
{
    return [done = std::move(done)](const Result<T>& answer) { done(answer ? Result<void>{} : fail(answer.error())); };
}

struct Caller {
    Origin origin = Origin::Window;
    bool createsTopics = false; ///< Kafka's `allow.auto.create.topics`: using a topic makes it.
};

struct ProduceRequest {
    TopicPartition where;
    std::vector<Payload> batch;
    /// What a Kafka client library would be told. It makes the batches, and the broker stores them as they are.
    Packing packing = {};
    /// For each record, if any names its own partition; anyPartition for those that do not.
    std::vector<int> partitions = {};
    Acks acks = Acks::All;
    Milliseconds timeout = limits::ackTimeout; ///< For the wait of acks=all.
    /// Why the records go to this partition, if the producer has chosen it as shareOut() does.
    std::optional<Routing> routing = {};
    bool isFollowed = false; ///< Its answer is an event::Told even if the partition has one copy.
    bool isRetry = false;    ///< For that event alone. The broker does not act on it: no real one is told.
};

struct Placement {
    int partition = 0;
    Offset offset = 0;
};

struct ProduceResponse {
    Offset baseOffset = 0;
    RecordSet records; ///< As stored. With several partitions, these two are of the first record's.
    std::vector<Placement> placements = {}; ///< For each record. Empty if the topic has only one partition.
    bool isRepeat = false;                  ///< An idempotent producer had sent them before. `records` is then empty.
    std::uint64_t ticket = 0;               ///< As in event::Told.
};

struct FetchRequest {
    TopicPartition where;
    std::optional<std::string> group = {};
    /// If not given: the group's committed offset, or else the log start.
    std::optional<Offset> offset = {};
    std::int64_t maxRecords = 1;
    std::int64_t maxBytes = limits::maxFetchBytes;
    /// A long poll: with nothing to read, wait this long for something.
    Milliseconds maxWait{0};
    /// Whether the client has given up waiting. May be empty.
    std::function<bool()> isAbandoned = {};
    /// In place of an offset: start at the first record that is stamped this or later.
    std::optional<TimestampMs> time = {};
    bool isByMember = false; ///< It keeps a position.
};

struct FetchResponse {
    Offset startOffset = 0;
    Offset nextOffset = 0;
    Offset highWatermark = 0;
    RecordSet records;
    /// Given only while a transaction is open on a real cluster. It began here, and reading stops here until it ends.
    std::optional<Offset> lastStableOffset = {};
};

using WaitId = std::uint64_t;
struct WaitRequest {
    std::vector<TopicPartition> partitions;
    std::optional<Milliseconds> maxWait = {};
    std::function<bool()> isAbandoned = {};
};

struct CommitRequest {
    TopicPartition where;
    std::string group;
    Offset nextOffset = 0;
    /// It does not come from the group's own consumer, which must therefore start again from here.
    bool isReset = false;
    group::MemberIdentity identity = {}; ///< Of the member that commits, if it is one.
    std::string metadata = {};           ///< A text that the consumer keeps with its commit.
};

struct GroupsResponse {
    std::vector<PartitionInfo> partitions;
    std::vector<GroupInfo> groups;                  ///< By group, and then by partition.
    std::vector<GroupDescription> memberships = {}; ///< One for each group.
};

struct CommittedResponse {
    PartitionInfo partition;
    std::optional<Offset> committed;
    std::string metadata = {};
};

struct MaintenanceResponse {
    PartitionInfo partition; ///< Afterwards. For several partitions, their total.
    std::int64_t expiredRecords = 0;
    std::int64_t compactedRecords = 0;
};

class Cluster {
public:
    virtual ~Cluster() = default;

    /// It is no error if the topic exists.
    virtual void createTopic(Caller caller, const std::string& topic, Reply<void> reply) = 0;
    /// Takes the topic's commits with it.
    virtual void deleteTopic(Caller caller, const std::string& topic, Reply<void> reply) = 0;
    /// Leaves out __consumer_offsets, which the other calls do know.
    virtual void listTopics(Reply<std::vector<TopicInfo>> reply) = 0;
    virtual void describeTopic(const std::string& topic, Reply<TopicInfo> reply) = 0;

    /// Appends the whole batch or none of it. As in Kafka, that holds for each partition by itself.
    virtual void produce(Caller caller, ProduceRequest request, Reply<ProduceResponse> reply) = 0;
    /// Changes nothing, and in particular commits nothing.
    virtual void fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply) = 0;
    /// The first record stamped `time` or later, or else the high watermark.
    virtual void offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply) = 0;

    virtual void commit(Caller caller, CommitRequest request, Reply<void> reply) = 0;
    /// Fails with Conflict if the commit may be lost, until the group commits again.
    virtual void committed(Caller caller, const TopicPartition& where, const std::string& group,
                           Reply<CommittedResponse> reply)
        = 0;
    virtual void listGroups(const std::string& topic, Reply<GroupsResponse> reply) = 0;
    /// Forgets the group's commits on this topic.
    virtual void deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply) = 0;

    // That is the heart of Kafka. The rest is for segments, groups, replicas and the window, and can wait.

    /// Any setting implies the format segments. Fails with Conflict if the topic exists and disagrees with `options`.
    virtual void createTopicWith(Caller caller, const std::string& topic, const TopicOptions& options,
                                 Reply<void> reply);
    /// Changes settings, adds partitions, or converts a plain topic to segments.
    virtual void alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply);
    /// On every partition. Answers when it is done.
    virtual void doChore(Caller caller, const std::string& topic, Maintenance maintenance,
                         Reply<MaintenanceResponse> reply);
    /// With anyPartition, it is doChore().
    virtual void maintain(Caller caller, const TopicPartition& where, Maintenance maintenance,
                          Reply<MaintenanceResponse> reply);
    virtual void lookUp(Caller caller, const TopicPartition& where, Offset offset, Reply<Lookup> reply);
    /// Appends `count` records to a topic of segments by repeating `batch`, which is packed only once.
    virtual void fill(Caller caller, const TopicPartition& where, const std::vector<Payload>& batch, std::int64_t count,
                      Reply<void> reply);
    /// Crashes the log, damages it, and recovers it.
    virtual void corrupt(Caller caller, const TopicPartition& where, Corruption corruption,
                         std::optional<Offset> offset, Reply<void> reply);

    /// A fetch by somebody who only looks. It causes no event, never waits, and takes an offset outside the log for its
    /// nearest end.
    virtual void peek(const FetchRequest& request, Reply<FetchResponse> reply);
    /// As listGroups(), but it may leave out the memberships, and every other group.
    virtual void groupOffsets(const std::string& topic, const std::optional<std::string>& group,
                              Reply<GroupsResponse> reply);
    /// Appends one batch that is packed already, with its records' own times. It may write the offsets into it.
    virtual void producePacked(Caller caller, const TopicPartition& where, std::string& batches, Acks acks,
                               Reply<ProduceResponse> reply, Milliseconds timeout = limits::ackTimeout);
    /// As last seen.
    [[nodiscard]] virtual BatchRules batchRulesOf(const TopicPartition& /*where*/) const { return {}; }

    // Kafka's group protocol (group/protocol.h). A join and a sync may be held for as long as a rebalance takes.
    virtual void joinGroup(const std::string& group, group::JoinRequest request, Answer<group::JoinResponse> answer);
    virtual void syncGroup(const std::string& group, const group::SyncRequest& request,
                           Answer<group::SyncResponse> answer);
    virtual void heartbeat(const std::string& group, const group::MemberIdentity& identity,
                           Answer<group::GroupError> answer);
    virtual void leaveGroup(const std::string& group, const std::string& memberId, Answer<group::GroupError> answer);
    /// The waiting half of a fetch from several partitions. `woken` is called once, by whatever changes one of them.
    virtual Result<WaitId> awaitRecords(WaitRequest request, std::function<void()> woken);
    virtual void stopWaiting(WaitId /*id*/) {}

    /// `delay` is for Slow. Starting the broker after the last one adds it. It is no error if nothing changes.
    virtual void actOnBroker(Caller caller, int id, BrokerAct act, Milliseconds delay, Reply<BrokerInfo> reply);
    /// Of one topic or, with no name, of all. Answers with how many moved.
    virtual void electPreferredLeaders(Caller caller, const std::string& topic, Reply<std::int64_t> reply);
    virtual void configureBrokers(Caller caller, const ReplicationSettings& settings, Reply<void> reply);
    [[nodiscard]] virtual BrokersResponse describeBrokers() const { return {}; }
    /// Empty unless that partition has several.
    [[nodiscard]] virtual std::vector<ReplicaInfo> describeReplicas(const TopicPartition& /*where*/) const
    {
        return {};
    }
    /// For an idempotent producer. -1 if the cluster does not know of such a thing.
    [[nodiscard]] virtual std::int64_t newProducerId() { return -1; }

    /// Answers every request that still waits, as before it closes.
    virtual void finishWaitingRequests() {}
    /// How many records there are among these offsets. It reads them, so it is for a lesson's few.
    virtual Result<std::int64_t> countRecords(const std::string& topic, OffsetRange offsets, int partition = 0);
    [[nodiscard]] virtual std::int64_t waitingFetchesOn(const TopicPartition& /*where*/) const { return 0; }
    /// Whether it is a real Kafka, somewhere else.
    [[nodiscard]] virtual bool isRemote() const { return false; }
    [[nodiscard]] virtual int replicaCount(const std::string& /*topic*/) const { return 1; }
    /// As last seen, like a client's cache of metadata. 0 for a topic that is not known.
    [[nodiscard]] virtual int partitionCount(const std::string& /*topic*/) const { return 1; }
    [[nodiscard]] virtual GroupDescription describeGroup(const std::string& group) const { return {group}; }
    /// What is known right now. It causes no event, and takes a bounded time however large the log.
    [[nodiscard]] virtual ClusterSnapshot inspect(const View& view) = 0;
};

} // namespace minikafka

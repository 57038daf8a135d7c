// The broker: the Cluster that lives in this process and keeps its topics in one data folder.
//
// It does three things. *Produce* appends to a log. *Fetch* reads from a log, starting at an offset. *Commit* stores
// one number for a group. Look at how little broker.cpp needs for each: nothing is marked as read, nothing is
// deleted, and nothing is kept per record and consumer. That is most of why Kafka is fast.
//
// It stands for a whole cluster. The numbered brokers that a class can stop are folders within it (replicas/).
#pragma once

#include "core/kafka/api/batch_rules.h"
#include "core/kafka/broker/background_tasks.h"
#include "core/kafka/broker/disk_reserve.h"
#include "core/kafka/broker/groups.h"
#include "core/kafka/broker/inspector.h"
#include "core/kafka/broker/pending_writes.h"
#include "core/kafka/broker/topics.h"
#include "core/kafka/broker/waiting_acks.h"
#include "core/kafka/broker/waiting_fetches.h"
#include <set>

namespace minikafka {

struct BrokerOptions {
    Path folder;
    Durability durability = Durability::Written;
    std::string holder = "another Mini Kafka"; ///< Who we are, as a second process on this folder is told.
    /// In a sandbox nothing happens in the background, so that a replay gives the same bytes. And it may be harmed.
    bool isSandbox = false;
    /// The clock of groups' sessions and of followers' fetches, if it is to be another: one that the window can stop.
    Clock* groupClock = nullptr;
    group::Rules groupRules = {};
    ReplicationSettings replication = {};
};

class Broker final : public Cluster {
public:
    static Result<std::unique_ptr<Broker>> open(FileSystem& disk, Clock& clock, const BrokerOptions& options,
                                                EventSink events);
    Broker(const Broker&) = delete;
    Broker& operator=(const Broker&) = delete;
    ~Broker() override;

    void createTopic(Caller caller, const std::string& topic, Reply<void> reply) override;
    void deleteTopic(Caller caller, const std::string& topic, Reply<void> reply) override;
    void listTopics(Reply<std::vector<TopicInfo>> reply) override;
    void describeTopic(const std::string& topic, Reply<TopicInfo> reply) override;

    void produce(Caller caller, ProduceRequest request, Reply<ProduceResponse> reply) override;
    void fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply) override;
    void offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply) override;

    void commit(Caller caller, CommitRequest request, Reply<void> reply) override;
    void committed(Caller caller, const TopicPartition& where, const std::string& group,
                   Reply<CommittedResponse> reply) override;
    void listGroups(const std::string& topic, Reply<GroupsResponse> reply) override;
    void deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply) override;

    void createTopicWith(Caller caller, const std::string& topic, const TopicOptions& options,
                         Reply<void> reply) override;
    void alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply) override;
    void doChore(Caller caller, const std::string& name, Maintenance maintenance,
                 Reply<MaintenanceResponse> reply) override;
    void maintain(Caller caller, const TopicPartition& where, Maintenance maintenance,
                  Reply<MaintenanceResponse> reply) override;
    void lookUp(Caller caller, const TopicPartition& where, Offset offset, Reply<Lookup> reply) override;
    void fill(Caller caller, const TopicPartition& where, const std::vector<Payload>& batch, std::int64_t count,
              Reply<void> reply) override;
    void corrupt(Caller caller, const TopicPartition& where, Corruption corruption, std::optional<Offset> offset,
                 Reply<void> reply) override;

    void joinGroup(const std::string& group, group::JoinRequest request, Answer<group::JoinResponse> answer) override;
    void syncGroup(const std::string& group, const group::SyncRequest& request,
                   Answer<group::SyncResponse> answer) override;
    void heartbeat(const std::string& group, const group::MemberIdentity& identity,
                   Answer<group::GroupError> answer) override;
    void leaveGroup(const std::string& group, const std::string& memberId, Answer<group::GroupError> answer) override;
    Result<WaitId> awaitRecords(WaitRequest request, std::function<void()> woken) override;
    void stopWaiting(WaitId id) override { m_waiting.remove(id); }

    void actOnBroker(Caller caller, int id, BrokerAct act, Milliseconds delay, Reply<BrokerInfo> reply) override;
    void electPreferredLeaders(Caller caller, const std::string& topic, Reply<std::int64_t> reply) override;
    void configureBrokers(Caller caller, const ReplicationSettings& settings, Reply<void> reply) override;
    [[nodiscard]] BrokersResponse describeBrokers() const override;
    [[nodiscard]] std::vector<ReplicaInfo> describeReplicas(const TopicPartition& where) const override;
    [[nodiscard]] std::int64_t newProducerId() override;
    [[nodiscard]] int replicaCount(const std::string& topic) const override;
    [[nodiscard]] int partitionCount(const std::string& topic) const override;
    [[nodiscard]] GroupDescription describeGroup(const std::string& group) const override
    {
        return m_groups.describe(group);
    }
    [[nodiscard]] ClusterSnapshot inspect(const View& view) override;

    void peek(const FetchRequest& request, Reply<FetchResponse> reply) override;
    void groupOffsets(const std::string& topic, const std::optional<std::string>& group,
                      Reply<GroupsResponse> reply) override;
    void producePacked(Caller caller, const TopicPartition& where, std::string& batches, Acks acks,
                       Reply<ProduceResponse> reply, Milliseconds timeout = limits::ackTimeout) override;
    [[nodiscard]] BatchRules batchRulesOf(const TopicPartition& where) const override;

    // What only the Kafka port asks (wire/).
    /// It tells nobody, since a fetch that waits may read several times. noteFetchedBy() does that.
    Result<FetchedBatches> fetchPacked(const TopicPartition& where, Offset from, BatchLimit limit);
    /// Returns whether that client owns the partition in a group.
    bool noteFetchedBy(Caller caller, const std::string& client, const TopicPartition& where, OffsetRange offsets,
                       std::int64_t count);
    /// With no time, it only makes sure that the partition can be served.
    Result<std::optional<Record>> firstRecordAt(const TopicPartition& where, std::optional<TimestampMs> time);
    /// Answers with the log start.
    Result<Offset> deleteRecords(Caller caller, const TopicPartition& where, Offset before);
    /// It goes by what was last seen, and does not look at the disk.
    [[nodiscard]] std::optional<PartitionInfo> knownPartition(const TopicPartition& where) const;
    group::GroupError errorOfCommit(const std::string& group, const group::MemberIdentity& identity)
    {
        return m_groups.errorOfCommit(group, identity);
    }
    void forgetCommit(Caller caller, const TopicPartition& where, const std::string& group, Reply<void> reply);
    /// On every topic. Fails with Conflict while it has members.
    void deleteWholeGroup(Caller caller, const std::string& group, Reply<void> reply);
    /// Those that have a commit, or have had a member.
    [[nodiscard]] std::set<std::string> groupNames() const;
    [[nodiscard]] std::set<TopicPartition> partitionsCommittedBy(const std::string& group) const;

    /// A request notices edits by itself. This is for a viewer, who makes none.
    void noticeOutsideChanges(const std::string& topicInView);
    Result<std::int64_t> countRecords(const std::string& topic, OffsetRange offsets, int partition = 0) override;
    [[nodiscard]] std::int64_t waitingFetchesOn(const TopicPartition& where) const override
    {
        return m_waiting.countOn(where);
    }
    /// Syncs and acknowledges now what would wait for the event loop, and whatever those answers lead to.
    void finishPendingWrites();
    void finishWaitingRequests() override;
    [[nodiscard]] const DataFolder& folder() const { return m_topics.folder(); }

private:
    Broker(FileSystem& disk, Clock& clock, DataFolder folder, const BrokerOptions& options, EventSink events);

    void announce(const Event& event);
    Result<void> admit(Caller caller, Topic& partition, const ProduceRequest& request,
                       std::span<const Payload> records);
    void append(Caller caller, const std::shared_ptr<Topic>& partition, ProduceRequest request,
                Reply<ProduceResponse> reply);
    /// Tells of an append, and hands it to the followers that wait for one.
    void spread(Caller caller, Topic& partition, event::Appended appended, Acks acks, std::string_view fresh);
    void acknowledge(Caller caller, const std::shared_ptr<Topic>& partition, const ProduceRequest& request,
                     OffsetRange offsets, ProduceResponse response, Reply<ProduceResponse> reply);
    void noteReplicasChanged(const TopicPartition& where);
    void settleReplicas();
    Result<void> checkMinInSync(const std::string& topic, const TopicOptions& options);
    Result<void> addReplicas(Caller caller, SegmentedTopic& topic, int count);
    void produceToSeveral(Caller caller, Topic& topic, ProduceRequest request, Reply<ProduceResponse> reply);
    Result<void> addPartitions(Caller caller, SegmentedTopic& topic, int count);
    [[nodiscard]] std::vector<GroupInfo> groupsOn(const Partitions& partitions) const;
    Result<std::shared_ptr<Topic>> findWritable(const TopicPartition& where, Caller caller, Needs needs);
    Result<std::shared_ptr<SegmentedTopic>> findSegmented(const TopicPartition& where, bool toWrite);
    void clean(const std::shared_ptr<SegmentedTopic>& topic, Maintenance maintenance, Origin origin,
               Reply<MaintenanceResponse> reply);
    void cleanFollowers(const std::shared_ptr<SegmentedTopic>& topic, Maintenance maintenance, Origin origin);
    void cleanWhatIsDue();
    Result<FetchResponse> readNow(Caller caller, const FetchRequest& request, Topic& topic, Offset start);
    Result<void> checkRoomForGroup(const Topic& topic, const std::string& group) const;
    [[nodiscard]] std::vector<TopicInfo> topicInfos() const;

    FileSystem& m_disk;
    Clock& m_clock;
    bool m_isSandbox;
    EventSink m_listener;
    EventSink m_events;    ///< For our parts: leads to announce().
    Timer m_cleaningTimer; ///< It runs once there is a topic of segments.
    WaitingFetches m_waiting;
    WaitingAcks m_acks;
    std::set<TopicPartition> m_unsettled; ///< Somebody's wait on these may be over.
    Timer m_settleTimer;
    std::uint64_t m_lastTicket = 0;
    std::int64_t m_lastProducerId = 0;
    PendingWrites m_pending;
    Inspector m_inspector;
    std::map<int, Inspector> m_tailInspectors; ///< By partition.
    Topics m_topics;
    DiskReserve m_reserve;
    Groups m_groups;
    BackgroundTasks m_tasks;
};

} // namespace minikafka

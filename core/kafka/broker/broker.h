// The broker: the Cluster that lives in this process and keeps its topics in one data folder.
//
// It does three things. *Produce* appends to a log. *Fetch* reads from a log, starting at an offset. *Commit* stores
// one number for a group. Nothing is marked as read, nothing is deleted by reading, and nothing is kept for each record
// and consumer. That is most of why Kafka is fast. Only a share group (share_groups.h) asks for more.
//
// This class does no work itself. It builds the parts, and hands each request to the right one. It stands for a whole
// cluster: the numbered brokers that a class can stop are folders inside each topic.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/broker/controller.h"

#include "core/kafka/broker/marker_writer.h"
#include "core/kafka/broker/partition_maintenance.h"
#include "core/kafka/broker/share_groups.h"
#include "core/kafka/broker/topic_admin.h"
#include "core/kafka/txn/transaction_coordinator.h"

namespace minikafka {

struct BrokerOptions {
    Path folder;
    Durability durability = Durability::Written;
    std::string holder = "another Mini Kafka"; ///< What a second process is told about us if it tries this folder.
    bool isSandbox = false;                    ///< See BrokerContext.
    Clock* groupClock = nullptr;               ///< BrokerContext::pacedClock, if that is not the broker's own clock.
    group::Rules groupRules = {};
    BrokerSettings settings = {};
    bool readsInSlices = false; ///< See BrokerContext.
};

class Broker final : public Cluster, public GroupProtocol {
public:
    static Result<std::unique_ptr<Broker>> open(FileSystem& disk, Clock& clock, const BrokerOptions& options,
                                                EventSink events);
    Broker(const Broker&) = delete;
    Broker& operator=(const Broker&) = delete;
    ~Broker() override;

    // The parts.
    [[nodiscard]] const BrokerContext& context() const { return m_context; }
    [[nodiscard]] const DataFolder& folder() const { return m_logs.folder(); }
    [[nodiscard]] BrokerCounters& counters() { return m_context.counters; }
    [[nodiscard]] LogManager& logs() { return m_logs; }
    [[nodiscard]] ReplicaManager& replicaManager() { return m_replicas; }
    [[nodiscard]] GroupCoordinator& coordinator() { return m_coordinator; }
    [[nodiscard]] OffsetManager& offsets() { return m_offsets; }
    [[nodiscard]] const Reassignments& reassignments() const { return m_reassignments; }
    [[nodiscard]] GroupProtocol* groupProtocol() override { return this; }
    [[nodiscard]] TransactionCoordinator* transactionProtocol() override { return &m_transactions; }
    [[nodiscard]] ShareGroups* shareProtocol() override { return &m_shares; }
    [[nodiscard]] PartitionMaintenance* partitionAdmin() override { return &m_maintenance; }
    [[nodiscard]] Faults* faults() override { return &m_controller; }

    /// Syncs and acknowledges now the writes that would otherwise wait for the event loop.
    void finishPendingWrites();
    void finishWaitingRequests() override;

    // Client.
    void prepareToWrite(Caller caller, const TopicPartition& where, std::span<const Payload> records,
                        Reply<TopicMetadata> reply) override
    {
        reply(m_topics.prepareToWrite(caller, where, records));
    }
    void produce(Caller caller, ProduceRequest request, WriteNotes notes, Reply<ProduceResponse> reply) override;
    [[nodiscard]] std::int64_t newProducerId() override { return m_controller.newProducerId(); }
    void fetch(Caller caller, FetchRequest request, Reply<FetchResponse> reply) override
    {
        m_replicas.fetch(caller, std::move(request), reply);
    }
    void peek(const FetchRequest& request, Reply<FetchResponse> reply) override { reply(m_replicas.peek(request)); }
    void offsetForTime(const TopicPartition& where, TimestampMs time, Reply<Offset> reply) override
    {
        reply(m_replicas.offsetForTime(where, time));
    }
    void commit(Caller caller, CommitRequest request, Reply<void> reply) override;

    // Admin.
    void createTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply) override
    {
        reply(m_topics.create(caller, topic, options));
    }
    void alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply) override
    {
        m_topics.alter(caller, topic, options, reply);
    }
    void deleteTopic(Caller caller, const std::string& topic, Reply<void> reply) override;
    void deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply) override
    {
        if (m_shares.isShareGroup(group))
            reply(topic.empty() ? noSuchTopic(topic) : m_shares.remove(caller.origin, group, topic));
        else
            m_offsets.deleteGroupOn(caller, topic, group, reply);
    }

    // ClusterInfo.
    void listTopics(Reply<std::vector<TopicInfo>> reply) override { reply(m_topics.list()); }
    void describeTopic(const std::string& topic, Reply<TopicInfo> reply) override { reply(m_topics.describe(topic)); }
    void committed(Caller caller, const TopicPartition& where, const std::string& group,
                   Reply<CommittedResponse> reply) override
    {
        reply(m_offsets.committed(caller, where, group));
    }
    void listGroups(const std::string& topic, Reply<GroupsResponse> reply) override
    {
        reply(m_offsets.listGroups(topic));
    }
    void groupOffsets(const std::string& topic, const std::optional<std::string>& group,
                      Reply<GroupsResponse> reply) override
    {
        reply(m_offsets.groupOffsets(topic, group));
    }
    [[nodiscard]] int partitionCount(const std::string& topic) const override
    {
        const auto known = m_logs.known(topic);
        return known ? known->partitionCount() : 0;
    }
    [[nodiscard]] int replicaCount(const std::string& topic) const override
    {
        const auto known = m_logs.known(topic);
        return known ? known->mostReplicas() : 1;
    }
    [[nodiscard]] BatchRules batchRulesOf(const TopicPartition& where) const override
    {
        const auto known = m_logs.known(where.topic);
        return known ? known->batchRules() : BatchRules{};
    }
    [[nodiscard]] GroupDescription describeGroup(const std::string& group) const override
    {
        return m_coordinator.describe(group);
    }
    [[nodiscard]] BrokersResponse describeBrokers() const override
    {
        return {m_context.registry.brokers(), m_context.settings};
    }
    [[nodiscard]] std::vector<ReplicaInfo> describeReplicas(const TopicPartition& where) const override;
    [[nodiscard]] std::set<std::string> shareGroupsOn(const std::string& topic) const override
    {
        return m_shares.namesOn(topic);
    }
    [[nodiscard]] std::optional<ShareGroupInfo> describeShareGroup(const std::string& group,
                                                                   const std::string& topic) const override
    {
        return m_shares.describe(group, topic);
    }

    // GroupProtocol.
    void joinGroup(const std::string& group, group::JoinRequest request, Answer<group::JoinResponse> answer) override
    {
        if (m_shares.isShareGroup(group))
            return answer({group::GroupError::InconsistentGroupProtocol});
        m_coordinator.join(group, std::move(request), std::move(answer));
    }
    void syncGroup(const std::string& group, const group::SyncRequest& request,
                   Answer<group::SyncResponse> answer) override
    {
        // A new owner is about to ask where to start, so the old owner's last commit must be stored.
        m_replicas.flush();
        m_coordinator.sync(group, request, std::move(answer));
    }
    group::GroupError heartbeat(const std::string& group, const group::MemberIdentity& identity) override
    {
        return m_coordinator.heartbeat(group, identity);
    }
    group::GroupError leaveGroup(const std::string& group, const group::MemberIdentity& identity) override
    {
        return m_coordinator.leave(group, identity);
    }
    group::ConsumerHeartbeatResponse consumerHeartbeat(const std::string& group,
                                                       const group::ConsumerHeartbeat& request) override
    {
        if (m_shares.isShareGroup(group))
            return {group::GroupError::GroupIdNotFound, isShareGroupsName(group).value().message};
        m_replicas.flush(); // For the same reason as in syncGroup().
        return m_coordinator.heartbeat(group, request);
    }
    Result<WaitId> awaitRecords(WaitRequest request, std::function<void()> woken) override
    {
        return m_replicas.waitingFetches().add(std::move(request), std::move(woken));
    }
    void stopWaiting(WaitId id) override { m_replicas.waitingFetches().remove(id); }

private:
    Broker(FileSystem& disk, Clock& clock, DataFolder folder, const BrokerOptions& options, EventSink events);

    EventSink m_listener;
    BrokerContext m_context;
    LogManager m_logs;
    ReplicaManager m_replicas{m_logs};
    GroupCoordinator m_coordinator;
    OffsetManager m_offsets{m_replicas, m_coordinator};
    BackgroundTasks m_tasks{m_context.clock, !m_context.isSandbox};
    LogCleaner m_cleaner{m_logs, m_tasks};
    Reassignments m_reassignments{m_replicas};
    PartitionMaintenance m_maintenance{m_replicas, m_cleaner, m_reassignments};
    TopicAdmin m_topics{m_replicas, m_tasks};
    Controller m_controller{m_replicas};
    MarkerWriter m_markers{m_replicas, m_offsets};
    TransactionCoordinator m_transactions;
    ShareGroups m_shares{m_replicas, m_offsets};
};

} // namespace minikafka

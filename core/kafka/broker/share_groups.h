// The requests that concern share groups (api/share_protocol.h). This class decides which groups exist and who is in
// them, and keeps their time. The records are the job of SharePartitionManager.
#pragma once

#include "core/kafka/broker/offset_manager.h"
#include "core/kafka/broker/share_partition_manager.h"
#include "core/kafka/share/share_group.h"

namespace minikafka {

class ShareGroups final : public ShareProtocol {
public:
    ShareGroups(ReplicaManager& replicas, const OffsetManager& offsets)
        : m_logs(replicas.logs())
        , m_offsets(offsets)
        , m_partitions(replicas, m_coordinator)
    {
    }

    void load() { m_coordinator.load(); }

    group::ConsumerHeartbeatResponse heartbeat(Origin origin, const ShareHeartbeat& request) override;
    Result<std::vector<Acquired>> acquire(Origin origin, const AcquireRequest& request) override;
    Result<void> acknowledge(Origin origin, const AcknowledgeRequest& request) override
    {
        return m_partitions.acknowledge(origin, request);
    }
    void releaseAll(Origin origin, const std::string& group, const std::string& memberId,
                    const group::Partitions& partitions) override;

    Result<void> open(Origin origin, const std::string& group, const std::string& topic) override;
    Result<void> configure(Origin origin, const std::string& group, const SettingChanges& changes) override;
    Result<void> resetStartOffset(Origin origin, const std::string& group, const TopicPartition& where,
                                  Offset offset) override;
    /// Forgets what the group knows of that topic. With an empty topic, or with the group's last one, the group and its
    /// settings go too. Fails with Conflict while it has members there.
    Result<void> remove(Origin origin, const std::string& group, const std::string& topic);
    /// Removes a worker, and releases what it holds.
    void dismiss(const std::string& group, const std::string& memberId);
    /// Call it when a topic has been deleted.
    void forgetTopic(const TopicId& id, const std::string& name);
    Result<void> beforeAppend(Partition& partition) { return m_partitions.forgetLostRecords(partition); }

    [[nodiscard]] bool isShareGroup(const std::string& name) const override
    {
        return m_groups.contains(name) || m_coordinator.hasEntries(name);
    }
    /// Fails unless this is a share group, or could become one.
    Result<void> checkName(const std::string& name) const;
    /// Fails with Conflict if the group has a member that sends heartbeats, and that passes `counts`.
    Result<void> checkEmpty(const std::string& name, const std::function<bool(const ShareMemberInfo&)>& counts) const;
    [[nodiscard]] std::set<std::string> names() const;
    [[nodiscard]] std::set<std::string> namesOn(const std::string& topic) const;
    [[nodiscard]] std::optional<ShareGroupInfo> describe(const std::string& group, const std::string& topic) const;
    [[nodiscard]] ShareSettings settingsOf(const std::string& group) const { return m_coordinator.settingsOf(group); }
    [[nodiscard]] const ShareConfig& configOf(const std::string& group) const override
    {
        return m_coordinator.configOf(group);
    }

    /// Null if there is no such member.
    [[nodiscard]] const ShareMemberInfo* findMember(const std::string& group, const std::string& memberId) const;
    [[nodiscard]] bool hasMember(const std::string& group, const std::string& memberId) const override
    {
        return findMember(group, memberId) != nullptr;
    }
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> membersOf(int user) const override;

private:
    using News = event::WorkerNews::Kind;
    using Entry = share::ShareCoordinator::Entries::value_type;

    share::ShareGroup& findOrAdd(const std::string& name) { return m_groups.try_emplace(name, m_logs).first->second; }
    /// Removes a group that has no entries, with its settings.
    Result<void> forget(const std::string& group);
    /// With an empty topic, the group's entries on all topics.
    [[nodiscard]] std::vector<const Entry*> entriesOf(const std::string& group, const std::string& topic) const;
    /// Makes sure that the clock of that kind of worker ticks within `delay`, and at least once a second.
    void keepTime(bool ofOutsiders, Milliseconds delay = Milliseconds::max());
    void tick(bool ofOutsiders);
    void announce(Origin origin, const std::string& group, const ShareMemberInfo& member, News kind) const;

    LogManager& m_logs;
    BrokerContext& m_context = m_logs.context();
    const OffsetManager& m_offsets;
    share::ShareCoordinator m_coordinator{m_context, m_logs.shareStateLog()};
    SharePartitionManager m_partitions;
    std::map<std::string, share::ShareGroup> m_groups; ///< Those that have had a member since the broker started.
    Timer m_wallTimer;
    Timer m_pacedTimer;
};

} // namespace minikafka

// A consumer's half of the group protocol (group/protocol.h): joining, syncing, heartbeats, and what it owns.
//
// It acts only when its owner calls step(), and that is the heart of the matter. A Kafka consumer takes part in a
// rebalance only inside poll(), between two batches. So it never loses a partition in the middle of its work, unless it
// takes so long that the group goes on without it.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/client/member_settings.h"

namespace minikafka {

class Membership {
public:
    enum class Phase {
        Settled,
        MustJoin,
        Joining, ///< Its JoinGroup is held.
        MustSync,
        Syncing,  ///< Its SyncGroup is held.
        Assigned, ///< It has been given partitions, and has yet to look at them.
        Evicted,  ///< The group has gone on without it.
        Refused,  ///< It may not join at all.
    };

    struct Step {
        enum class Kind { GaveUp, Lost, Joined, Rejoined, Synced, TookOver, Revoked };
        Kind kind;
        group::Partitions partitions = {}; ///< What it let go of; when it rejoins, what it keeps.
    };

    /// `changed` is called when an answer has given it something to do.
    Membership(Cluster& cluster, std::string group, std::string clientId, std::vector<std::string> topics,
               bool isOutside, std::function<void()> changed);

    [[nodiscard]] bool hasStep() const;
    /// Takes the next step. There must be one. `tell` hears of it before any request is sent.
    void step(const MemberSettings& settings, const std::function<void(const Step&)>& tell);
    void heartbeat();
    /// Afterwards it is as if evicted: it may still try to commit, and it may join again.
    void leave();
    void noteEviction();
    /// Its settings or topics have changed.
    void rejoinSoon();
    void dropTopic(const std::string& topic);

    [[nodiscard]] Phase phase() const { return m_phase; }
    [[nodiscard]] const group::MemberIdentity& identity() const { return m_identity; }
    [[nodiscard]] const group::Partitions& owned() const { return m_owned; }
    [[nodiscard]] const std::vector<std::string>& topics() const { return m_topics; }
    [[nodiscard]] const std::string& clientId() const { return m_clientId; }
    [[nodiscard]] const std::string& groupName() const { return m_group; }
    [[nodiscard]] group::GroupError error() const { return m_refusal; }

private:
    void join(const MemberSettings& settings);
    void sync();
    Step takeAssignment();
    [[nodiscard]] group::BytesByMember assignAsLeader();
    void handle(group::GroupError error);
    void enter(Phase phase);
    /// An answer is ignored if we are gone by then, or have left meanwhile.
    template <class Response>
    Answer<Response> expect(std::function<void(const Response&)> take);

    Cluster& m_cluster;
    std::string m_group;
    std::string m_clientId;
    std::vector<std::string> m_topics;
    bool m_isOutside;
    std::function<void()> m_changed;

    Phase m_phase = Phase::MustJoin;
    bool m_wantsRejoin = false; ///< Once the rebalance in hand is over.
    group::MemberIdentity m_identity;
    group::Partitions m_owned;
    int m_ownedSince = -1;
    group::JoinResponse m_joined;
    group::Partitions m_given;
    group::PartitionCounts m_assignedCounts; ///< What it saw when it last assigned. Empty unless it is the leader.
    group::GroupError m_refusal = group::GroupError::None;
    std::shared_ptr<void> m_connection = std::make_shared<char>();
};

} // namespace minikafka

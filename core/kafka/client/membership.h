// The consumer's half of the group protocol (api/group_protocol.h): JoinGroup, SyncGroup and heartbeats.
//
// A rebalance goes forward only when step() is called. Kafka's consumer does that only inside poll(), between two
// batches. So it never loses a partition in the middle of its work, unless it is so slow that the group removes it.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/client/consumer_config.h"

namespace minikafka {

/// Calls `action` on the next full second, so that the heartbeats of all members are one tick of the clock.
Timer atNextHeartbeat(Clock& clock, std::function<void()> action);

class Membership {
public:
    enum class Phase {
        Stable,
        MustJoin,
        Joining, ///< Waits for the answer to JoinGroup.
        MustSync,
        Syncing,  ///< Waits for the answer to SyncGroup.
        Assigned, ///< Has received its partitions, and takes them in the next step.
        Evicted,  ///< The group continues without this member.
        Refused,  ///< The coordinator does not let this member join.
    };

    struct Options {
        std::string clientId;
        std::vector<std::string> topics;
        bool isOutside = false; ///< It belongs to a client outside this program.
    };

    struct Step {
        std::optional<event::MemberNews::Kind> news = {}; ///< GaveUp, Lost, Rejoined or Revoked. Otherwise empty.
        group::Partitions partitions = {}; ///< For Rejoined, those that the member keeps. Otherwise those it released.
    };

    /// `config` must outlive the membership. `onChange` is called when an answer makes another step necessary.
    Membership(Cluster& cluster, std::string group, const ConsumerConfig& config, Options options,
               std::function<void()> onChange)
        : m_cluster(cluster)
        , m_group(std::move(group))
        , m_config(config)
        , m_options(std::move(options))
        , m_onChange(std::move(onChange))
    {
    }

    [[nodiscard]] bool hasStep() const { return isBetweenRounds() || m_phase == Phase::Evicted; }
    /// Takes the next step, which must exist. Calls `onStep` before it sends any request.
    void step(const std::function<void(const Step&)>& onStep);
    void heartbeat();
    /// Afterwards the phase is Evicted: the member may still try to commit, and may join again.
    void leave();
    void noteEviction();
    /// Asks for a rebalance, for example because the settings have changed.
    void rejoinSoon();
    void dropTopic(const std::string& topic);

    [[nodiscard]] Phase phase() const { return m_phase; }
    [[nodiscard]] const group::MemberIdentity& identity() const { return m_identity; }
    [[nodiscard]] const group::Partitions& owned() const { return m_owned; }
    [[nodiscard]] const std::vector<std::string>& topics() const { return m_options.topics; }
    [[nodiscard]] bool hasTopic(const std::string& topic) const { return std::ranges::count(topics(), topic) > 0; }
    [[nodiscard]] const std::string& clientId() const { return m_options.clientId; }
    [[nodiscard]] const std::string& groupName() const { return m_group; }
    [[nodiscard]] group::GroupError error() const { return m_error; }

private:
    [[nodiscard]] bool isBetweenRounds() const
    {
        return m_phase == Phase::MustJoin || m_phase == Phase::MustSync || m_phase == Phase::Assigned;
    }
    void join();
    void sync();
    Step takeAssignment();
    [[nodiscard]] group::BytesByMember assignAsLeader();
    void handle(group::GroupError error);
    void enter(Phase phase);
    /// Ignores an answer that arrives after this member has left or has been destroyed.
    auto whileConnected(auto take)
    {
        return [connection = std::weak_ptr(m_connection), take](const auto& response) {
            if (!connection.expired())
                take(response);
        };
    }

    Cluster& m_cluster;
    std::string m_group;
    const ConsumerConfig& m_config;
    Options m_options;
    std::function<void()> m_onChange;

    Phase m_phase = Phase::MustJoin;
    bool m_wantsRejoin = false; ///< Join again when the current rebalance is over.
    group::MemberIdentity m_identity;
    group::Partitions m_owned;
    int m_ownedSince = -1; ///< A generation.
    group::JoinResponse m_joined;
    group::Partitions m_given;
    group::PartitionCounts m_assignedCounts; ///< Used for the last assignment. Empty unless this member is the leader.
    group::GroupError m_error = group::GroupError::None;
    std::shared_ptr<void> m_connection = std::make_shared<char>();
};

} // namespace minikafka

// One group, as its coordinator keeps it: who is a member, and who may commit. There are two types:
//
//     ClassicGroup    a member assigns the partitions, in a rebalance that every member must join
//     ConsumerGroup   the broker assigns them, and each member moves to its share in its own time
//
// A group does no I/O and has no clock. The caller passes in requests and the time, and collects responses and changes
// with takeOutput(). So a group can be paused, stepped and simulated.
//
// Kafka also writes the members to __consumer_offsets. We keep them only in memory, so they join again after a restart.
#pragma once

#include "core/kafka/api/group_description.h"
#include "core/kafka/api/reply.h"

namespace minikafka::group {

struct Rules {
    Milliseconds shortestSession{6'000};
    Milliseconds longestSession{1'800'000};
    /// How long the first rebalance of an empty classic group waits for more members. Kafka's default is 3 s.
    Milliseconds initialDelay{0};
    std::size_t maxMembers = 500;
    /// Whether checkCommit() refuses outdated members. Only a simulation test turns it off, to show why it is needed.
    bool fencesCommits = true;

    // In the newer protocol, the broker chooses these two. Kafka's defaults are 45 s and 5 s.
    static constexpr Milliseconds consumerSession{45'000};
    static constexpr Milliseconds consumerHeartbeatInterval{1'000};
};

struct Output {
    std::vector<std::pair<Answer<JoinResponse>, JoinResponse>> joins;
    std::vector<std::pair<Answer<SyncResponse>, SyncResponse>> syncs;
    std::vector<Change> changes;
};

/// What both types know of a member.
struct MemberBase {
    ClientInfo client;
    std::string instanceId = {};
    Milliseconds sessionTimeout{0};
    Milliseconds lastHeard{0};
};

/// A member on its way from one type of group to the other. It speaks the classic protocol.
struct MovedMember {
    JoinRequest asked;
    Partitions assigned;
    Milliseconds lastHeard{0};
};

class Group {
public:
    /// Makes a member id that starts with the given text. It must never return the same id twice.
    using NewId = std::function<std::string(const std::string&)>;
    /// `isWaiting`: the member waits for our response, and so sends no heartbeats.
    using Visit = std::function<void(const std::string& id, MemberBase& member, bool isWaiting)>;

    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    virtual ~Group() = default;

    // The classic protocol, which both types speak.
    // These two never call `answer`. It appears in the Output exactly once, with its response, now or later.
    virtual void join(JoinRequest request, Milliseconds now, Answer<JoinResponse> answer) = 0;
    virtual void sync(const SyncRequest& request, Milliseconds now, Answer<SyncResponse> answer) = 0;
    virtual GroupError heartbeat(const MemberIdentity& identity, Milliseconds now) = 0;
    /// An operator may name a static member by its instance id alone.
    virtual GroupError leave(const MemberIdentity& identity, Milliseconds now) = 0;

    /// *Fencing*: a replaced member may not know that yet. It must not overwrite the commit of the new owner.
    virtual GroupError checkCommit(const MemberIdentity& identity, const TopicPartition& where, Milliseconds now) = 0;

    /// Removes the members whose deadlines have passed, and continues a rebalance that was waiting for them.
    virtual void tick(Milliseconds now) = 0;
    [[nodiscard]] virtual std::optional<Milliseconds> nextDeadline() const = 0;
    [[nodiscard]] Output takeOutput() { return std::exchange(m_output, {}); }

    [[nodiscard]] virtual Type type() const = 0;
    [[nodiscard]] virtual State state() const = 0;
    /// The generation of a classic group, or the epoch of a consumer group.
    [[nodiscard]] int generation() const { return m_generation; }
    /// Leaves the group's name and its protocol type to the caller.
    [[nodiscard]] virtual GroupDescription describe(Milliseconds now) const = 0;

    [[nodiscard]] virtual bool isEmpty() const = 0;
    [[nodiscard]] virtual const MemberBase* findMember(const std::string& id) const = 0;
    virtual void visitMembers(const Visit& visit) = 0;
    /// The id of the static member with this instance id. Empty if there is none.
    [[nodiscard]] std::string memberIdOf(const std::string& instanceId) const
    {
        return m_instances.contains(instanceId) ? m_instances.at(instanceId) : "";
    }
    /// Whether the member owns the partition, as far as the coordinator knows.
    [[nodiscard]] virtual bool owns(const std::string& id, const TopicPartition& where) const = 0;

    /// Gives up the members, so that a group of the other type can take them. Requests that wait are told to try again.
    [[nodiscard]] virtual std::vector<MovedMember> moveOut(Milliseconds now) = 0;

protected:
    Group(Rules rules, NewId newId, int generation)
        : m_rules(rules)
        , m_newId(std::move(newId))
        , m_generation(generation)
    {
    }

    /// Two processes with one instance id would both read its partitions. So the newer one *fences* the older.
    [[nodiscard]] GroupError checkMember(const MemberIdentity& identity) const
    {
        if (const std::string holder = memberIdOf(identity.instanceId);
            !identity.instanceId.empty() && holder != identity.memberId)
            return holder.empty() ? GroupError::UnknownMemberId : GroupError::FencedInstanceId;
        return findMember(identity.memberId) ? GroupError::None : GroupError::UnknownMemberId;
    }

    [[nodiscard]] bool isAllowedSession(Milliseconds timeout) const
    {
        return timeout >= m_rules.shortestSession && timeout <= m_rules.longestSession;
    }

    Rules m_rules;
    NewId m_newId;
    int m_generation;
    std::map<std::string, std::string> m_instances; ///< The member id for each instance id.
    Output m_output;
};

} // namespace minikafka::group

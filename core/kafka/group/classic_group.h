// A group of the classic protocol. Read api/group_protocol.h first.
//
//     Empty ──join──► PreparingRebalance ──all have joined──► CompletingRebalance ──the leader syncs──► Stable
//                            ▲                                        │                                  │
//                            └────────── a member joins, leaves or falls silent ◄────────────────────────┘
//
// A static member does not say goodbye when it stops. If it joins again within its session timeout, it takes its own
// place under a new member id, and the group stays Stable.
#pragma once

#include "core/kafka/group/group.h"

namespace minikafka::group {

class ClassicGroup final : public Group {
public:
    struct Member : MemberBase {
        JoinRequest asked = {};
        std::string assignment = {};
        Answer<JoinResponse> heldJoin = {};
        Answer<SyncResponse> heldSync = {};
        bool hasSynced = false;

        /// When the session expires. Empty while the member waits for our response, as it sends no heartbeats then.
        [[nodiscard]] std::optional<Milliseconds> sessionEnd() const
        {
            return heldJoin || heldSync ? std::nullopt : std::optional(lastHeard + sessionTimeout);
        }
        /// Null if the member does not support that protocol.
        [[nodiscard]] const Protocol* findProtocol(const std::string& name) const;
        void take(JoinRequest request, Milliseconds now);
    };

    ClassicGroup(Rules rules, NewId newId, int generation = 0) : Group(rules, std::move(newId), generation) {}
    /// Takes the members of a consumer group, and begins a rebalance.
    void moveIn(std::vector<MovedMember> members, Milliseconds now);

    void join(JoinRequest request, Milliseconds now, Answer<JoinResponse> answer) override;
    void sync(const SyncRequest& request, Milliseconds now, Answer<SyncResponse> answer) override;
    GroupError heartbeat(const MemberIdentity& identity, Milliseconds now) override;
    GroupError leave(const MemberIdentity& identity, Milliseconds now) override;
    GroupError checkCommit(const MemberIdentity& identity, const TopicPartition& where, Milliseconds now) override;

    void tick(Milliseconds now) override;
    [[nodiscard]] std::optional<Milliseconds> nextDeadline() const override;

    [[nodiscard]] Type type() const override { return Type::Classic; }
    [[nodiscard]] State state() const override { return m_state; }
    [[nodiscard]] GroupDescription describe(Milliseconds now) const override;
    [[nodiscard]] bool isEmpty() const override { return m_members.empty(); }
    [[nodiscard]] const MemberBase* findMember(const std::string& id) const override
    {
        return m_members.contains(id) ? &m_members.at(id) : nullptr;
    }
    void visitMembers(const Visit& visit) override;
    [[nodiscard]] bool owns(const std::string& id, const TopicPartition& where) const override
    {
        return decodeAssignment(m_members.at(id).assignment).value_or(Partitions{}).contains(where);
    }
    [[nodiscard]] std::vector<MovedMember> moveOut(Milliseconds now) override;

    [[nodiscard]] const std::string& protocol() const { return m_protocol; }
    [[nodiscard]] const std::string& leader() const { return m_leader; }
    [[nodiscard]] const std::map<std::string, Member>& members() const { return m_members; }

private:
    [[nodiscard]] GroupError checkJoin(const JoinRequest& request) const;
    [[nodiscard]] bool isSharedByOthers(const std::string& protocol, const std::string& exceptMember) const;
    /// Checks the member id and the generation. If both are right, the request also counts as a heartbeat.
    GroupError admit(const MemberIdentity& identity, Milliseconds now, State refusedIn);
    /// Gives a static member that has restarted its old place. Returns the response, unless it needs a rebalance.
    std::optional<JoinResponse> welcomeBack(const JoinRequest& request, Milliseconds now);
    void remove(const std::string& memberId, Change::Kind why, Milliseconds now);
    void beginRebalance(Change::Kind why, const std::string& clientId, Milliseconds now);
    void completeJoinIfAllAreIn(Milliseconds now, bool isRoundOver = false);
    [[nodiscard]] std::string electProtocol() const;
    [[nodiscard]] JoinResponse joinResponseFor(const std::string& memberId) const;
    [[nodiscard]] Milliseconds longestRebalanceTimeout() const;
    /// Answers the member's JoinGroup or SyncGroup with this error, if one of them waits.
    void turnAway(Member& member, GroupError error, Milliseconds now);
    void answerSync(Member& member, GroupError error, Milliseconds now);

    State m_state = State::Empty;
    std::string m_protocol;
    std::string m_leader;
    std::map<std::string, Member> m_members;
    std::map<std::string, Milliseconds> m_promisedIds; ///< New member ids that have not joined yet, with deadlines.
    std::optional<Milliseconds> m_roundEnd;            ///< The deadline for every member to join, or to sync.
    std::optional<Milliseconds> m_gatherUntil;
};

/// The topics that a classic member wants to read. Empty if it is no consumer, or if its bytes are not valid.
[[nodiscard]] Subscription subscriptionOf(const JoinRequest& request);

} // namespace minikafka::group

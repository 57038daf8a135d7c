// The coordinator of one group: who is in it, which generation it is, and whose commit counts.
//
//     Empty ──join──► PreparingRebalance ──all have joined──► CompletingRebalance ──the leader syncs──► Stable
//                            ▲                                        │                                  │
//                            └────────── a member joins, leaves or falls silent ◄────────────────────────┘
//
// It does no I/O and has no clock. Requests and the time go in; answers and changes pile up in an Output, for the
// caller to carry away. So it can be paused, stepped and simulated. Read protocol.h first.
//
// Kafka also writes each generation to __consumer_offsets. We keep it in memory, so after a restart members join
// afresh. There are no static members (`group.instance.id`).
#pragma once

#include "core/kafka/api/group_protocol.h"

namespace minikafka::group {

struct Rules {
    Milliseconds shortestSession{6'000};
    Milliseconds longestSession{1'800'000};
    /// How long an empty group waits for more newcomers. Kafka's default is 3 s.
    Milliseconds initialDelay{0};
    std::size_t maxMembers = 500;
    /// Switching this off shows what fencing is for. Only the simulation's own test does.
    bool fencesCommits = true;
};

/// The caller's name for a request whose answer may be held.
using Ticket = std::uint64_t;

struct Output {
    std::vector<std::pair<Ticket, JoinResponse>> joins;
    std::vector<std::pair<Ticket, SyncResponse>> syncs;
    std::vector<Change> changes;
};

class Coordinator {
public:
    struct Member {
        JoinRequest asked;
        std::string assignment = {};
        Milliseconds lastHeard{0};
        std::optional<Ticket> heldJoin = {};
        std::optional<Ticket> heldSync = {};
        bool hasSynced = false;

        /// None while it waits for us: its silence is then our doing.
        [[nodiscard]] std::optional<Milliseconds> sessionEnd() const;
    };

    /// `newId` makes the id for a client's name. It must never give the same one twice.
    Coordinator(Rules rules, std::function<std::string(const std::string&)> newId);

    // Each ticket is answered exactly once, now or later.
    void join(Ticket ticket, JoinRequest request, Milliseconds now);
    void sync(Ticket ticket, const SyncRequest& request, Milliseconds now);
    GroupError heartbeat(const MemberIdentity& identity, Milliseconds now);
    GroupError leave(const std::string& memberId, Milliseconds now);
    /// *Fencing*: a member that has been replaced may not know it yet, and must not move its successor's commit.
    GroupError checkCommit(const MemberIdentity& identity, Milliseconds now);

    /// For a member whose time runs at another speed than ours.
    void setLastHeard(const std::string& memberId, Milliseconds when) { m_members.at(memberId).lastHeard = when; }
    /// Acts on the deadlines that have passed.
    void tick(Milliseconds now);
    [[nodiscard]] std::optional<Milliseconds> nextDeadline() const;
    [[nodiscard]] Output takeOutput() { return std::exchange(m_output, {}); }

    [[nodiscard]] State state() const { return m_state; }
    [[nodiscard]] int generation() const { return m_generation; }
    [[nodiscard]] const std::string& protocol() const { return m_protocol; }
    [[nodiscard]] const std::string& leader() const { return m_leader; }
    [[nodiscard]] const std::map<std::string, Member>& members() const { return m_members; }

private:
    [[nodiscard]] GroupError checkJoin(const JoinRequest& request) const;
    [[nodiscard]] bool isSharedByOthers(const std::string& protocol, const std::string& exceptMember) const;
    /// Checks the badge, and counts the request as a sign of life.
    GroupError admit(const MemberIdentity& identity, Milliseconds now);
    void remove(const std::string& memberId, Change::Kind why, Milliseconds now);
    void beginRebalance(Change::Kind why, const std::string& clientId, Milliseconds now);
    void completeJoinIfAllAreIn(Milliseconds now);
    [[nodiscard]] std::string electProtocol() const;
    [[nodiscard]] JoinResponse joinResponseFor(const std::string& memberId) const;
    [[nodiscard]] Milliseconds longestRebalanceTimeout() const;
    void answerSync(Member& member, GroupError error, Milliseconds now);

    Rules m_rules;
    std::function<std::string(const std::string&)> m_newId;
    State m_state = State::Empty;
    int m_generation = 0;
    std::string m_protocol;
    std::string m_leader;
    std::map<std::string, Member> m_members;
    std::map<std::string, Milliseconds> m_promisedIds; ///< Until when each may be used.
    std::optional<Milliseconds> m_roundEnd;            ///< By when every member must have joined, or synced.
    std::optional<Milliseconds> m_gatherUntil;
    Output m_output;
};

} // namespace minikafka::group

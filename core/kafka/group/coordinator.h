// The coordinator of one consumer group. It tracks the members and the generation, and decides who may commit.
//
//     Empty ──join──► PreparingRebalance ──all have joined──► CompletingRebalance ──the leader syncs──► Stable
//                            ▲                                        │                                  │
//                            └────────── a member joins, leaves or falls silent ◄────────────────────────┘
//
// It does no I/O and has no clock. The caller passes in requests and the time, and collects responses and changes with
// takeOutput(). So the coordinator can be paused, stepped and simulated. Read group_protocol.h first.
//
// Kafka also writes each generation to __consumer_offsets. We keep it only in memory, so members must join again after
// a restart. There are no static members (`group.instance.id`).
#pragma once

#include "core/kafka/api/group_protocol.h"
#include "core/kafka/api/reply.h"

namespace minikafka::group {

struct Rules {
    Milliseconds shortestSession{6'000};
    Milliseconds longestSession{1'800'000};
    /// How long the first rebalance of an empty group waits for more members. Kafka's default is 3 s.
    Milliseconds initialDelay{0};
    std::size_t maxMembers = 500;
    /// Whether checkCommit() refuses outdated members. Only a simulation test turns it off, to show why it is needed.
    bool fencesCommits = true;
};

struct Output {
    std::vector<std::pair<Answer<JoinResponse>, JoinResponse>> joins;
    std::vector<std::pair<Answer<SyncResponse>, SyncResponse>> syncs;
    std::vector<Change> changes;
};

class Coordinator {
public:
    struct Member {
        JoinRequest asked;
        std::string assignment = {};
        Milliseconds lastHeard{0};
        Answer<JoinResponse> heldJoin = {};
        Answer<SyncResponse> heldSync = {};
        bool hasSynced = false;

        /// When the session expires. Empty while the member waits for our response, as it sends no heartbeats then.
        [[nodiscard]] std::optional<Milliseconds> sessionEnd() const
        {
            return heldJoin || heldSync ? std::nullopt : std::optional(lastHeard + asked.sessionTimeout);
        }
        /// Null if the member does not support that protocol.
        [[nodiscard]] const Protocol* findProtocol(const std::string& name) const;
    };

    /// Makes a member id from a client id. It must never return the same id twice.
    using NewId = std::function<std::string(const std::string&)>;

    Coordinator(Rules rules, NewId newId) : m_rules(rules), m_newId(std::move(newId)) {}

    // These never call `answer`. It appears in the Output exactly once, with its response, now or later.
    void join(JoinRequest request, Milliseconds now, Answer<JoinResponse> answer);
    void sync(const SyncRequest& request, Milliseconds now, Answer<SyncResponse> answer);
    GroupError heartbeat(const MemberIdentity& identity, Milliseconds now);
    GroupError leave(const std::string& memberId, Milliseconds now);
    /// *Fencing*: a replaced member may not know that yet. It must not overwrite the commit of the new owner.
    GroupError checkCommit(const MemberIdentity& identity, Milliseconds now);

    /// Sets the time of a member's last heartbeat. This is for members whose clock runs at another speed than ours.
    void setLastHeard(const std::string& memberId, Milliseconds when) { m_members.at(memberId).lastHeard = when; }
    /// Removes the members whose deadlines have passed, and continues a rebalance that was waiting for them.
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
    /// Checks the member id and the generation. If both are right, the request also counts as a heartbeat.
    GroupError admit(const MemberIdentity& identity, Milliseconds now, State refusedIn);
    void remove(const std::string& memberId, Change::Kind why, Milliseconds now);
    void beginRebalance(Change::Kind why, const std::string& clientId, Milliseconds now);
    void completeJoinIfAllAreIn(Milliseconds now);
    [[nodiscard]] std::string electProtocol() const;
    [[nodiscard]] JoinResponse joinResponseFor(const std::string& memberId) const;
    [[nodiscard]] Milliseconds longestRebalanceTimeout() const;
    void answerSync(Member& member, GroupError error, Milliseconds now);

    Rules m_rules;
    NewId m_newId;
    State m_state = State::Empty;
    int m_generation = 0;
    std::string m_protocol;
    std::string m_leader;
    std::map<std::string, Member> m_members;
    std::map<std::string, Milliseconds> m_promisedIds; ///< New member ids that have not joined yet, with deadlines.
    std::optional<Milliseconds> m_roundEnd;            ///< The deadline for every member to join, or to sync.
    std::optional<Milliseconds> m_gatherUntil;
    Output m_output;
};

} // namespace minikafka::group

// A group of the newer protocol (KIP-848). Read api/consumer_heartbeat.h first. Three numbers drive it:
//
//     group epoch        rises whenever a member comes or goes, or the topics that the members want have changed
//     assignment epoch   the group epoch for which the *target* was worked out: who should own what
//     member epoch       for each member, the assignment epoch that it has reached
//
// Each member moves towards its target in its own heartbeats. That is called *reconciling*:
//
// 1. It is asked to give up the partitions that are not in its target. It stays in its old epoch until it has done so.
// 2. It enters the assignment epoch.
// 3. It gets each partition of its target as soon as the old owner has given that one up.
//
// So a partition never has two owners, and only a partition that moves is ever left unread.
//
// A member that speaks the classic protocol can be in such a group too, so that a team can upgrade one consumer at a
// time. Its JoinGroup does the work of a heartbeat (consumer_group_classic.cpp).
#pragma once

#include "core/base/text/pattern.h"
#include "core/kafka/group/assignors.h"
#include "core/kafka/group/group.h"
#include "core/kafka/group/topic_directory.h"

namespace minikafka::group {

class ConsumerGroup final : public Group {
public:
    /// As in Kafka, the epoch starts at 1, so the first member enters epoch 2.
    ConsumerGroup(Rules rules, NewId newId, const TopicDirectory& topics, int epoch = 0)
        : Group(rules, std::move(newId), std::max(epoch, 1))
        , m_topics(topics)
    {
    }

    ConsumerHeartbeatResponse heartbeat(const ConsumerHeartbeat& request, Milliseconds now);
    GroupError checkCommit(const MemberIdentity& identity, const TopicPartition& where, Milliseconds now) override;
    /// A member may ask for the group's commits only in its present epoch.
    [[nodiscard]] GroupError checkEpoch(const MemberIdentity& identity) const;
    GroupError leave(const MemberIdentity& identity, Milliseconds now) override;

    void tick(Milliseconds now) override;
    [[nodiscard]] std::optional<Milliseconds> nextDeadline() const override;

    [[nodiscard]] Type type() const override { return Type::Consumer; }
    [[nodiscard]] State state() const override;
    [[nodiscard]] GroupDescription describe(Milliseconds now) const override;
    [[nodiscard]] bool isEmpty() const override { return m_members.empty(); }
    [[nodiscard]] const MemberBase* findMember(const std::string& id) const override
    {
        return m_members.contains(id) ? &m_members.at(id) : nullptr;
    }
    void visitMembers(const Visit& visit) override;
    [[nodiscard]] bool owns(const std::string& id, const TopicPartition& where) const override
    {
        const Member& member = m_members.at(id);
        return member.assigned.contains(where) || member.revoking.contains(where);
    }

    // For members that speak the classic protocol.
    void join(JoinRequest request, Milliseconds now, Answer<JoinResponse> answer) override;
    void sync(const SyncRequest& request, Milliseconds now, Answer<SyncResponse> answer) override;
    GroupError heartbeat(const MemberIdentity& identity, Milliseconds now) override;
    /// Takes the members of a classic group, with the partitions that they own.
    void moveIn(std::vector<MovedMember> members);
    [[nodiscard]] bool hasOnlyClassicMembers() const;
    [[nodiscard]] std::vector<MovedMember> moveOut(Milliseconds now) override;

private:
    struct Member : MemberBase {
        // What it wants.
        std::vector<std::string> topics = {};
        std::string patternText = {};
        Pattern pattern = {};
        std::vector<std::string> matchedTopics = {};
        std::optional<RemoteAssignor> assignor = {};
        Milliseconds rebalanceTimeout{0};
        std::optional<JoinRequest> classic = {}; ///< Its last JoinGroup, if it speaks the classic protocol.

        // How far it is.
        int epoch = joiningEpoch;
        int previousEpoch = -1;
        Partitions target = {};
        Partitions assigned = {};
        Partitions revoking = {};
        std::optional<Milliseconds> deadline
            = {};             ///< For giving up `revoking`, or for a classic member's next request.
        bool hasNews = false; ///< `assigned` has changed since the member was last told.

        [[nodiscard]] std::vector<std::string> allTopics() const;
    };

    struct Owner {
        std::string memberId;
        int sinceEpoch = 0;
    };

    [[nodiscard]] ConsumerHeartbeatResponse checkHeartbeat(const ConsumerHeartbeat& request) const;
    /// Returns the id of the member that joins. A static member takes over the place of its former self.
    std::string admit(const MemberIdentity& identity, const ClientInfo& client);
    /// Returns whether the member now wants something else than before.
    bool updateWishes(Member& member, const ConsumerHeartbeat& request);
    void remove(const std::string& memberId, Change::Kind why);
    void raiseEpoch(Change::Kind why, const std::string& clientId);

    /// Notices new, grown and deleted topics, and works out a new target if the group epoch has risen.
    void refreshTarget();
    void matchPatterns();
    void forgetTopic(const std::string& topic);
    [[nodiscard]] RemoteAssignor electAssignor() const;
    void reconcile(const std::string& id, const std::optional<Partitions>& owned, Milliseconds now);
    void release(const Partitions& partitions);
    /// Whether reconcile() would change anything for the member.
    [[nodiscard]] bool canAdvance(const Member& member) const;

    [[nodiscard]] GroupError checkClassicJoin(const JoinRequest& request) const;
    [[nodiscard]] GroupError checkClassic(const MemberIdentity& identity) const;
    void note(Change::Kind kind, const std::string& clientId = {}, Partitions partitions = {});
    void noteIfSettled();

    const TopicDirectory& m_topics;
    std::map<std::string, Member> m_members;
    std::map<TopicPartition, Owner> m_owners;

    int m_assignmentEpoch = m_generation;
    int m_settledEpoch = m_generation;
    std::map<std::string, TopicDirectory::Entry> m_assignedTopics; ///< As they were when the target was worked out.
    std::int64_t m_matchedRevision = -1;                           ///< Of `m_topics`, when the patterns were matched.
};

} // namespace minikafka::group

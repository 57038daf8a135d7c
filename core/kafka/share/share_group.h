// The members of one share group. It is much simpler than a consumer group: a partition has no single owner, so nobody
// has to give one up, and a member gets its new assignment with its next heartbeat.
//
// The assignment only spreads the workers over the partitions. It is the locks that keep two workers from one record.
// So a worker that sends no heartbeats, such as one that uses HTTP, can simply ask every partition.
//
// A group does no I/O and has no clock. Its members are not stored, so they join again after a restart.
#pragma once

#include "core/kafka/group/topic_directory.h"
#include "core/kafka/share/share_partition.h"

namespace minikafka::share {

class ShareGroup {
public:
    explicit ShareGroup(const group::TopicDirectory& topics) : m_topics(topics) {}

    group::ConsumerHeartbeatResponse heartbeat(const ShareHeartbeat& request, Now now);
    /// A worker asks for records. If it is unknown, it becomes a member without an assignment.
    Result<void> noteFetch(const AcquireRequest& request, Now now);
    /// Removes the members that have been silent for too long, and returns them.
    std::vector<ShareMemberInfo> removeSilent(Now now, Milliseconds timeout);

    [[nodiscard]] int epoch() const { return m_epoch; }
    /// Null if there is no such member.
    [[nodiscard]] const ShareMemberInfo* find(const std::string& memberId) const;
    /// `assigned` is what each has been told.
    [[nodiscard]] std::vector<ShareMemberInfo> describe(Now now) const;
    [[nodiscard]] bool hasMember(const std::function<bool(const ShareMemberInfo&)>& test) const
    {
        return std::ranges::any_of(m_members, test);
    }

private:
    struct Member : ShareMemberInfo {
        int previousEpoch = -1;
        Milliseconds lastHeard{0};
    };

    [[nodiscard]] std::vector<Member>::iterator placeOf(const std::string& memberId)
    {
        return std::ranges::find(m_members, memberId, &Member::memberId);
    }
    [[nodiscard]] Result<void> checkRoom() const;
    [[nodiscard]] group::Partitions assignmentOf(const Member& member) const;

    const group::TopicDirectory& m_topics;
    std::vector<Member> m_members; ///< In the order in which they came.
    int m_epoch = 1;
};

} // namespace minikafka::share

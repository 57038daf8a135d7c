// What a member of a consumer group asks, beside fetch and commit. The messages are in group_protocol.h.
#pragma once

#include "core/kafka/api/group_protocol.h"
#include "core/kafka/api/reply.h"

namespace minikafka {

using WaitId = std::uint64_t;

struct WaitRequest {
    std::vector<TopicPartition> partitions;
    std::optional<Milliseconds> maxWait = {};
    std::function<bool()> isAbandoned = {}; ///< Says whether the client has stopped waiting. May be empty.
};

class GroupProtocol {
public:
    virtual ~GroupProtocol() = default;

    /// The answer to a join or a sync may wait for as long as the rebalance takes.
    virtual void joinGroup(const std::string& group, group::JoinRequest request, Answer<group::JoinResponse> answer)
        = 0;
    virtual void syncGroup(const std::string& group, const group::SyncRequest& request,
                           Answer<group::SyncResponse> answer)
        = 0;
    virtual void heartbeat(const std::string& group, const group::MemberIdentity& identity,
                           Answer<group::GroupError> answer)
        = 0;
    virtual void leaveGroup(const std::string& group, const std::string& memberId, Answer<group::GroupError> answer)
        = 0;

    /// A member reads several partitions, so it waits on all of them. `woken` is called once, when one of them changes.
    virtual Result<WaitId> awaitRecords(WaitRequest request, std::function<void()> woken) = 0;
    virtual void stopWaiting(WaitId id) = 0;
};

} // namespace minikafka

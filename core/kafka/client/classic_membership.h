// A member that speaks the classic protocol (api/group_protocol.h): JoinGroup, SyncGroup and heartbeats.
#pragma once

#include "core/kafka/client/membership.h"

namespace minikafka {

class ClassicMembership final : public Membership {
public:
    explicit ClassicMembership(Context context) : Membership(std::move(context)) {}

    void heartbeat() override;
    void rejoinSoon() override;

private:
    void advance(const std::function<void(const Step&)>& onStep) override;
    void sendGoodbye(bool keepsPlace) override;

    void join();
    void sync();
    Step takeAssignment();
    [[nodiscard]] group::BytesByMember assignAsLeader();

    bool m_wantsRejoin = false; ///< Join again when the current rebalance is over.
    int m_ownedSince = -1;      ///< A generation.
    group::JoinResponse m_joined;
    group::PartitionCounts m_assignedCounts; ///< Used for the last assignment. Empty unless this member is the leader.
};

} // namespace minikafka

// What a broker knows of a share group, as `kafka-share-groups --describe` would print it, and more.
#pragma once

#include "core/kafka/api/group_protocol.h"
#include "core/kafka/api/record_state.h"
#include "core/kafka/api/share_settings.h"

namespace minikafka {

/// A member of a share group.
struct ShareWorker {
    std::string memberId;
    group::ClientInfo client = {};
};

/// Neighbouring offsets that are in flight, and in the same state.
struct InFlightInfo {
    OffsetRange offsets;
    RecordState state = RecordState::Available;
    int deliveryCount = 0; ///< It is 0 for archived offsets that hold no record for the group.
    // Only for acquired records.
    ShareWorker holder = {};
    Milliseconds lockLeft{0};

    [[nodiscard]] bool isGap() const { return state == RecordState::Archived && deliveryCount == 0; }
};

struct SharePartitionInfo {
    TopicPartition where;
    Offset startOffset = 0;
    /// The offsets in the log that the group has not finished. Unknown while the partition is offline.
    std::optional<std::int64_t> lag = {};
    int leaderEpoch = 0;
    std::vector<InFlightInfo> inFlight = {};

    /// No record from here on has been handed out yet.
    [[nodiscard]] Offset endOffset() const { return inFlight.empty() ? startOffset : inFlight.back().offsets.end; }
    /// Null unless that offset is in flight.
    [[nodiscard]] const InFlightInfo* at(Offset offset) const
    {
        const auto found
            = std::ranges::upper_bound(inFlight, offset, {}, [](const InFlightInfo& it) { return it.offsets.end; });
        return found != inFlight.end() && found->offsets.contains(offset) ? &*found : nullptr;
    }
};

struct ShareMemberInfo : ShareWorker {
    /// 0 for a worker that sends no heartbeats. It has no assignment, and may read any partition.
    int epoch = 0;
    std::vector<std::string> topics = {};
    group::Partitions assigned = {};
    Milliseconds silentFor{0};
};

struct ShareGroupInfo {
    std::string group;
    int epoch = 0;
    ShareConfig config = ShareConfig();
    std::vector<ShareMemberInfo> members = {};       ///< In the order in which they came.
    std::vector<SharePartitionInfo> partitions = {}; ///< Those that the group has begun to read, in order.

    [[nodiscard]] group::State state() const
    {
        return std::ranges::any_of(members, &ShareMemberInfo::epoch) ? group::State::Stable : group::State::Empty;
    }
};

} // namespace minikafka

// One group as the window draws it. It combines what the coordinator knows about the members with what the window's
// own members know about themselves. After a crash or a freeze the two differ, and students should see that.
#pragma once

#include "core/kafka/api/cluster_info.h"
#include "core/kafka/record/commit_record.h"
#include "core/teaching/actors/consumer_settings.h"
#include "core/teaching/actors/ledger.h"
#include "core/teaching/actors/queues/worker_settings.h"

namespace minikafka {

class HostedMembers;
class TeachingClients;

/// Records that a worker of a share group holds.
struct HeldRecords {
    int partition = 0;
    OffsetRange offsets;
};

struct MemberCard {
    enum class Status { Rebalancing, Idle, Waiting, Processing, Frozen, Crashed, Away, Evicted, Outside };

    std::string name;
    Status status = Status::Rebalancing;
    bool isOwn = false; ///< The window runs it, so it can be stopped, crashed, frozen and slowed.
    bool isLeader = false;
    bool isSlowed = false;
    bool isKnown = true; ///< The coordinator knows it. If not, `owned` is only what the member believes.
    group::Partitions owned = {};
    std::string ownsText = {};  ///< "owns P0, P1", or why it owns nothing.
    std::string doingText = {}; ///< "processing 2 of 5".
    double progress = 0;
    bool isStatic = false;
    /// What it will own when the rebalance is over. Set only while that differs from `owned`, and is known.
    std::optional<group::Partitions> target = {};
    // Only for a worker of a share group. It owns no partition: `owned` has those that it asks for records.
    bool isWorker = false;
    bool isByHand = false;
    std::vector<HeldRecords> held = {};

    [[nodiscard]] bool isInTrouble() const
    {
        return status == Status::Crashed || status == Status::Frozen || status == Status::Away
               || status == Status::Evicted;
    }
};

struct PartitionLane {
    std::optional<Offset> committed;
    std::optional<Offset> position;
    std::optional<Offset> fetchedUpTo = {}; ///< For an outside consumer, whose position the broker cannot see.
    std::vector<LedgerRun> runs = {};       ///< Only for a partition that is in view.
    bool isCommitLost = false;
    std::optional<Offset> pending = {};           ///< A commit in a transaction that is still open.
    std::optional<SharePartitionInfo> queue = {}; ///< Only for a share group. `committed` is then its start offset.
};

struct TotalLag {
    std::int64_t known = 0;
    // The lag of these is unknown, which is not the same as 0.
    std::int64_t uncommittedPartitions = 0;
    std::int64_t lostPartitions = 0; ///< Their commit is lost.
    std::int64_t offlinePartitions = 0;
    /// The offsets above the high watermarks. They are written, but no consumer may read them, so they are not lag.
    std::int64_t unreadable = 0;

    std::int64_t markers = 0; ///< The part of `known` that is transaction markers, and not records.

    TotalLag& operator+=(const TotalLag& other)
    {
        for (const auto count : {&TotalLag::known, &TotalLag::uncommittedPartitions, &TotalLag::lostPartitions,
                                 &TotalLag::offlinePartitions, &TotalLag::unreadable, &TotalLag::markers})
            this->*count += other.*count;
        return *this;
    }
    [[nodiscard]] std::int64_t unknownPartitions() const
    {
        return uncommittedPartitions + lostPartitions + offlinePartitions;
    }
    /// "lag 5", "lag 5, and 1 partition with no commit", "no commit" or "1 partition offline".
    [[nodiscard]] std::string text(std::size_t partitionCount) const;
};

struct QueueSettings {
    ShareConfig group = ShareConfig();
    WorkerSettings workers;
};

struct GroupView {
    std::string group;
    group::State state = group::State::Empty;
    int generation = 0;
    std::string protocol = {};
    MemberSettings settings = {};
    std::vector<MemberCard> members = {};
    std::vector<PartitionLane> lanes = {}; ///< One for each partition of the topic.
    TotalLag lag = {};
    LedgerSummary ledger = {};
    bool isForMembers = false; ///< The group has members, or the window has started or configured members.
    group::Type type = group::Type::Classic;
    bool hasUnknownMembers = false;          ///< See GroupDescription.
    std::optional<QueueSettings> queue = {}; ///< Set for a share group.

    [[nodiscard]] bool isRebalancing() const { return state != group::State::Stable && state != group::State::Empty; }
};

[[nodiscard]] GroupView viewGroup(const ClusterInfo& cluster, const TeachingClients& clients,
                                  const HostedMembers* hosted, const TopicInfo& topic,
                                  const std::vector<GroupInfo>& commits, const std::string& group);
/// For the console, like the output of `kafka-consumer-groups --describe`.
[[nodiscard]] std::string describe(const GroupView& view, const TopicInfo& topic);
/// Why a real cluster's group shows no members, although it has some.
inline constexpr std::string_view unknownMembersText
    = "Its members cannot be read: they use group.protocol=consumer, which needs librdkafka 2.10 or later.";
/// ", generation 3" or ", epoch 3", if it is known.
[[nodiscard]] std::string generationText(const GroupView& view);

} // namespace minikafka

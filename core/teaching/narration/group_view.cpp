#include "core/teaching/narration/group_view.h"

#include "core/adapters/http/hosted_members.h"
#include "core/teaching/actors/teaching_clients.h"
#include "core/teaching/narration/queue_view.h"

namespace minikafka {
namespace {

using Status = MemberCard::Status;
using Health = TeachingConsumer::Health;
using Phase = Membership::Phase;

std::string removalText(const MemberDescription* known)
{
    if (!known)
        return "out of the group";
    return known->isWaiting ? "not missed yet" : "removed in " + countdownText(known->sessionLeft);
}

std::string rebalancingText(Phase phase, bool isLeader)
{
    switch (phase) {
    case Phase::Joining: return "joined; waits for the others";
    case Phase::MustSync: return isLeader ? "works out who gets what" : "asks for its share";
    case Phase::Syncing: return "waits for the leader";
    case Phase::Assigned: return "about to take its share";
    default: return "must join";
    }
}

/// Makes a card for each member of one group.
class MemberCards {
public:
    MemberCards(const ClusterInfo& cluster, const TopicInfo& topic, const GroupDescription& group, GroupView& view)
        : m_cluster(cluster)
        , m_topic(topic)
        , m_group(group)
        , m_view(view)
    {
        for (const MemberDescription& member : m_group.members) {
            m_withoutCard[member.memberId] = &member;
            for (const TopicPartition& where : member.assigned)
                ++m_assigned[where.topic];
        }
    }

    /// A member that the window runs.
    void addOwn(const TeachingConsumer& member)
    {
        const Membership& membership = member.client().membership();
        // A static member that has just restarted has no member id yet, but the coordinator knows its name.
        const auto byName
            = std::ranges::find(m_group.members, membership.identity().instanceId, &MemberDescription::instanceId);
        const bool isKnownByName
            = membership.isStatic() && membership.identity().memberId.empty() && byName != m_group.members.end();
        const auto node = m_withoutCard.extract(isKnownByName ? byName->memberId : membership.identity().memberId);
        const MemberDescription* known = node ? node.mapped() : nullptr;
        if (!member.isAlive() && !known)
            return;
        MemberCard card{.name = member.name(),
                        .isOwn = member.isAlive(),
                        .isLeader = known && known->isLeader,
                        .isSlowed = member.isSlowed(),
                        .isKnown = known != nullptr,
                        .owned = known && member.health() == Health::Stopped ? known->assigned : membership.owned(),
                        .isStatic = membership.isStatic()};
        if (const PollLoop& loop = member.loop(); loop.recordsLeft() > 0)
            card.progress = static_cast<double>(loop.recordsTaken()) / static_cast<double>(loop.batchSize());
        // In the classic protocol the coordinator learns the target only when the leader has worked it out.
        if (known && (known->target || membership.phase() == Phase::Assigned))
            card.target = known->target.value_or(known->assigned);
        add(std::move(card), activityOf(member, known), known ? &member.client() : nullptr);
    }

    /// A static member that restarts has its card already, because the coordinator still knows it.
    void addRestarting(const std::string& name)
    {
        if (std::ranges::count(m_view.members, name, &MemberCard::name) == 0)
            add({.name = name, .isKnown = false}, {Status::Away, "restarts; out of the group"}, nullptr);
    }

    /// The members that are left: a service's instances, hosted ones, and Kafka clients.
    void addOthers(const Service* service, const HostedMembers* hosted)
    {
        const bool isCooperative = m_group.protocol == nameOf(group::Assignor::CooperativeSticky);
        for (const auto& [id, member] : m_withoutCard) {
            const Consumer* consumer = hosted ? hosted->consumerOf(m_view.group, member->clientId) : nullptr;
            MemberCard card{.name = member->clientId,
                            .isLeader = member->isLeader,
                            .isStatic = !member->instanceId.empty(),
                            .target = member->target};
            if (!member->isWaiting || isCooperative)
                card.owned = member->assigned;
            if (const ServiceInstance* instance
                = service && !member->isOutside ? service->latest(member->clientId) : nullptr)
                add(std::move(card), activityOf(*instance), &instance->consumer());
            else
                add(std::move(card), activityOf(*member, consumer), consumer);
        }
    }

private:
    struct Activity {
        Status status;
        std::string text;
    };

    /// `known` is what the coordinator knows of this member. It is null if the coordinator has removed the member.
    [[nodiscard]] Activity activityOf(const TeachingConsumer& member, const MemberDescription* known) const
    {
        const Membership& membership = member.client().membership();
        const bool isBusy = member.loop().recordsLeft() > 0;
        const auto work = concat("processing ", member.loop().recordsTaken() + 1, " of ", member.loop().batchSize());
        if (member.health() == Health::Crashed)
            return {Status::Crashed, "crashed; " + removalText(known)};
        if (member.health() == Health::Stopped)
            return {Status::Away, "stopped; " + removalText(known)};
        if (member.health() == Health::Frozen)
            return {Status::Frozen, "frozen; " + removalText(known)};
        if (!known && !membership.identity().memberId.empty())
            return {Status::Evicted, isBusy ? "out; still " + work : "out of the group"};
        if (isBusy)
            return {Status::Processing, work};
        if (const auto move = known && membership.protocol() == group::Type::Consumer
                                  ? movementOf(membership.owned(), *known)
                                  : std::nullopt)
            return *move;
        if (membership.phase() != Phase::Stable)
            return {Status::Rebalancing, rebalancingText(membership.phase(), known && known->isLeader)};
        if (!membership.owned().empty())
            return {Status::Waiting, "its fetch waits for records"};
        if (awaitsHandOver(membership.topics()))
            return {Status::Rebalancing, "awaits a hand-over"};
        return {Status::Idle, whyIdle(membership.topics())};
    }

    [[nodiscard]] static Activity activityOf(const ServiceInstance& instance)
    {
        const Status status = !instance.isAlive()                                    ? Status::Crashed
                              : instance.health() == ServiceInstance::Health::Frozen ? Status::Frozen
                              : instance.hasBatch()                                  ? Status::Processing
                                                                                     : Status::Waiting;
        return {status, instance.activity()};
    }

    /// `hosted` is null for a Kafka client.
    [[nodiscard]] Activity activityOf(const MemberDescription& member, const Consumer* hosted) const
    {
        const bool isJoining = m_group.state == group::State::PreparingRebalance;
        if (member.epoch == group::awayEpoch)
            return {Status::Away, "stopped; " + removalText(&member)};
        if (const auto move = movementOf(member.assigned, member))
            return *move;
        if (member.isWaiting)
            return {Status::Rebalancing, rebalancingText(isJoining ? Phase::Joining : Phase::Syncing, false)};
        if (member.assigned.empty() && m_group.state == group::State::Stable && !awaitsHandOver(member.topics))
            return {Status::Idle, whyIdle(member.topics)};
        if (hosted && hosted->isWaiting())
            return {Status::Waiting, "over HTTP; its poll waits"};
        return {Status::Outside, hosted ? "over HTTP" : fetchedText(member.assigned)};
    }

    /// What a member of the newer protocol has to do to reach its target. Nothing if it is there.
    [[nodiscard]] std::optional<Activity> movementOf(const group::Partitions& owned,
                                                     const MemberDescription& member) const
    {
        const auto without = [this](group::Partitions partitions, const group::Partitions& others) {
            std::erase_if(partitions, [&](const TopicPartition& it) { return others.contains(it); });
            return group::partitionsText(partitions, m_topic.name);
        };
        if (!member.target || *member.target == owned)
            return std::nullopt;
        if (const std::string extra = without(owned, *member.target); !extra.empty())
            return Activity{Status::Rebalancing, "must give up " + extra};
        const std::string unreleased = without(*member.target, member.assigned);
        return Activity{Status::Rebalancing, unreleased.empty() ? "about to take " + without(*member.target, owned)
                                                                : "waits for " + unreleased};
    }

    /// Null if the partition is not one of the topic in view.
    [[nodiscard]] PartitionLane* laneOf(const TopicPartition& where) const
    {
        const auto index = static_cast<std::size_t>(where.partition);
        return where.topic == m_topic.name && index < m_view.lanes.size() ? &m_view.lanes[index] : nullptr;
    }

    [[nodiscard]] std::string fetchedText(const group::Partitions& owned) const
    {
        std::string ends;
        for (const TopicPartition& where : owned) {
            if (const PartitionLane* lane = laneOf(where); lane && lane->fetchedUpTo)
                append(ends, ends.empty() ? "" : ", ", owned.size() > 1 ? concat("P", where.partition, ": ") : "",
                       *lane->fetchedUpTo);
        }
        return ends.empty() ? "a Kafka client" : "fetched up to " + ends;
    }

    [[nodiscard]] int partitionsOf(const std::vector<std::string>& topics) const
    {
        int partitions = 0;
        for (const std::string& topic : topics)
            partitions += m_cluster.partitionCount(topic);
        return partitions;
    }

    /// Whether a partition of these topics has no owner, as happens between two cooperative rebalances.
    [[nodiscard]] bool awaitsHandOver(const std::vector<std::string>& topics) const
    {
        int assigned = 0;
        for (const std::string& topic : topics)
            assigned += m_assigned.contains(topic) ? m_assigned.at(topic) : 0;
        return assigned < partitionsOf(topics);
    }

    [[nodiscard]] std::string whyIdle(const std::vector<std::string>& topics) const
    {
        const int partitions = partitionsOf(topics);
        if (std::ssize(m_group.members) > partitions)
            return concat(m_group.members.size(), " members, ", counted(partitions, "partition"));
        return m_group.protocol == nameOf(group::Assignor::Range) ? "range favours the first ones"
                                                                  : "others got them all";
    }

    [[nodiscard]] std::string ownsText(const MemberCard& card) const
    {
        if (card.status == Status::Idle && !card.target)
            return "idle: no partition is left";
        const auto listed = [this](const group::Partitions& it) {
            return it.empty() ? "nothing" : group::partitionsText(it, m_topic.name);
        };
        return concat(card.isKnown || card.owned.empty() ? "owns " : "thinks it owns ", listed(card.owned),
                      card.target ? " → " + listed(*card.target) : "");
    }

    /// Also shows the positions of `consumer` in the lanes, if it is not null.
    void add(MemberCard card, Activity activity, const Consumer* consumer)
    {
        card.status = activity.status;
        card.doingText = std::move(activity.text);
        if (card.target == card.owned)
            card.target.reset();
        card.ownsText = ownsText(card);
        m_view.members.push_back(std::move(card));
        for (const TopicPartition& where : consumer ? consumer->assignment() : std::vector<TopicPartition>()) {
            if (PartitionLane* lane = laneOf(where))
                lane->position = consumer->position(where);
        }
    }

    const ClusterInfo& m_cluster;
    const TopicInfo& m_topic;
    const GroupDescription& m_group;
    GroupView& m_view;
    std::map<std::string, const MemberDescription*> m_withoutCard; ///< By member id.
    std::map<std::string, int> m_assigned; ///< For each topic, how many partitions have an owner.
};

} // namespace

std::string TotalLag::text(std::size_t partitionCount) const
{
    if (uncommittedPartitions == static_cast<std::int64_t>(partitionCount))
        return "no commit";
    std::string text = std::cmp_less(unknownPartitions(), partitionCount) ? "lag " + withCommas(known) : "";
    if (markers > 0 && !text.empty())
        append(text, " (", counted(markers, "marker"), ")");
    for (const auto& [count, why] : {std::pair(offlinePartitions, " offline"),
                                     {lostPartitions, " with a lost commit"},
                                     {uncommittedPartitions, " with no commit"}}) {
        if (count > 0)
            append(text, text.empty() ? "" : ", and ", counted(count, "partition"), why);
    }
    return text;
}

GroupView viewGroup(const ClusterInfo& cluster, const TeachingClients& clients, const HostedMembers* hosted,
                    const TopicInfo& topic, const std::vector<GroupInfo>& commits, const std::string& group)
{
    if (const auto queue = cluster.describeShareGroup(group, topic.name); queue && !queue->partitions.empty())
        return viewQueue(*queue, clients, topic);
    const GroupDescription description = cluster.describeGroup(group);
    GroupView view{group, description.state, description.generation, description.protocol};
    view.type = description.type;
    view.hasUnknownMembers = description.hasUnknownMembers;
    view.lanes.resize(topic.partitions.size());
    for (const GroupInfo& commit : commits) {
        PartitionLane& lane = view.lanes.at(static_cast<std::size_t>(commit.partition));
        // Damage can also destroy a group's name. The broker then lists `anyOtherGroup`, which may be this group.
        if (commit.isCommitLost && (commit.group == group || commit.group == anyOtherGroup))
            lane.isCommitLost = true;
        if (commit.group != group)
            continue;
        lane.committed = commit.committed;
        lane.pending = commit.pending;
        view.lag.markers += commit.markersInLag;
        lane.fetchedUpTo = commit.lastFetch ? std::optional(commit.lastFetch->end) : std::nullopt;
    }
    for (const PartitionInfo& partition : topic.partitions) {
        PartitionLane& lane = view.lanes.at(static_cast<std::size_t>(partition.partition));
        lane.isCommitLost = lane.isCommitLost && !lane.committed;
        view.lag.unreadable += partition.logEndOffset - partition.highWatermark;
        if (partition.isOffline)
            ++view.lag.offlinePartitions;
        else if (lane.committed)
            view.lag.known += partition.lagFrom(*lane.committed);
        else
            ++(lane.isCommitLost ? view.lag.lostPartitions : view.lag.uncommittedPartitions);
        if (const TeachingConsumer* consumer = clients.findConsumer(topic.name, group, partition.partition)) {
            lane.position = consumer->state().position;
            view.ledger += consumer->ledger().summary(lane.committed);
        }
    }

    MemberCards cards(cluster, topic, description, view);
    const TeachingGroup* own = clients.findGroup(group);
    if (own) {
        view.settings = own->settings();
        view.isForMembers = own->concerns(topic.name);
        for (const auto& member : own->members())
            cards.addOwn(*member);
    }
    cards.addOthers(clients.services().named(group), hosted);
    for (const std::string& name : own ? own->restartingOn(topic.name) : std::vector<std::string>())
        cards.addRestarting(name);
    view.isForMembers = view.isForMembers || !view.members.empty() || view.hasUnknownMembers;
    std::ranges::sort(view.members, NaturalOrder(), &MemberCard::name);
    return view;
}

std::string generationText(const GroupView& view)
{
    return view.generation == unknownGeneration
               ? ""
               : concat(view.type == group::Type::Classic ? ", generation " : ", epoch ", view.generation);
}

std::string describe(const GroupView& view, const TopicInfo& topic)
{
    if (view.queue)
        return describeQueue(view);
    constexpr std::size_t mostLines = 100;
    std::string text = concat(nameOf(view.state), generationText(view), view.protocol.empty() ? "" : ", ",
                              view.protocol, ": ", view.lag.text(view.lanes.size()));
    if (view.hasUnknownMembers)
        append(text, "\n  ", unknownMembersText);
    for (const MemberCard& member : std::span(view.members).first(std::min(view.members.size(), mostLines)))
        append(text, "\n  ", member.name, member.isLeader ? " (leader)" : "", member.isStatic ? " (static)" : "", ": ",
               member.ownsText, "; ", member.doingText);
    for (std::size_t index = 0; index < std::min(view.lanes.size(), mostLines); ++index) {
        const auto& committed = view.lanes[index].committed;
        const PartitionInfo& partition = topic.partitions.at(index);
        if (partition.isOffline) {
            append(text, "\n  P", index, ": offline, so its lag is unknown");
            continue;
        }
        append(text, "\n  P", index, ": end ", partition.highWatermark,
               committed ? concat(", committed ", *committed, ", lag ", partition.lagFrom(*committed))
               : view.lanes[index].isCommitLost ? ", commit lost"
                                                : ", no commit");
    }
    return text;
}

} // namespace minikafka

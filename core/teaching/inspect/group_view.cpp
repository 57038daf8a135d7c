#include "core/teaching/inspect/group_view.h"

#include "core/adapters/http/hosted_members.h"
#include "core/base/text/text.h"
#include "core/kafka/record/commit_record.h"
#include "core/teaching/actors/teaching_clients.h"

namespace minikafka {
namespace {

using Status = MemberCard::Status;
using Health = TeachingMember::Health;
using Phase = Membership::Phase;

std::string removalText(const MemberDescription* known)
{
    if (!known)
        return "out of the group";
    return known->isWaiting ? "not missed yet"
                            : concat("removed in ", (known->sessionLeft.count() + 999) / 1'000, " s");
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

class Viewer {
public:
    Viewer(const Cluster& cluster, const TopicInfo& topic, GroupView& view)
        : m_cluster(cluster)
        , m_topic(topic)
        , m_view(view)
        , m_group(cluster.describeGroup(view.group))
    {
        view.state = m_group.state;
        view.generation = m_group.generation;
        view.protocol = m_group.protocol;
        for (const MemberDescription& member : m_group.members) {
            m_unshown[member.memberId] = &member;
            for (const TopicPartition& where : member.assigned)
                ++m_assigned[where.topic];
        }
    }

    void addOwn(const TeachingMember& member)
    {
        const Membership& membership = member.membership();
        const auto node = m_unshown.extract(membership.identity().memberId);
        const MemberDescription* known = node ? node.mapped() : nullptr;
        if (member.health() == Health::Stopped || (member.health() == Health::Crashed && !known))
            return;
        MemberCard card{member.name(),
                        Status::Rebalancing,
                        member.health() != Health::Crashed,
                        known && known->isLeader,
                        member.isSlowed(),
                        known != nullptr,
                        membership.owned()};
        const auto [done, size] = member.progress();
        card.progress = size > 0 ? static_cast<double>(done) / static_cast<double>(size) : 0;
        const std::string work = concat("processing ", done + 1, " of ", size);
        const auto set = [&](Status status, std::string text) {
            card.status = status;
            card.doingText = std::move(text);
        };
        if (member.health() == Health::Crashed)
            set(Status::Crashed, "crashed; " + removalText(known));
        else if (member.health() == Health::Frozen)
            set(Status::Frozen, "frozen; " + removalText(known));
        else if (!known && !membership.identity().memberId.empty())
            set(Status::Evicted, size > 0 ? "out; still " + work : "out of the group");
        else if (size > 0)
            set(Status::Processing, work);
        else if (membership.phase() != Phase::Settled)
            set(Status::Rebalancing, rebalancingText(membership.phase(), card.isLeader));
        else if (card.owned.empty() && awaitsHandOver(membership.topics()))
            set(Status::Rebalancing, "awaits a hand-over");
        else if (card.owned.empty())
            set(Status::Idle, whyIdle(membership.topics()));
        else
            set(Status::Waiting, "its fetch waits for records");
        notePositions(known ? &member.positions() : nullptr);
        if (known && membership.phase() == Phase::Assigned && card.owned.empty() && !known->assigned.empty())
            card.ownsText = "is given " + group::partitionsText(known->assigned, m_topic.name);
        add(std::move(card));
    }

    void addOthers(const HostedMembers* hosted)
    {
        for (const auto& [id, member] : m_unshown) {
            const Positions* positions = hosted ? hosted->positionsOf(m_view.group, member->clientId) : nullptr;
            MemberCard card{member->clientId, Status::Outside, false, member->isLeader};
            card.owned = member->isWaiting && m_group.protocol != nameOf(group::Assignor::CooperativeSticky)
                             ? group::Partitions{}
                             : member->assigned;
            card.doingText = positions ? "over HTTP" : fetchedText(card.owned);
            if (member->isWaiting)
                card = with(
                    card, Status::Rebalancing,
                    rebalancingText(m_group.state == group::State::PreparingRebalance ? Phase::Joining : Phase::Syncing,
                                    false));
            else if (card.owned.empty() && m_group.state == group::State::Stable && !awaitsHandOver(member->topics))
                card = with(card, Status::Idle, whyIdle(member->topics));
            else if (positions && positions->isWaiting())
                card = with(card, Status::Waiting, "over HTTP; its poll waits");
            notePositions(positions);
            add(std::move(card));
        }
    }

private:
    static MemberCard with(MemberCard card, Status status, std::string text)
    {
        card.status = status;
        card.doingText = std::move(text);
        return card;
    }

    [[nodiscard]] std::string fetchedText(const group::Partitions& owned) const
    {
        std::string ends;
        for (const auto& [topic, partition] : owned) {
            const auto index = static_cast<std::size_t>(partition);
            if (const auto end
                = topic == m_topic.name && index < m_view.lanes.size() ? m_view.lanes[index].fetchedUpTo : std::nullopt)
                append(ends, ends.empty() ? "" : ", ", owned.size() > 1 ? concat("P", partition, ": ") : "", *end);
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

    /// Whether a partition of these topics belongs to nobody, as between two cooperative rebalances.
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

    void notePositions(const Positions* positions)
    {
        static const Positions::Places none;
        for (const auto& [where, place] : positions ? positions->places() : none) {
            const auto index = static_cast<std::size_t>(where.partition);
            if (where.topic == m_topic.name && index < m_view.lanes.size())
                m_view.lanes[index].position = place.next;
        }
    }

    void add(MemberCard card)
    {
        const std::string owned = group::partitionsText(card.owned, m_topic.name);
        card.ownsText = !card.ownsText.empty()        ? card.ownsText
                        : card.status == Status::Idle ? "idle: no partition is left"
                        : owned.empty()               ? "owns nothing"
                        : card.isKnown                ? "owns " + owned
                                                      : "thinks it owns " + owned;
        m_view.members.push_back(std::move(card));
    }

    const Cluster& m_cluster;
    const TopicInfo& m_topic;
    GroupView& m_view;
    GroupDescription m_group;
    std::map<std::string, const MemberDescription*> m_unshown;
    std::map<std::string, int> m_assigned; ///< How many partitions of each topic.
};

} // namespace

std::string TotalLag::text(std::size_t partitionCount) const
{
    if (uncommittedPartitions == static_cast<std::int64_t>(partitionCount))
        return "no commit";
    std::string text = std::cmp_less(unknownPartitions(), partitionCount) ? "lag " + withCommas(known) : "";
    for (const auto& [count, why] : {std::pair(offlinePartitions, " offline"),
                                     {lostPartitions, " with a lost commit"},
                                     {uncommittedPartitions, " with no commit"}}) {
        if (count > 0)
            append(text, text.empty() ? "" : ", and ", counted(count, "partition"), why);
    }
    return text;
}

GroupView viewGroup(const Cluster& cluster, const TeachingClients& clients, const HostedMembers* hosted,
                    const TopicInfo& topic, const std::vector<GroupInfo>& commits, const std::string& group)
{
    GroupView view{group};
    view.lanes.resize(topic.partitions.size());
    for (const GroupInfo& commit : commits) {
        PartitionLane& lane = view.lanes.at(static_cast<std::size_t>(commit.partition));
        lane.isCommitLost
            = lane.isCommitLost || (commit.isCommitLost && (commit.group == group || commit.group == anyOtherGroup));
        if (commit.group != group)
            continue;
        lane.committed = commit.committed;
        lane.fetchedUpTo = commit.lastFetch ? std::optional(commit.lastFetch->end) : std::nullopt;
    }
    for (const PartitionInfo& partition : topic.partitions) {
        PartitionLane& lane = view.lanes.at(static_cast<std::size_t>(partition.partition));
        lane.isCommitLost = lane.isCommitLost && !lane.committed;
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

    Viewer viewer(cluster, topic, view);
    if (const TeachingGroup* own = clients.findGroup(group)) {
        view.settings = own->settings();
        view.isForMembers = own->concerns(topic.name);
        for (const auto& member : own->members())
            viewer.addOwn(*member);
    }
    viewer.addOthers(hosted);
    view.isForMembers = view.isForMembers || !view.members.empty();
    std::sort(view.members.begin(), view.members.end(),
              [](const MemberCard& a, const MemberCard& b) { return NaturalOrder()(a.name, b.name); });
    return view;
}

std::string generationText(const GroupView& view)
{
    return view.generation == unknownGeneration ? "" : concat(", generation ", view.generation);
}

std::string describe(const GroupView& view, const TopicInfo& topic)
{
    constexpr std::size_t mostLines = 100;
    std::string text = concat(nameOf(view.state), generationText(view), view.protocol.empty() ? "" : ", ",
                              view.protocol, ": ", view.lag.text(view.lanes.size()));
    for (const MemberCard& member : std::span(view.members).first(std::min(view.members.size(), mostLines)))
        append(text, "\n  ", member.name, member.isLeader ? " (leader)" : "", ": ", member.ownsText, "; ",
               member.doingText);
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

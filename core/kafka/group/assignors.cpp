#include "core/kafka/group/assignors.h"

namespace minikafka::group {
namespace {

bool reads(const Subscription& member, const std::string& topic)
{
    return std::ranges::find(member.topics, topic) != member.topics.end();
}

void assignRanges(const Subscriptions& members, const PartitionCounts& topics, Assignments& shares)
{
    for (const auto& [topic, count] : topics) {
        const auto readers
            = std::ranges::count_if(members, [&name = topic](auto& it) { return reads(it.second, name); });
        int next = 0;
        int reader = 0;
        for (const auto& [id, member] : members) {
            if (!reads(member, topic))
                continue;
            for (auto left = (count / readers) + (reader++ < count % readers ? 1 : 0); left > 0; --left)
                shares[id].insert({topic, next++});
        }
    }
}

void dealRoundRobin(const Subscriptions& members, const PartitionCounts& topics, Assignments& shares)
{
    auto turn = members.begin();
    const auto pass = [&] { turn = std::next(turn) == members.end() ? members.begin() : std::next(turn); };
    for (const auto& [topic, count] : topics) {
        const bool isRead = std::ranges::any_of(members, [&name = topic](auto& it) { return reads(it.second, name); });
        for (int partition = 0; isRead && partition < count; ++partition) {
            while (!reads(turn->second, topic))
                pass();
            shares[turn->first].insert({topic, partition});
            pass();
        }
    }
}

class StickyPlan {
public:
    StickyPlan(const Subscriptions& members, const PartitionCounts& topics) : m_topics(topics)
    {
        for (const auto& [id, subscription] : members)
            m_seats.push_back({&id, &subscription, {}});
    }

    /// With `withholds`, a partition that moves goes to nobody for now.
    void make(Assignments& shares, bool withholds)
    {
        keepWhatIsOwned();
        handOutTheRest();
        while (evenOut()) {}
        for (const Member& seat : m_seats) {
            for (const TopicPartition& partition : seat.share) {
                if (const auto owner = m_owners.find(partition);
                    !withholds || owner == m_owners.end() || owner->second == &seat)
                    shares[*seat.id].insert(partition);
            }
        }
    }

private:
    struct Member {
        const std::string* id;
        const Subscription* subscription;
        std::vector<TopicPartition> share; ///< The member's partitions. Those that it already owned come first.
    };

    /// If two members claim a partition, one of them has missed a rebalance. The member with the later generation wins.
    void keepWhatIsOwned()
    {
        for (Member& seat : m_seats) {
            for (const TopicPartition& partition : seat.subscription->owned) {
                Member*& owner = m_owners[partition];
                if (!owner || owner->subscription->generation < seat.subscription->generation)
                    owner = &seat;
            }
        }
        for (const auto& [partition, owner] : m_owners) {
            const auto topic = m_topics.find(partition.topic);
            if (topic != m_topics.end() && partition.partition >= 0 && partition.partition < topic->second
                && reads(*owner->subscription, partition.topic))
                owner->share.push_back(partition);
        }
    }

    void handOutTheRest()
    {
        for (const auto& [topic, count] : m_topics) {
            for (TopicPartition partition{topic, 0}; partition.partition < count; ++partition.partition) {
                const auto owner = m_owners.find(partition);
                const bool isKept = owner != m_owners.end() && reads(*owner->second->subscription, topic);
                if (Member* seat = isKept ? nullptr : leastBusyReaderOf(topic))
                    seat->share.push_back(partition);
            }
        }
    }

    /// Moves partitions from the busiest members to members that have at least two fewer. Returns whether any moved.
    bool evenOut()
    {
        std::vector<std::reference_wrapper<Member>> busiestFirst(m_seats.begin(), m_seats.end());
        std::ranges::stable_sort(busiestFirst, std::greater(), [](const Member& it) { return it.share.size(); });
        std::size_t movedAt = 0; // Only the busiest members give a partition away, so that few partitions move.
        for (Member& seat : busiestFirst) {
            if (const std::size_t load = seat.share.size(); load >= movedAt && giveOneAway(seat))
                movedAt = load;
        }
        return movedAt > 0;
    }

    bool giveOneAway(Member& seat)
    {
        std::string_view triedTopic;
        for (auto partition = seat.share.rbegin(); partition != seat.share.rend(); ++partition) {
            if (std::exchange(triedTopic, partition->topic) == partition->topic)
                continue;
            if (Member* taker = leastBusyReaderOf(partition->topic); taker->share.size() + 1 < seat.share.size()) {
                taker->share.push_back(*partition);
                seat.share.erase(std::next(partition).base());
                return true;
            }
        }
        return false;
    }

    Member* leastBusyReaderOf(const std::string& topic)
    {
        Member* least = nullptr;
        for (Member& seat : m_seats) {
            if ((!least || seat.share.size() < least->share.size()) && reads(*seat.subscription, topic))
                least = &seat;
        }
        return least;
    }

    const PartitionCounts& m_topics;
    std::vector<Member> m_seats;
    std::map<TopicPartition, Member*> m_owners;
};

} // namespace

std::optional<Assignor> findAssignor(std::string_view typed)
{
    const std::string name = replaced(replaced(replaced(lowerCased(typed), "-", ""), "_", ""), " ", "");
    if (name == "range")
        return Assignor::Range;
    if (name == "roundrobin")
        return Assignor::RoundRobin;
    if (name == "cooperativesticky" || name == "cooperative" || name == "sticky")
        return Assignor::CooperativeSticky;
    return std::nullopt;
}

Assignments assign(Assignor assignor, const Subscriptions& members, const PartitionCounts& topics)
{
    Assignments shares;
    for (const auto& [id, member] : members)
        shares[id] = {};
    switch (assignor) {
    case Assignor::Range: assignRanges(members, topics, shares); break;
    case Assignor::RoundRobin: dealRoundRobin(members, topics, shares); break;
    case Assignor::CooperativeSticky: StickyPlan(members, topics).make(shares, true); break;
    }
    return shares;
}

Assignments assign(RemoteAssignor assignor, const Subscriptions& members, const PartitionCounts& topics)
{
    if (assignor == RemoteAssignor::Range)
        return assign(Assignor::Range, members, topics);
    Assignments shares;
    for (const auto& [id, member] : members)
        shares[id] = {};
    StickyPlan(members, topics).make(shares, false);
    return shares;
}

} // namespace minikafka::group

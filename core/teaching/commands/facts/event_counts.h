// Counts of what has happened. With these, a lesson's goal can ask how a state was reached, and not only what it is.
#pragma once

#include "core/kafka/api/event.h"

#include <map>
#include <set>

namespace minikafka {

/// For one group on one topic.
struct ConsumerCounts {
    std::int64_t crashes = 0;
    std::int64_t commits = 0;
    std::int64_t resets = 0;
    std::int64_t autoResets = 0;
    std::int64_t poisonCrashes = 0;
    std::optional<Offset> commitAtCrash; ///< At the first crash.
};

/// For one group, on all its topics.
struct MemberCounts {
    std::int64_t evictions = 0;
    std::int64_t ownerEvictions = 0;
    std::int64_t fenced = 0;
    std::int64_t rebalances = 0;
    std::int64_t givenUp = 0; ///< Partitions that the window's members let go of in a rebalance.
    std::set<std::string> restarted;
    std::map<event::ServiceNews::Kind, std::int64_t>
        serviceNews; ///< How often each has come, if the group is a service.
};

/// For one share group on one topic. The numbers count records.
struct QueueCounts {
    std::int64_t accepted = 0;
    std::int64_t archived = 0;
    std::int64_t expiredLocks = 0;
    std::int64_t renewals = 0;
    std::set<std::string> acceptedBy;
};

struct TopicCounts {
    std::int64_t httpProduced = 0;
    std::int64_t httpConsumed = 0;
    std::int64_t httpFetches = 0;
    std::int64_t httpEmptyFetches = 0;
    std::int64_t httpCommits = 0;
    std::int64_t compressed = 0;
    std::int64_t producedWhilePaused = 0;
    std::int64_t deduplicated = 0;
    std::int64_t woken = 0;
    std::int64_t elections = 0;
    std::int64_t uncleanElections = 0;
    std::int64_t cut = 0;
    std::int64_t reassigned = 0;
    std::int64_t committedTransactions = 0;
    std::int64_t abortedTransactions = 0;
    std::optional<Offset> found;
    bool isFoundInRebuilt = false;
    std::set<std::pair<int, Offset>> deletedIndexes; ///< By partition and segment.
    std::map<Corruption, std::int64_t> corruptions;
    std::map<std::string, ConsumerCounts> groups;
    std::map<std::string, QueueCounts> queues;
};

/// The value for `key`, or an empty value if there is none.
template <class Key, class Value>
const Value& valueOrEmpty(const std::map<Key, Value>& map, const Key& key)
{
    static const Value empty{};
    const auto found = map.find(key);
    return found == map.end() ? empty : found->second;
}

class EventCounts {
public:
    void observe(const Event& event);
    /// Sets every count back to 0.
    void reset();

    [[nodiscard]] const TopicCounts& ofTopic(const std::string& topic) const { return valueOrEmpty(m_topics, topic); }
    [[nodiscard]] const MemberCounts& ofGroup(const std::string& group) const { return valueOrEmpty(m_groups, group); }
    [[nodiscard]] std::optional<int> firstStartedBroker() const { return m_firstStarted; }

private:
    void countTransaction(const event::TransactionChanged& change);
    void observeMembers(const Event& event, const std::string& group);

    std::map<std::string, TopicCounts> m_topics;
    std::map<std::string, MemberCounts> m_groups;
    std::map<std::string, std::set<std::string>> m_owners; ///< By group: the members that last got a partition.
    std::set<int> m_pausedBrokers;
    std::optional<int> m_firstStarted;
};

} // namespace minikafka

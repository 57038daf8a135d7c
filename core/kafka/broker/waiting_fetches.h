// Long polling. A consumer that has caught up would otherwise ask "anything new?" over and over. Instead its fetch
// waits here, costing nothing, until an append wakes it or its time is up. Kafka calls this place the purgatory.
#pragma once

#include "core/kafka/api/client.h"

#include <set>

namespace minikafka {

class WaitingFetches {
public:
    explicit WaitingFetches(Clock& clock) : m_clock(clock) {}

    /// Calls `answer` once, when one of the partitions changes or after `maxWait`, unless the client has left by then.
    Result<WaitId> add(WaitRequest request, std::function<void()> answer);
    /// It is no error if that fetch has been answered already.
    void remove(WaitId id) { take(id); }

    void wake(const TopicPartition& where);
    /// Wakes the fetches on every partition of the topic.
    void wake(const std::string& topic);
    void wakeAll();
    /// Wakes the topic's fetches after the current work has finished.
    void wakeSoon(const std::string& topic);
    /// The same for the fetches of a share group's workers.
    void wakeShareGroupSoon(const std::string& group);
    /// Counts the fetches whose clients are still waiting.
    [[nodiscard]] std::int64_t countOn(const TopicPartition& where) const { return count(where, true); }
    /// Like countOn(), but without the fetches of group members, which wait with no time limit.
    [[nodiscard]] std::int64_t countLongPollsOn(const TopicPartition& where) const { return count(where, false); }

private:
    [[nodiscard]] std::int64_t count(const TopicPartition& where, bool withMembers) const;

    struct Waiter {
        WaitRequest request;
        std::function<void()> answer;
        Timer deadline;

        [[nodiscard]] bool hasLeft() const { return request.isAbandoned && request.isAbandoned(); }
    };

    std::optional<Waiter> take(WaitId id);
    /// Takes the ids by value, because a client may send its next fetch from inside its callback.
    void finish(std::set<WaitId> ids);

    Clock& m_clock;
    WaitId m_lastId = 0;
    std::map<WaitId, Waiter> m_waiters;
    std::map<TopicPartition, std::set<WaitId>> m_byPartition;
    std::vector<std::string> m_toWake;
    Timer m_wakeTimer;
    std::set<std::string> m_groupsToWake;
    Timer m_groupTimer;
};

} // namespace minikafka

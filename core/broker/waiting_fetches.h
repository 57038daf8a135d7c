// Long polling. A consumer that has caught up would otherwise ask "anything new?" over and over. Instead its fetch
// waits here, costing nothing, until an append wakes it or its time is up. Kafka calls this place the purgatory.
#pragma once

#include "core/cluster/cluster.h"

#include <list>

namespace minikafka {

class WaitingFetches {
public:
    explicit WaitingFetches(Clock& clock) : m_clock(clock) {}

    /// Calls `answer` once, when the topic changes or after `maxWait`, unless the client has left by then.
    Result<void> add(const FetchRequest& request, std::function<void()> answer);
    void wake(const std::string& topic);
    void wakeAll();
    /// Wakes the topic's fetches once the work in hand is done.
    void wakeSoon(const std::string& topic);

private:
    struct Waiter {
        std::function<void()> answer;
        std::function<bool()> isAbandoned;
        Timer deadline;

        [[nodiscard]] bool hasLeft() const { return isAbandoned && isAbandoned(); }
    };
    using Queue = std::list<Waiter>;

    void finish(Queue& queue, Queue::iterator waiter);

    Clock& m_clock;
    std::map<std::string, Queue> m_byTopic;
    std::size_t m_count = 0;
    std::vector<std::string> m_toWake;
    Timer m_wakeTimer;
};

} // namespace minikafka

// Produce requests with acks=all whose records are in the leader's log, but not yet below the high watermark.
//
// A failed wait does not remove the records. They may still be replicated and become visible, so a producer that sends
// them again may write them twice. Idempotence prevents that (producer_state_manager.h).
#pragma once

#include "core/kafka/api/reply.h"
#include "core/kafka/partition/partition.h"

#include <list>

namespace minikafka {

class WaitingAcks {
public:
    /// Fails unless `more` writes may wait, beside those that wait here already.
    Result<void> checkRoom(std::size_t more) const;
    /// `done` is called once: when the watermark reaches `end`, when `epoch` is over, or after `timeout`.
    void add(const std::shared_ptr<Partition>& partition, int epoch, Offset end, Clock& clock, Milliseconds timeout,
             Reply<void> done);
    /// Answers the writes whose wait is over, oldest first.
    void settle(const TopicPartition& where);
    void settle(const std::string& topic);
    void failAll(const Error& cause);

private:
    struct Waiter {
        std::weak_ptr<Partition> partition;
        int epoch = 0;
        Offset end = 0;
        Reply<void> done;
        Timer deadline = {};
    };
    using Queue = std::list<Waiter>;

    /// Empty while the write must continue to wait.
    [[nodiscard]] static std::optional<Result<void>> outcomeOf(const Waiter& waiter);
    void finish(const TopicPartition& where, Queue::iterator waiter, const Result<void>& outcome);

    std::map<TopicPartition, Queue> m_queues; ///< A queue is removed when it becomes empty.
    std::size_t m_count = 0;
};

} // namespace minikafka

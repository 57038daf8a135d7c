// The window's side of one share group on one topic: its workers, the worker that a user works by hand, and the ledger.
// The ledger also counts what outside workers accept.
#pragma once

#include "core/teaching/actors/queues/delivery_counts.h"
#include "core/teaching/actors/queues/teaching_worker.h"

#include <list>

namespace minikafka {

class TeachingQueue {
public:
    static constexpr std::int64_t maxWorkers = 200;

    explicit TeachingQueue(WorkerContext context) : m_context(std::move(context)) {}
    TeachingQueue(const TeachingQueue&) = delete;
    TeachingQueue& operator=(const TeachingQueue&) = delete;

    /// Starts a worker with the first free name of `worker-1`, `worker-2`, …
    TeachingWorker& addWorker();
    /// Finds a worker that is running or frozen. The name "2" also finds `worker-2`.
    Result<TeachingWorker*> findWorker(const std::string& name);
    /// Workers that have crashed or stopped stay in this list until the broker has forgotten them.
    [[nodiscard]] const std::list<TeachingWorker>& workers() const { return m_workers; }

    [[nodiscard]] const WorkerSettings& settings() const { return m_context.settings; }
    void configure(const WorkerSettings& settings);

    /// Acquires records by hand. `partition` may be anyPartition.
    Result<std::vector<Acquired>> acquire(Origin origin, int partition, std::int64_t count);
    /// Answers for a record that was acquired by hand, or for one that a running worker of the window holds. With no
    /// offset, it is the first that was acquired by hand.
    Result<void> answer(Origin origin, int partition, std::optional<Offset> offset, AcknowledgeType type);

    [[nodiscard]] const Ledger& ledger(int partition) const;
    [[nodiscard]] int deliveries(int partition, Offset offset) const
    {
        return m_deliveries.contains(partition) ? m_deliveries.at(partition).at(offset) : 0;
    }

    void observe(const Event& event, const event::Delivery& delivery);
    /// The log has lost its records from `end` on.
    void noteTruncation(int partition, Offset end);
    /// The topic or the group is gone. This may be called in the middle of a worker's request, so it destroys nothing.
    void close();
    [[nodiscard]] bool isClosed() const { return m_isClosed; }

private:
    /// A record that the window may answer for. With no worker, it was acquired by hand.
    struct Held {
        TopicPartition where;
        Offset offset = 0;
        TeachingWorker* worker = nullptr;
    };

    [[nodiscard]] std::vector<Held> findHeld(int partition, std::optional<Offset> offset);
    Result<void> answerByHand(Origin origin, const Held& held, AcknowledgeType type);

    WorkerContext m_context;
    ShareWorker m_byHand = m_context.identityOf(byHandWorker);
    std::list<TeachingWorker> m_workers;
    std::map<int, DeliveryCounts> m_deliveries;
    bool m_isClosed = false;
};

} // namespace minikafka

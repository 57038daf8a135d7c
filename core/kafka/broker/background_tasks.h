// Runs long tasks in small steps between requests. Kafka uses threads for this; we have one thread, and no locks.
#pragma once

#include "core/kafka/api/reply.h"

#include <deque>

namespace minikafka {

class BackgroundTasks {
public:
    /// Does a little of the work, and returns whether the task is finished.
    using Step = std::function<Result<bool>()>;

    /// Without `worksInSlices`, a task is finished before add() returns.
    BackgroundTasks(Clock& clock, bool worksInSlices) : m_clock(clock), m_worksInSlices(worksInSlices) {}

    /// Tasks are done one after the other, so that no two work on the same files.
    void add(Step step, Reply<void> done);
    /// Fails each task that is not finished. Stopping between two steps does no harm.
    void abandon();
    [[nodiscard]] bool isIdle() const { return m_queue.empty(); }

private:
    void work();
    void finish(const Result<void>& outcome);

    Clock& m_clock;
    bool m_worksInSlices;
    bool m_isWorking = false;
    std::deque<std::pair<Step, Reply<void>>> m_queue;
    Timer m_timer;
};

} // namespace minikafka

#include "core/kafka/broker/background_tasks.h"

#include "core/kafka/api/limits.h"

namespace minikafka {

void BackgroundTasks::add(Step step, Reply<void> done)
{
    if (m_queue.size() >= limits::maxWaitingTasks)
        return done(fail(ErrorCode::LimitReached, "The limit is ", withCommas(limits::maxWaitingTasks),
                         " cleanings and conversions that wait."));
    m_queue.emplace_back(std::move(step), std::move(done));
    if (m_queue.size() == 1 && !m_isWorking)
        work();
}

void BackgroundTasks::work()
{
    constexpr int stepsInSlice = 16;
    const Milliseconds deadline = m_clock.uptime() + Milliseconds(5);
    m_isWorking = true;
    for (int steps = 0; !m_queue.empty(); ++steps) {
        if (m_worksInSlices && (steps == stepsInSlice || m_clock.uptime() > deadline)) {
            m_timer = m_clock.after(Milliseconds(0), [this] { work(); });
            break;
        }
        if (const auto isDone = m_queue.front().first(); !isDone)
            finish(fail(isDone.error()));
        else if (*isDone)
            finish({});
    }
    m_isWorking = false;
}

void BackgroundTasks::abandon()
{
    m_timer = {};
    m_isWorking = true;
    while (!m_queue.empty())
        finish(fail(ErrorCode::Unavailable, "The broker is closing. Ask again when it is back."));
    m_isWorking = false;
}

void BackgroundTasks::finish(const Result<void>& outcome)
{
    const Reply<void> done = std::move(m_queue.front().second);
    m_queue.pop_front(); // Destroy the task before the reply, so that its draft files are gone by then.
    done(outcome);
}

} // namespace minikafka

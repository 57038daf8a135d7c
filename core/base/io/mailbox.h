// Hands jobs from any thread to the thread that the mailbox lives on. That thread's Qt event loop runs them in order.
//
// A queued Qt call would do the same, but ThreadSanitizer cannot see the locks inside Qt, and would report every job as
// a data race. Here each job passes through a std::mutex, which ThreadSanitizer does see.
#pragma once

#include <QCoreApplication>

#include <deque>
#include <functional>
#include <mutex>

namespace minikafka {

/// Jobs that have not run when the mailbox is destroyed never run.
class Mailbox final : public QObject {
public:
    /// Any thread may call this.
    void post(std::function<void()> job)
    {
        const std::scoped_lock lock(m_mutex);
        m_jobs.push_back(std::move(job));
        QCoreApplication::postEvent(this, new QEvent(QEvent::User)); // One event for each job. Qt deletes it.
    }

private:
    void customEvent(QEvent* /*event*/) override
    {
        std::unique_lock lock(m_mutex);
        const auto job = std::move(m_jobs.front());
        m_jobs.pop_front();
        lock.unlock();
        job();
    }

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_jobs;
};

} // namespace minikafka

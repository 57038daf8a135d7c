#include "core/base/io/mailbox.h"

#include <QCoreApplication>

namespace minikafka {

void Mailbox::post(std::function<void()> job)
{
    const std::scoped_lock lock(m_mutex);
    m_jobs.push_back(std::move(job));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User)); // One event for each job. Qt deletes it.
}

void Mailbox::customEvent(QEvent* /*event*/)
{
    std::unique_lock lock(m_mutex);
    const auto job = std::move(m_jobs.front());
    m_jobs.pop_front();
    lock.unlock();
    job();
}

} // namespace minikafka

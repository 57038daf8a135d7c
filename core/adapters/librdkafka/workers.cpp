#include "core/adapters/librdkafka/workers.h"

namespace minikafka::remote {

Workers::Workers(const Context& context, int count, bool readsUncommitted) : m_context(context)
{
    for (int i = 0; i < count; ++i)
        m_threads.emplace_back([=, this] { work(Reader(m_context, readsUncommitted)); });
}

Workers::~Workers()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isEnding = true;
    }
    m_hasWork.notify_all();
    for (std::thread& thread : m_threads)
        thread.join();
}

void Workers::post(std::function<void(Reader&)> job, Finish finish)
{
    if (m_context.isClosing || m_finishes.size() >= maxWaiting) {
        const Error error{ErrorCode::Unavailable, m_context.isClosing ? "The connection is closing."
                                                                      : concat(counted(maxWaiting, "request"),
                                                                               " wait for the cluster already.")};
        return finish(&error);
    }
    m_finishes[++m_lastId] = std::move(finish);
    const std::scoped_lock lock(m_mutex);
    m_jobs.emplace_back(m_lastId, std::move(job));
    m_hasWork.notify_one();
}

void Workers::failAll(const Error& error)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_jobs.clear();
    }
    for (const auto& [id, finish] : std::exchange(m_finishes, {}))
        finish(&error);
}

void Workers::work(Reader reader)
{
    for (;;) {
        std::unique_lock lock(m_mutex);
        m_hasWork.wait(lock, [this] { return m_isEnding || !m_jobs.empty(); });
        if (m_isEnding)
            return;
        const auto job = std::move(m_jobs.front());
        m_jobs.pop_front();
        lock.unlock();

        job.second(reader);
        m_mailbox.post([this, id = job.first] {
            if (const auto waiting = m_finishes.extract(id))
                waiting.mapped()(nullptr);
        });
    }
}

} // namespace minikafka::remote

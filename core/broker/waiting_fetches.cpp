#include "core/broker/waiting_fetches.h"

#include "core/text/text.h"

namespace minikafka {

Result<void> WaitingFetches::add(const FetchRequest& request, std::function<void()> answer)
{
    if (m_count >= limits::maxWaitingFetches) {
        for (auto& [topic, queue] : m_byTopic)
            m_count -= queue.remove_if([](const Waiter& waiter) { return waiter.hasLeft(); });
    }
    if (m_count >= limits::maxWaitingFetches)
        return fail(ErrorCode::LimitReached,
                    concat("The limit is ", withCommas(limits::maxWaitingFetches), " waiting fetches."));

    Queue& queue = m_byTopic[request.where.topic];
    const auto waiter = queue.insert(queue.end(), {std::move(answer), request.isAbandoned, {}});
    waiter->deadline = m_clock.after(request.maxWait, [this, &queue, waiter] { finish(queue, waiter); });
    ++m_count;
    return {};
}

void WaitingFetches::wake(const std::string& topic)
{
    // Take the queue out first: an answered client may come straight back with its next fetch.
    auto woken = m_byTopic.extract(topic);
    while (woken && !woken.mapped().empty())
        finish(woken.mapped(), woken.mapped().begin());
}

void WaitingFetches::wakeAll()
{
    while (!m_byTopic.empty())
        wake(std::string(m_byTopic.begin()->first));
}

void WaitingFetches::wakeSoon(const std::string& topic)
{
    if (!m_byTopic.contains(topic))
        return;
    m_toWake.push_back(topic);
    m_wakeTimer = m_clock.after(Milliseconds(0), [this] {
        for (const std::string& changed : std::exchange(m_toWake, {}))
            wake(changed);
    });
}

void WaitingFetches::finish(Queue& queue, Queue::iterator waiter)
{
    const Waiter finished = std::move(*waiter);
    queue.erase(waiter);
    --m_count;
    if (!finished.hasLeft())
        finished.answer();
}

} // namespace minikafka

#include "core/kafka/broker/waiting_fetches.h"

namespace minikafka {

Result<WaitId> WaitingFetches::add(WaitRequest request, std::function<void()> answer)
{
    for (auto it = m_waiters.begin(); m_waiters.size() >= limits::maxWaitingFetches && it != m_waiters.end();) {
        if (const auto& [id, waiter] = *it++; waiter.hasLeft())
            remove(id);
    }
    if (m_waiters.size() >= limits::maxWaitingFetches)
        return fail(ErrorCode::LimitReached, "The limit is ", withCommas(limits::maxWaitingFetches),
                    " waiting fetches.");

    const WaitId id = ++m_lastId;
    for (const TopicPartition& where : request.partitions)
        m_byPartition[where].insert(id);
    Timer deadline = request.maxWait ? m_clock.after(*request.maxWait, [this, id] { finish({id}); }) : Timer();
    m_waiters.emplace(id, Waiter{std::move(request), std::move(answer), std::move(deadline)});
    return id;
}

std::optional<WaitingFetches::Waiter> WaitingFetches::take(WaitId id)
{
    auto node = m_waiters.extract(id);
    if (!node)
        return std::nullopt;
    for (const TopicPartition& where : node.mapped().request.partitions) {
        const auto ids = m_byPartition.find(where);
        if (ids != m_byPartition.end() && ids->second.erase(node.key()) > 0 && ids->second.empty())
            m_byPartition.erase(ids);
    }
    return std::move(node.mapped());
}

void WaitingFetches::finish(std::set<WaitId> ids)
{
    while (!ids.empty()) {
        if (const auto waiter = take(ids.extract(ids.begin()).value()); waiter && !waiter->hasLeft())
            waiter->answer();
    }
}

void WaitingFetches::wake(const TopicPartition& where)
{
    if (const auto ids = m_byPartition.find(where); ids != m_byPartition.end())
        finish(ids->second);
}

void WaitingFetches::wake(const std::string& topic)
{
    std::set<WaitId> ids;
    for (auto it = m_byPartition.lower_bound({topic}); it != m_byPartition.end() && it->first.topic == topic; ++it)
        ids.insert(it->second.begin(), it->second.end());
    finish(std::move(ids));
}

void WaitingFetches::wakeAll()
{
    std::set<WaitId> ids;
    for (const auto& [id, waiter] : m_waiters)
        ids.insert(id);
    finish(std::move(ids));
}

void WaitingFetches::wakeSoon(const std::string& topic)
{
    if (const auto first = m_byPartition.lower_bound({topic});
        first == m_byPartition.end() || first->first.topic != topic)
        return;
    m_toWake.push_back(topic);
    m_wakeTimer = m_clock.after(Milliseconds(0), [this] {
        for (const std::string& changed : std::exchange(m_toWake, {}))
            wake(changed);
    });
}

void WaitingFetches::wakeShareGroupSoon(const std::string& group)
{
    if (m_waiters.empty() || !m_groupsToWake.insert(group).second)
        return;
    m_groupTimer = m_clock.after(Milliseconds(0), [this] {
        const std::set<std::string> groups = std::exchange(m_groupsToWake, {});
        std::set<WaitId> ids;
        for (const auto& [id, waiter] : m_waiters) {
            if (groups.contains(waiter.request.shareGroup))
                ids.insert(id);
        }
        finish(std::move(ids));
    });
}

std::int64_t WaitingFetches::count(const TopicPartition& where, bool withMembers) const
{
    const auto ids = m_byPartition.find(where);
    if (ids == m_byPartition.end())
        return 0;
    return std::ranges::count_if(ids->second, [&](WaitId id) {
        const Waiter& waiter = m_waiters.at(id);
        return !waiter.hasLeft() && (withMembers || waiter.request.maxWait);
    });
}

} // namespace minikafka

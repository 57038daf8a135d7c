#include "core/teaching/inspect/replica_history.h"

namespace minikafka {

void ReplicaHistory::observe(const Event& event)
{
    if (event.as<event::TopicDeleted>())
        std::erase_if(m_stories, [&](const auto& it) { return it.first.topic == event.where.topic; });
    const auto* change = event.as<event::Replicated>();
    if (!change)
        return;

    auto& [steps, allowance] = m_stories[event.where];
    if (steps.empty())
        return steps.push_back({0, m_clock.now(), change->ends});
    if (steps.back().ends == change->ends)
        return;
    if (allowance.take(m_clock.uptime()))
        steps.push_back({steps.back().step + 1, std::max(steps.back().time, m_clock.now()), {}});
    steps.back().ends = change->ends;
    if (steps.size() > maxSteps)
        steps.pop_front();
}

std::vector<EndsStep> ReplicaHistory::stepsOf(const TopicPartition& where) const
{
    const auto found = m_stories.find(where);
    return found == m_stories.end() ? std::vector<EndsStep>{}
                                    : std::vector(found->second.steps.begin(), found->second.steps.end());
}

} // namespace minikafka

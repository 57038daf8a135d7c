#include "core/session/history.h"

namespace minikafka {

void History::observe(const Event& event)
{
    if (event.as<event::TopicDeleted>()) {
        m_stories.erase(event.where.topic);
        return;
    }
    const bool isStep = event.as<event::TopicCreated>() || event.as<event::TopicLoaded>() || event.as<event::Appended>()
                        || event.as<event::Fetched>() || event.as<event::Committed>() || event.as<event::GroupDeleted>()
                        || event.as<event::Sought>() || event.as<event::Crashed>();
    if (!isStep)
        return;

    Story& story = m_stories[event.where.topic];
    story.revision = ++m_revision;
    beginStep(story, event);

    if (const auto* appended = event.as<event::Appended>()) {
        story.steps.back().highWatermark = appended->offsets.end;
    } else if (const auto* commit = event.as<event::Committed>()) {
        setCommitted(story, event.group.value_or(""), commit->offset);
    } else if (event.as<event::GroupDeleted>()) {
        story.groups.erase(event.group.value_or(""));
    } else if (const auto* loaded = event.as<event::TopicLoaded>()) {
        story.steps.back().highWatermark = loaded->highWatermark;
        std::erase_if(story.groups, [&](const auto& known) { return !loaded->committed.contains(known.first); });
        for (const auto& [group, offset] : loaded->committed)
            setCommitted(story, group, offset);
    }
}

void History::beginStep(Story& story, const Event& event)
{
    if (story.steps.empty()) {
        story.steps.push_back({0, m_clock.now(), 0, {}});
        return;
    }
    if (event.origin != Origin::Window && !story.allowance.take(m_clock.uptime()))
        return;
    const auto& last = story.steps.back();
    story.steps.push_back({last.step + 1, std::max(last.time, m_clock.now()), last.highWatermark, {}});
    if (story.steps.size() > maxSteps)
        story.steps.pop_front();
}

void History::setCommitted(Story& story, const std::string& group, std::optional<Offset> offset)
{
    Changes& changes = story.groups[group];
    const std::int64_t step = story.steps.back().step;
    if (!changes.empty() && changes.back().first == step)
        changes.pop_back();
    changes.emplace_back(step, offset);
    if (changes.size() > 1 && changes[1].first <= story.steps.front().step)
        changes.erase(changes.begin()); // It was replaced before the oldest step that we keep.
}

HistoryTable History::table(const std::string& topic, const std::vector<std::string>& groups) const
{
    HistoryTable table{topic, groups, {}};
    const auto story = m_stories.find(topic);
    if (story == m_stories.end())
        return table;

    table.rows.assign(story->second.steps.begin(), story->second.steps.end());
    for (const std::string& group : groups) {
        static const Changes none;
        const auto known = story->second.groups.find(group);
        const Changes& changes = known == story->second.groups.end() ? none : known->second;
        auto next = changes.begin();
        std::optional<Offset> committed;
        for (HistoryTable::Row& row : table.rows) {
            for (; next != changes.end() && next->first <= row.step; ++next)
                committed = next->second;
            row.committed.push_back(committed);
        }
    }
    return table;
}

std::uint64_t History::revision(const std::string& topic) const
{
    const auto story = m_stories.find(topic);
    return story == m_stories.end() ? 0 : story->second.revision;
}

} // namespace minikafka

#include "core/teaching/inspect/history.h"

namespace minikafka {

void History::observe(const Event& event)
{
    if (event.as<event::TopicDeleted>()) {
        m_stories.erase(event.where.topic);
        std::erase_if(m_partitions, [&](const auto& it) { return it.first.topic == event.where.topic; });
        return;
    }
    const auto* survey = event.as<event::Surveyed>();
    const auto* change = event.as<event::Replicated>();
    if (change)
        noteLogEnds(event.where, change->ends);
    const bool movesWatermark = change && !change->offsets.isEmpty()
                                && (change->isElection() || change->kind == event::Replicated::Kind::WatermarkMoved);
    const bool isStep = movesWatermark || survey || event.as<event::TopicCreated>() || event.as<event::TopicLoaded>()
                        || event.as<event::Appended>() || event.as<event::Fetched>() || event.as<event::Committed>()
                        || event.as<event::GroupDeleted>() || event.as<event::Sought>() || event.as<event::Crashed>();
    if (!isStep)
        return;

    TopicHistory& story = m_stories[event.where.topic];
    if (survey && !story.steps.empty() && story.ends == survey->ends && story.commits == survey->commits)
        return;
    story.revision = ++m_revision;
    beginStep(story, event);

    const int partition = event.where.partition;
    const std::string group = event.group.value_or("");
    if (movesWatermark) {
        setEnd(story, partition, change->ends.highWatermark);
    } else if (const auto* appended = event.as<event::Appended>(); appended && !appended->leader) {
        setEnd(story, partition, appended->offsets.end);
    } else if (const auto* commit = event.as<event::Committed>()) {
        story.commits[group][partition] = commit->offset;
        sumCommits(story, group);
    } else if (event.as<event::GroupDeleted>()) {
        story.groups.erase(group);
        story.commits.erase(group);
    } else if (const auto* loaded = event.as<event::TopicLoaded>()) {
        for (auto& [name, offsets] : story.commits)
            offsets.erase(partition);
        for (const auto& [name, offset] : loaded->committed)
            story.commits[name][partition] = offset;
        std::erase_if(story.commits, [](const auto& known) { return known.second.empty(); });
        setEnd(story, partition, loaded->highWatermark);
    } else if (survey) {
        story.ends = survey->ends;
        story.commits = survey->commits;
        story.steps.back().highWatermark = 0;
        for (const auto& [number, end] : story.ends)
            story.steps.back().highWatermark += end;
    }

    if (survey || event.as<event::TopicLoaded>()) { // Any group's commits may have changed.
        std::erase_if(story.groups, [&](const auto& known) { return !story.commits.contains(known.first); });
        for (const auto& [name, offsets] : story.commits)
            sumCommits(story, name);
    }
}

void History::setEnd(TopicHistory& story, int partition, Offset end)
{
    const Offset before = std::exchange(story.ends[partition], end);
    story.steps.back().highWatermark += end - before;
    for (auto it = story.commits.begin(); before == 0 && it != story.commits.end(); ++it) {
        if (!it->second.contains(partition))
            sumCommits(story, it->first);
    }
}

void History::sumCommits(TopicHistory& story, const std::string& group)
{
    const std::map<int, Offset>& commits = story.commits[group];
    Offset sum = 0;
    for (const auto& [partition, offset] : commits)
        sum += commits.size() == 1 ? offset : std::clamp<Offset>(offset, 0, story.ends[partition]);
    const bool isWhole
        = std::ranges::all_of(story.ends, [&](const auto& it) { return it.second == 0 || commits.contains(it.first); });

    Changes& changes = story.groups[group];
    const std::int64_t step = story.steps.back().step;
    if (!changes.empty() && changes.back().first == step)
        changes.pop_back();
    changes.emplace_back(step, isWhole ? std::optional(sum) : std::nullopt);
    if (changes.size() > 1 && changes[1].first <= story.steps.front().step)
        changes.erase(changes.begin()); // This value was replaced before the oldest step that we keep.
}

void History::beginStep(TopicHistory& story, const Event& event)
{
    if (story.steps.empty()) {
        story.steps.push_back({0, m_clock.now(), 0, {}});
        return;
    }
    if (event.as<event::TopicLoaded>() && event.where.partition > 0)
        return;
    if (event.origin != Origin::Window && !story.allowance.take(m_clock.uptime()))
        return;
    const auto& last = story.steps.back();
    story.steps.push_back({last.step + 1, std::max(last.time, m_clock.now()), last.highWatermark, {}});
    if (story.steps.size() > maxSteps)
        story.steps.pop_front();
}

HistoryTablePtr History::table(const std::string& topic, const std::vector<std::string>& groups,
                               HistoryTablePtr last) const
{
    static const TopicHistory blank{};
    const TopicHistory& story = m_stories.contains(topic) ? m_stories.at(topic) : blank;
    if (last && last->topic == topic && last->groups == groups && last->revision == story.revision)
        return last;

    HistoryTable table{topic, groups, {story.steps.begin(), story.steps.end()}, story.revision};
    for (const std::string& group : groups) {
        static const Changes none;
        const Changes& changes = story.groups.contains(group) ? story.groups.at(group) : none;
        auto next = changes.begin();
        std::optional<Offset> committed;
        for (HistoryTable::Row& row : table.rows) {
            for (; next != changes.end() && next->first <= row.step; ++next)
                committed = next->second;
            row.committed.push_back(committed);
        }
    }
    return std::make_shared<const HistoryTable>(std::move(table));
}

void History::noteLogEnds(const TopicPartition& where, const LogEnds& ends)
{
    auto& [steps, allowance] = m_partitions[where];
    if (steps.empty())
        return steps.push_back({0, m_clock.now(), ends});
    if (steps.back().ends == ends)
        return;
    if (allowance.take(m_clock.uptime()))
        steps.push_back({steps.back().step + 1, std::max(steps.back().time, m_clock.now()), {}});
    steps.back().ends = ends;
    if (steps.size() > maxEndsSteps)
        steps.pop_front();
}

std::vector<EndsStep> History::logEndsOf(const TopicPartition& where) const
{
    const auto found = m_partitions.find(where);
    return found == m_partitions.end() ? std::vector<EndsStep>{}
                                       : std::vector(found->second.steps.begin(), found->second.steps.end());
}

} // namespace minikafka

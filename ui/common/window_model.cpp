#include "ui/common/window_model.h"

#include "core/text/text.h"

namespace minikafka::ui {

WindowModel::WindowModel(Engine& engine, Theme& theme, QObject* parent)
    : QObject(parent)
    , m_engine(engine)
    , m_theme(theme)
    , m_snapshot(std::make_shared<const Snapshot>())
{
    connect(&engine, &Engine::snapshotArrived, this, &WindowModel::receive);
    connect(&theme, &Theme::changed, this, &WindowModel::updated);
}

void WindowModel::receive(const SnapshotPtr& snapshot)
{
    const bool isOtherFolder = std::exchange(m_foldersOpened, snapshot->folder.successes) != snapshot->folder.successes;
    if (isOtherFolder) {
        m_colours.clear();
        m_snapshot = std::make_shared<const Snapshot>();
        Q_EMIT folderChanged();
    }
    Q_EMIT activityArrived(snapshot->activity);

    // Rather than flash an empty stage, keep the old picture until there is one of a topic that exists.
    if (!snapshot->topic && !snapshot->topics.empty()) {
        const auto& topics = snapshot->topics;
        const bool exists = std::any_of(topics.begin(), topics.end(),
                                        [&](const TopicInfo& it) { return it.name == m_view.view.topic; });
        if (!exists && snapshot->commandsDone >= m_lastCommand)
            selectTopic(topics.front().name);
        return;
    }

    const std::string before = topicName();
    m_snapshot = snapshot;
    if (topicName() != before || isOtherFolder) {
        m_view.view.selectedOffset.reset();
        Q_EMIT topicChanged();
    }
    reviseGroups();
    Q_EMIT updated();
}

/// Keeps a group selected, and charts the few that were selected last.
void WindowModel::reviseGroups()
{
    const auto& lanes = m_snapshot->lanes;
    if (!lane() && isSettled())
        m_group = lanes.empty() ? std::nullopt : std::optional(lanes.front().group);

    std::vector<std::string> charted;
    const auto chart = [&](const std::string& group) {
        if (charted.size() < maxChartedGroups && findLane(group)
            && std::find(charted.begin(), charted.end(), group) == charted.end())
            charted.push_back(group);
    };
    std::for_each(m_recentGroups.begin(), m_recentGroups.end(), chart);
    for (std::size_t i = 0; i < std::min(lanes.size(), 2 * maxChartedGroups); ++i) {
        chart(lanes[i].group);
        m_colours.try_emplace(lanes[i].group, m_colours.size());
    }
    std::sort(charted.begin(), charted.end(), NaturalOrder());
    m_view.chartedGroups = std::move(charted);
    m_engine.setView(m_view);
}

void WindowModel::selectTopic(const std::string& name)
{
    if (std::exchange(m_view.view.topic, name) == name)
        return;
    m_view.view.selectedOffset.reset();
    m_view.view.followsEnd = true;
    m_engine.setView(m_view);
}

const Lane* WindowModel::findLane(const std::string& group) const
{
    const auto& lanes = m_snapshot->lanes;
    const auto found = std::partition_point(lanes.begin(), lanes.end(),
                                            [&](const Lane& it) { return NaturalOrder()(it.group, group); });
    return found != lanes.end() && found->group == group ? &*found : nullptr;
}

void WindowModel::selectGroup(const std::string& group)
{
    std::erase(m_recentGroups, group);
    m_recentGroups.insert(m_recentGroups.begin(), group);
    m_recentGroups.resize(std::min(m_recentGroups.size(), maxChartedGroups));
    m_group = group;
    reviseGroups();
    Q_EMIT updated();
}

QColor WindowModel::colourOf(const std::string& group)
{
    return m_theme.colours().group(m_colours.try_emplace(group, m_colours.size()).first->second);
}

void WindowModel::selectRecord(std::optional<Offset> offset)
{
    m_view.view.selectedOffset = offset;
    m_engine.setView(m_view);
    Q_EMIT updated();
    if (offset)
        Q_EMIT recordChosen();
}

void WindowModel::setStripView(const View& strip)
{
    m_view.view.firstOffset = strip.firstOffset;
    m_view.view.span = strip.span;
    m_view.view.followsEnd = strip.followsEnd;
    m_view.view.bandSize = strip.bandSize;
    m_engine.setView(m_view);
}

void WindowModel::setShowsFiles(bool shows)
{
    m_view.view.showsFiles = shows;
    m_engine.setView(m_view);
}

void WindowModel::run(Command::Action action, std::string group)
{
    run(Command{std::move(action), topicName(), std::move(group)});
}

void WindowModel::run(Command command)
{
    m_lastCommand = m_engine.run(std::move(command));
}

std::string WindowModel::baseUrl() const
{
    constexpr int usualPort = 8000;
    return concat("http://127.0.0.1:", m_snapshot->http.port > 0 ? m_snapshot->http.port : usualPort);
}

} // namespace minikafka::ui

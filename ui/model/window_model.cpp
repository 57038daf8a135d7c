#include "ui/model/window_model.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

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
    const std::pair stage(snapshot->folder.successes, snapshot->stageNumber);
    const bool isOtherFolder = std::exchange(m_stage, stage) != stage;
    const std::uint64_t replay = snapshot->sandbox ? snapshot->sandbox->replay : 0;
    if (isOtherFolder)
        enterStage(*snapshot);
    else
        followActions(*snapshot);
    if (std::exchange(m_replay, replay) != replay && !isOtherFolder)
        Q_EMIT wentBack();
    Q_EMIT activityArrived(snapshot->activity);
    for (const ConsoleReply& reply : snapshot->replies)
        Q_EMIT replied(reply);
    for (const std::string& failure : snapshot->failures)
        Q_EMIT failed(oneLine(failure));
    if (!snapshot->confirmation.empty())
        Q_EMIT saved(oneLine(snapshot->confirmation));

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
    const int partitionBefore = partition().partition;
    m_snapshot = snapshot;
    if (m_hasNewStage)
        m_colours.clear(); // Only now: until its first picture, the old stage's groups are still being painted.
    if (std::exchange(m_hasNewStage, false) || topicName() != before) {
        m_view.view.selectedOffset.reset();
        m_member.clear();
        Q_EMIT topicChanged();
    } else if (partition().partition != partitionBefore) {
        Q_EMIT partitionChanged();
    }
    m_isPartitionOpen = m_isPartitionOpen && (hasBoard() || topicName() != m_view.view.topic);
    reviseGroups();
    Q_EMIT updated();
    if (m_foundOffset && topicName() == m_view.view.topic && partition().partition == selectedPartition())
        revealRecord(*std::exchange(m_foundOffset, std::nullopt));
}

void WindowModel::enterStage(const Snapshot& snapshot)
{
    const bool wasInSandbox = std::exchange(m_isInSandbox, snapshot.sandbox.has_value());
    if (!wasInSandbox)
        m_workspaceTopic = m_view.view.topic;
    m_hasNewStage = true;
    m_prefersCopies = true;
    m_kafkaGroups.clear();
    m_isPartitionOpen = false;
    m_view.view.partition = 0;
    m_snapshot = std::make_shared<const Snapshot>();
    Q_EMIT folderChanged();

    if (snapshot.lesson) {
        const StepFocus focus = focusOf(snapshot.lesson->lesson->steps.at(snapshot.lesson->step));
        selectTopic(focus.topic);
        m_wantedGroup = focus.group;
        Q_EMIT stepOpened(focus);
    } else if (wasInSandbox && !m_isInSandbox) {
        selectTopic(m_workspaceTopic);
    }
}

/// What a console line, a script or a timeline has just acted on comes on stage, as if it had been clicked.
void WindowModel::followActions(const Snapshot& snapshot)
{
    // So does a real client's group when it first reads, unless the class is watching other members.
    for (const ActivityEntry& it : snapshot.activity) {
        if (it.origin == Origin::Kafka && it.isRead && it.group && it.topic == topicName()
            && m_kafkaGroups.insert(*it.group).second && (!group() || group()->members.empty()))
            m_wantedGroup = it.group;
    }

    const auto last = std::find_if(snapshot.activity.rbegin(), snapshot.activity.rend(), [&](const ActivityEntry& it) {
        return it.origin == Origin::Window && !it.line.empty() && (it.wasTyped || m_isInSandbox || it.lookedUp);
    });
    const auto isIt = [&](const TopicInfo& topic) { return topic.name == last->topic; };
    if (last == snapshot.activity.rend() || std::none_of(snapshot.topics.begin(), snapshot.topics.end(), isIt))
        return;
    selectTopic(last->topic);
    m_wantedGroup = last->group;
    m_foundOffset = last->lookedUp;
    if (last->lookedUp && std::exchange(m_view.view.partition, last->partition) != last->partition)
        m_view.view.selectedOffset.reset();
}

/// Keeps a group selected, and charts the few that were selected last.
void WindowModel::reviseGroups()
{
    const auto& lanes = m_snapshot->lanes;
    if (m_wantedGroup && topicName() == m_view.view.topic) {
        if (findLane(*m_wantedGroup))
            promoteGroup(*m_wantedGroup);
        m_wantedGroup.reset();
    }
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
    m_view.group = m_group;
    m_engine.setView(m_view);
}

void WindowModel::selectTopic(const std::string& name)
{
    if (std::exchange(m_view.view.topic, name) == name)
        return;
    m_view.view.selectedOffset.reset();
    m_view.view.followsEnd = true;
    m_view.view.partition = 0;
    m_isPartitionOpen = false;
    m_engine.setView(m_view);
}

const Lane* WindowModel::findLane(const std::string& group) const
{
    const auto& lanes = m_snapshot->lanes;
    const auto found = std::partition_point(lanes.begin(), lanes.end(),
                                            [&](const Lane& it) { return NaturalOrder()(it.group, group); });
    return found != lanes.end() && found->group == group ? &*found : nullptr;
}

void WindowModel::promoteGroup(const std::string& group)
{
    std::erase(m_recentGroups, group);
    m_recentGroups.insert(m_recentGroups.begin(), group);
    m_recentGroups.resize(std::min(m_recentGroups.size(), maxChartedGroups));
    if (std::exchange(m_group, group) != group)
        m_member.clear();
}

void WindowModel::selectGroup(const std::string& group)
{
    promoteGroup(group);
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

void WindowModel::revealRecord(Offset offset)
{
    m_view.view.selectedOffset = offset;
    m_engine.setView(m_view);
    Q_EMIT updated();
    Q_EMIT recordWanted(offset);
}

void WindowModel::setShowsLookup(bool shows)
{
    m_view.view.showsLookup = shows;
    m_engine.setView(m_view);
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
    run(commandFor(std::move(action), std::move(group)));
}

void WindowModel::run(Command command)
{
    m_lastCommand = m_engine.run(std::move(command));
}

void WindowModel::inClassroom(std::function<void(Classroom&)> job)
{
    m_engine.inClassroom([job = std::move(job)](Classroom& room) {
        job(room);
        return Result<void>{};
    });
}

const LessonStep* WindowModel::lessonStep() const
{
    const auto& lesson = m_snapshot->lesson;
    return lesson ? &lesson->lesson->steps.at(lesson->step) : nullptr;
}

bool WindowModel::hides(std::string_view number) const
{
    const LessonStep* step = lessonStep();
    return step && m_snapshot->lesson->phase == LessonState::Phase::Predict
           && std::find(step->hidden.begin(), step->hidden.end(), number) != step->hidden.end();
}

std::string WindowModel::baseUrl() const
{
    constexpr int usualPort = 8000;
    return concat("http://127.0.0.1:", m_snapshot->http.port > 0 ? m_snapshot->http.port : usualPort,
                  m_isInSandbox ? "/lesson" : "");
}

} // namespace minikafka::ui

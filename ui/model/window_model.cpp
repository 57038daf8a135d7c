#include "ui/model/window_model.h"

#include "ui/kit/text.h"

namespace minikafka::ui {

WindowModel::WindowModel(Engine& engine, Theme& theme, Host host) : m_engine(engine), m_theme(theme), m_host(host)
{
    connect(&engine, &Engine::snapshotArrived, this, &WindowModel::receive);
    connect(&theme, &Theme::changed, this, &WindowModel::updated);
}

void WindowModel::receive(const SnapshotPtr& latest)
{
    const std::pair stage(latest->folder.successes, latest->stageNumber);
    const bool isOtherStage = std::exchange(m_stage, stage) != stage;
    const std::uint64_t replay = latest->sandbox ? latest->sandbox->replay : 0;
    if (isOtherStage)
        enterStage(*latest);
    else
        followActions(*latest);
    followRequests(*latest);
    if (std::exchange(m_replay, replay) != replay && !isOtherStage)
        Q_EMIT wentBack();
    Q_EMIT activityArrived(latest->activity);
    for (const ConsoleReply& reply : latest->replies)
        Q_EMIT replied(reply);
    for (const std::string& failure : latest->failures)
        Q_EMIT failed(oneLine(failure));
    if (!latest->confirmation.empty())
        Q_EMIT saved(oneLine(latest->confirmation));

    // An empty stage would flash. So while topics exist, keep the old picture until a snapshot shows one of them.
    if (latest->topics.empty() || (!latest->views.empty() && latest->views.front().topic))
        adopt(latest);
    else if (!hasTopic(*latest, selectedTopic()) && latest->commandsDone >= m_lastCommand)
        selectTopic(latest->topics.front().name);
}

void WindowModel::adopt(const SnapshotPtr& latest)
{
    const std::string topicBefore = topicName();
    const int partitionBefore = partition().partition;
    m_snapshot = latest;
    if (m_hasNewStage)
        m_colours.clear(); // Not earlier, because the old stage's groups were still being painted.
    if (std::exchange(m_hasNewStage, false) || topicName() != topicBefore) {
        m_view.view.selectedOffset.reset();
        m_member.clear();
        Q_EMIT topicChanged();
    } else if (partition().partition != partitionBefore) {
        Q_EMIT partitionChanged();
    }
    // The first groups get their colours in the order of the lanes, whichever panel happens to paint first.
    for (std::size_t i = 0; i < std::min(shown().lanes.size(), 2 * maxChartedGroups); ++i)
        m_colours.try_emplace(shown().lanes[i].group, m_colours.size());
    m_isPartitionOpen = m_isPartitionOpen && (hasBoard() || topicName() != selectedTopic());
    reviseGroups();
    followPipeline();
    Q_EMIT updated();
    if (topicName() != selectedTopic() || partition().partition != selectedPartition())
        return;
    if (m_foundOffset)
        revealRecord(*std::exchange(m_foundOffset, std::nullopt));
    if (m_wantedOffset)
        selectRecord(std::exchange(m_wantedOffset, std::nullopt));
}

void WindowModel::enterStage(const Snapshot& latest)
{
    const bool wasInSandbox = std::exchange(m_isInSandbox, latest.sandbox.has_value());
    if (!wasInSandbox) {
        m_workspaceTopic = selectedTopic();
        m_workspaceKind = m_stageKind;
    }
    // A workspace's old requests have been carried out.
    m_showRequests = m_isInSandbox || latest.showRequests.empty() ? 0 : latest.showRequests.back().number;
    m_hasNewStage = true;
    m_kafkaGroups.clear();
    m_service.clear();
    m_instance.clear();
    m_prefersReplicas = true;
    m_isPartitionOpen = false;
    m_view.view.partition = 0;
    m_snapshot = std::make_shared<const Snapshot>();
    Q_EMIT folderChanged();
    setStageKind(m_isInSandbox ? StageKind::Topic : m_workspaceKind);

    if (latest.lesson) {
        const StepFocus focus = focusOf(latest.lesson->lesson->steps.at(latest.lesson->step));
        selectTopic(focus.topic);
        m_wantedGroup = focus.group;
        Q_EMIT stepOpened(focus);
    } else if (wasInSandbox && !m_isInSandbox) {
        selectTopic(m_workspaceTopic);
    }
}

/// Selects the topic and group that a console line, a script or a timeline has just acted on.
void WindowModel::followActions(const Snapshot& latest)
{
    // A Kafka client's group is selected too when it first reads, unless the class is watching other members.
    for (const ActivityEntry& it : latest.activity) {
        const bool isRead = it.isRead || (it.event && it.event->as<event::Delivery>());
        if (it.origin == Origin::Kafka && isRead && it.group && it.topic == topicName()
            && m_kafkaGroups.insert(*it.group).second && (!group() || group()->members.empty()))
            m_wantedGroup = it.group;
    }

    const auto last = std::find_if(latest.activity.rbegin(), latest.activity.rend(), [&](const ActivityEntry& it) {
        return it.origin == Origin::Window && !it.line.empty() && (it.wasTyped || m_isInSandbox || it.lookedUp);
    });
    if (last == latest.activity.rend() || !hasTopic(latest, last->topic))
        return;
    if (showsPipeline()) {
        if (last->group && last->group != m_service && std::ranges::count(latest.services, *last->group) > 0)
            showService(*last->group);
        return;
    }
    selectTopic(last->topic);
    m_wantedGroup = last->group;
    m_foundOffset = last->lookedUp;
    if (last->lookedUp && std::exchange(m_view.view.partition, last->partition) != last->partition)
        m_view.view.selectedOffset.reset();
}

/// Carries out the new `show` and `follow` commands. If a sandbox has gone back past one, it repeats those before it.
void WindowModel::followRequests(const Snapshot& latest)
{
    const std::uint64_t newest = latest.showRequests.empty() ? 0 : latest.showRequests.back().number;
    const std::uint64_t done = std::exchange(m_showRequests, newest);
    for (const auto& [show, number] : latest.showRequests) {
        if (number <= done && done <= newest)
            continue;
        if (!show.topic.empty())
            selectTopic(show.topic);
        if (show.view == StageKind::Topic) {
            closePartition();
            setFormats({show.keyFormat.value_or(formats().key), show.valueFormat.value_or(formats().value)});
        }
        setStageKind(show.view);
        if (!show.service.empty())
            showService(show.service);
    }
}

QColor WindowModel::colourOf(const std::string& group)
{
    return m_theme.colours().group(m_colours.try_emplace(group, m_colours.size()).first->second);
}

Command WindowModel::commandFor(Command::Action action, std::string group) const
{
    using namespace command;
    Command made{std::move(action), topicName(), std::move(group)};
    const auto* rewind = made.as<Rewind>();
    const bool needsPartition = made.as<Consume>() || made.as<KeepConsuming>() || made.as<Commit>() || made.as<Seek>()
                                || made.as<Configure>() || made.as<Find>() || made.as<Corrupt>()
                                || (rewind && rewind->to == Rewind::To::Offset);
    const bool acceptsPartition = rewind || made.as<Acquire>() || made.as<Produce>() || made.as<Maintain>();
    if (partitionCount() > 1 && (needsPartition || (acceptsPartition && !showsBoard())))
        made.partition = selectedPartition();
    return made;
}

void WindowModel::inClassroom(std::function<void(Classroom&)> job)
{
    engine().inClassroom([job = std::move(job)](Classroom& room) {
        job(room);
        return Result<void>{};
    });
}

std::string WindowModel::baseUrl() const
{
    constexpr int usualPort = 8000;
    return concat("http://127.0.0.1:", snapshot().http.port > 0 ? snapshot().http.port : usualPort,
                  m_isInSandbox ? "/lesson" : "");
}

} // namespace minikafka::ui

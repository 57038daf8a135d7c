// What the user has selected: a topic, a partition, a group, a member and a record. Each change is sent to the engine
// as a view, so the next snapshot shows what was selected.
#include "core/base/text/text.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

void WindowModel::setStageKind(StageKind kind)
{
    if (std::exchange(m_stageKind, kind) == kind)
        return;
    m_cameFrom.reset();
    m_isPartitionOpen = m_isPartitionOpen && showsTopic(); // On the map, the buttons act on the whole topic.
    m_view.map = kind == StageKind::Cluster ? std::optional(MapView{}) : std::nullopt;
    m_view.showsMetrics = kind == StageKind::Metrics;
    m_view.pipeline = showsPipeline() ? std::optional(PipelineView{m_service}) : std::nullopt;
    sendView();
    Q_EMIT updated();
}

void WindowModel::openFromOverview(const TopicPartition& where, std::optional<Offset> offset)
{
    const StageKind overview = m_stageKind;
    setStageKind(StageKind::Topic);
    selectTopic(where.topic);
    m_cameFrom = overview;
    m_prefersReplicas = true;
    m_wantedOffset = offset;
    if (where.partition != anyPartition)
        openPartition(where.partition);
    Q_EMIT updated();
}

void WindowModel::showService(const std::string& name, const std::string& instance)
{
    m_service = name;
    m_instance = instance;
    setStageKind(StageKind::Pipeline);
    if (m_view.pipeline)
        m_view.pipeline->service = name;
    sendView();
    Q_EMIT updated();
}

std::string WindowModel::selectedInstance() const
{
    return pipeline() && std::ranges::count(pipeline()->instances, m_instance, &InstanceCard::name) > 0 ? m_instance
                                                                                                        : "";
}

void WindowModel::setPipelineView(int firstPartition, std::int64_t span)
{
    if (!m_view.pipeline)
        return;
    m_view.pipeline = {m_service, firstPartition, span};
    sendView();
}

/// While the pipeline is on stage, the producer writes to the topic at its start.
void WindowModel::followPipeline()
{
    if (!pipeline())
        return;
    if (isSettled() && std::ranges::count(snapshot().services, m_service) == 0)
        m_service = pipeline()->settings.name;
    selectTopic(pipeline()->chain.front().from);
}

void WindowModel::selectTopic(const std::string& name)
{
    if (std::exchange(m_view.view.topic, name) == name)
        return;
    m_view.view.selectedOffset.reset();
    m_view.view.followsEnd = true;
    m_view.view.partition = 0;
    m_view.view.formats = m_formats[name];
    m_isPartitionOpen = false;
    sendView();
}

int WindowModel::selectedPartition() const
{
    return std::clamp(m_view.view.partition, 0, std::max(partitionCount() - 1, 0));
}

void WindowModel::selectPartition(int partition)
{
    if (std::exchange(m_view.view.partition, partition) == partition)
        return;
    m_view.view.selectedOffset.reset();
    m_view.view.followsEnd = true;
    sendView();
    Q_EMIT updated();
}

void WindowModel::openPartition(int partition)
{
    m_isPartitionOpen = true;
    selectPartition(partition);
    Q_EMIT updated();
}

void WindowModel::closePartition()
{
    if (std::exchange(m_isPartitionOpen, false))
        Q_EMIT updated();
}

bool WindowModel::showsReplicas() const
{
    return showsTopic() && hasReplicas() && !showsBoard() && (m_prefersReplicas || partition().isOffline);
}

void WindowModel::setPrefersReplicas(bool prefers)
{
    m_prefersReplicas = prefers;
    Q_EMIT updated();
}

void WindowModel::selectGroup(const std::string& name)
{
    promoteGroup(name);
    reviseGroups();
    Q_EMIT updated();
}

void WindowModel::selectGroupOn(const std::string& topic, const std::string& group, const std::string& member)
{
    selectTopic(topic);
    m_wantedGroup = group;
    m_wantedMember = member;
    reviseGroups();
    Q_EMIT updated();
}

void WindowModel::promoteGroup(const std::string& name)
{
    std::erase(m_recentGroups, name);
    m_recentGroups.insert(m_recentGroups.begin(), name);
    m_recentGroups.resize(std::min(m_recentGroups.size(), maxChartedGroups));
    if (std::exchange(m_view.group, name) != name)
        m_member.clear();
}

/// Makes sure that some group is selected, and puts the most recently selected groups into the charts.
void WindowModel::reviseGroups()
{
    const auto& lanes = shown().lanes;
    if (m_wantedGroup && topicName() == selectedTopic()) {
        if (findLane(*m_wantedGroup))
            promoteGroup(*m_wantedGroup);
        if (!m_wantedMember.empty())
            m_member = std::exchange(m_wantedMember, {});
        m_wantedGroup.reset();
    }
    if (!lane() && isSettled() && !m_wantedGroup) {
        const auto recent = std::ranges::find_if(m_recentGroups, [&](const std::string& it) { return findLane(it); });
        m_view.group = recent != m_recentGroups.end() ? std::optional(*recent)
                       : lanes.empty()                ? std::nullopt
                                                      : std::optional(lanes.front().group);
    }

    std::vector<std::string>& charted = m_view.chartedGroups;
    charted.clear();
    const auto chart = [&](const std::string& name) {
        if (charted.size() < maxChartedGroups && findLane(name) && !findLane(name)->isQueue
            && std::ranges::count(charted, name) == 0)
            charted.push_back(name);
    };
    std::ranges::for_each(m_recentGroups, chart);
    for (std::size_t i = 0; i < lanes.size() && charted.size() < maxChartedGroups; ++i)
        chart(lanes[i].group);
    std::sort(charted.begin(), charted.end(), NaturalOrder());
    sendView();
}

const GroupView* WindowModel::group() const
{
    return shown().group && shown().group->group == m_view.group ? &*shown().group : nullptr;
}

const MemberCard* WindowModel::member() const
{
    const MemberCard* last = nullptr;
    for (std::size_t index = 0; group() && index < group()->members.size(); ++index) {
        const MemberCard& card = group()->members[index];
        if (card.isOwn && card.name == m_member)
            return &card;
        last = card.isOwn ? &card : last;
    }
    // If the selected member is gone, no other takes its place. Otherwise a second click on Crash would hit that one.
    return m_member.empty() ? last : nullptr;
}

void WindowModel::selectMember(const std::string& name)
{
    m_member = name;
    Q_EMIT updated();
}

void WindowModel::selectRecord(std::optional<Offset> offset)
{
    m_view.view.selectedOffset = offset;
    sendView();
    Q_EMIT updated();
    if (offset)
        Q_EMIT recordChosen();
}

void WindowModel::revealRecord(Offset offset)
{
    setStageKind(StageKind::Topic);
    m_view.view.selectedOffset = offset;
    sendView();
    Q_EMIT updated();
    Q_EMIT recordWanted(offset);
}

void WindowModel::setStripView(const View& strip)
{
    m_view.view.firstOffset = strip.firstOffset;
    m_view.view.span = strip.span;
    m_view.view.followsEnd = strip.followsEnd;
    m_view.view.bandSize = strip.bandSize;
    sendView();
}

void WindowModel::setTailView(int firstPartition, int partitions, std::int64_t offsets, std::map<int, Offset> starts)
{
    m_view.view.tailStarts = std::move(starts);
    m_view.view.firstPartition = firstPartition;
    m_view.view.partitionSpan = partitions;
    m_view.view.tailSpan = offsets;
    sendView();
}

void WindowModel::setMapView(MapView strips)
{
    if (!m_view.map)
        return;
    m_view.map = std::move(strips);
    sendView();
}

void WindowModel::setFormats(ByteFormats formats)
{
    m_view.view.formats = m_formats[selectedTopic()] = formats;
    sendView();
    Q_EMIT updated();
}

void WindowModel::setShows(bool View::* part, bool shows)
{
    m_view.view.*part = shows;
    sendView();
}

} // namespace minikafka::ui

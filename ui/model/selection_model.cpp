#include "ui/model/selection_model.h"

#include "core/base/text/text.h"

namespace minikafka::ui {

void SelectionModel::selectTopic(const std::string& name)
{
    if (std::exchange(m_view.view.topic, name) == name)
        return;
    m_view.view.selectedOffset.reset();
    m_view.view.followsEnd = true;
    m_view.view.partition = 0;
    m_isPartitionOpen = false;
    sendView();
}

int SelectionModel::selectedPartition() const
{
    return std::clamp(m_view.view.partition, 0, std::max(partitionCount() - 1, 0));
}

void SelectionModel::moveToPartition(int partition)
{
    if (std::exchange(m_view.view.partition, partition) != partition)
        m_view.view.selectedOffset.reset();
}

void SelectionModel::selectPartition(int partition)
{
    if (m_view.view.partition == partition)
        return;
    moveToPartition(partition);
    m_view.view.followsEnd = true;
    sendView();
    Q_EMIT updated();
}

void SelectionModel::openPartition(int partition)
{
    m_isPartitionOpen = true;
    selectPartition(partition);
    Q_EMIT updated();
}

void SelectionModel::closePartition()
{
    if (std::exchange(m_isPartitionOpen, false))
        Q_EMIT updated();
}

bool SelectionModel::showsReplicas() const
{
    return hasReplicas() && !showsBoard() && (m_prefersReplicas || partition().isOffline);
}

void SelectionModel::setPrefersReplicas(bool prefers)
{
    m_prefersReplicas = prefers;
    Q_EMIT updated();
}

void SelectionModel::selectGroup(const std::string& name)
{
    promoteGroup(name);
    reviseGroups();
    Q_EMIT updated();
}

void SelectionModel::promoteGroup(const std::string& name)
{
    std::erase(m_recentGroups, name);
    m_recentGroups.insert(m_recentGroups.begin(), name);
    m_recentGroups.resize(std::min(m_recentGroups.size(), maxChartedGroups));
    if (std::exchange(m_view.group, name) != name)
        m_member.clear();
}

/// Makes sure that some group is selected, and puts the most recently selected groups into the charts.
void SelectionModel::reviseGroups()
{
    const auto& lanes = shown().lanes;
    if (m_wantedGroup && topicName() == selectedTopic()) {
        if (findLane(*m_wantedGroup))
            promoteGroup(*m_wantedGroup);
        m_wantedGroup.reset();
    }
    if (!lane() && isSettled())
        m_view.group = lanes.empty() ? std::nullopt : std::optional(lanes.front().group);

    std::vector<std::string>& charted = m_view.chartedGroups;
    charted.clear();
    const auto chart = [&](const std::string& name) {
        if (charted.size() < maxChartedGroups && findLane(name) && std::ranges::count(charted, name) == 0)
            charted.push_back(name);
    };
    std::ranges::for_each(m_recentGroups, chart);
    for (std::size_t i = 0; i < lanes.size() && charted.size() < maxChartedGroups; ++i)
        chart(lanes[i].group);
    std::sort(charted.begin(), charted.end(), NaturalOrder());
    sendView();
}

const GroupView* SelectionModel::group() const
{
    return shown().group && shown().group->group == m_view.group ? &*shown().group : nullptr;
}

const MemberCard* SelectionModel::member() const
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

void SelectionModel::selectMember(const std::string& name)
{
    m_member = name;
    Q_EMIT updated();
}

void SelectionModel::selectRecord(std::optional<Offset> offset)
{
    m_view.view.selectedOffset = offset;
    sendView();
    Q_EMIT updated();
    if (offset)
        Q_EMIT recordChosen();
}

void SelectionModel::revealRecord(Offset offset)
{
    m_view.view.selectedOffset = offset;
    sendView();
    Q_EMIT updated();
    Q_EMIT recordWanted(offset);
}

void SelectionModel::setStripView(const View& strip)
{
    m_view.view.firstOffset = strip.firstOffset;
    m_view.view.span = strip.span;
    m_view.view.followsEnd = strip.followsEnd;
    m_view.view.bandSize = strip.bandSize;
    sendView();
}

void SelectionModel::setTailView(int firstPartition, int partitions, std::int64_t offsets)
{
    m_view.view.firstPartition = firstPartition;
    m_view.view.partitionSpan = partitions;
    m_view.view.tailSpan = offsets;
    sendView();
}

void SelectionModel::setShows(bool View::* part, bool shows)
{
    m_view.view.*part = shows;
    sendView();
}

void SelectionModel::resetPartition()
{
    m_prefersReplicas = true;
    m_isPartitionOpen = false;
    m_view.view.partition = 0;
}

void SelectionModel::resetRecordAndMember()
{
    m_view.view.selectedOffset.reset();
    m_member.clear();
}

void SelectionModel::reviseSelection()
{
    m_isPartitionOpen = m_isPartitionOpen && (hasBoard() || topicName() != selectedTopic());
    reviseGroups();
}

} // namespace minikafka::ui

// What the user has selected within a topic: a partition, and a member of the group.
#include "ui/model/window_model.h"

namespace minikafka::ui {

bool WindowModel::hasBoard() const
{
    // The snapshot's group, which may be a moment behind: otherwise each change of group would flash the other picture.
    const auto& shown = m_snapshot->group;
    return isTopicUsable() && (partitionCount() > 1 || (shown && shown->isForMembers));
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
    m_engine.setView(m_view);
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

bool WindowModel::showsCopies() const
{
    return hasCopies() && !showsBoard() && (m_prefersCopies || partition().isOffline);
}

void WindowModel::setPrefersCopies(bool prefers)
{
    m_prefersCopies = prefers;
    Q_EMIT updated();
}

void WindowModel::setTailView(int firstPartition, int partitions, std::int64_t offsets)
{
    m_view.view.firstPartition = firstPartition;
    m_view.view.partitionSpan = partitions;
    m_view.view.tailSpan = offsets;
    m_engine.setView(m_view);
}

const GroupView* WindowModel::group() const
{
    return m_snapshot->group && m_snapshot->group->group == m_group ? &*m_snapshot->group : nullptr;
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
    return m_member.empty() ? last : nullptr; // Or a second click on Crash would hit a bystander.
}

void WindowModel::selectMember(const std::string& name)
{
    m_member = name;
    Q_EMIT updated();
}

Command WindowModel::commandFor(Command::Action action, std::string group) const
{
    using namespace command;
    Command made{std::move(action), topicName(), std::move(group)};
    const auto* rewind = made.as<Rewind>();
    const bool needsOne = made.as<Consume>() || made.as<KeepConsuming>() || made.as<Commit>() || made.as<Seek>()
                          || made.as<Configure>() || made.as<Find>() || made.as<Corrupt>()
                          || (rewind && rewind->to == Rewind::To::Offset);
    const bool takesOne = rewind || made.as<Produce>() || made.as<Maintain>();
    if (partitionCount() > 1 && (needsOne || (takesOne && !showsBoard())))
        made.partition = selectedPartition();
    return made;
}

} // namespace minikafka::ui

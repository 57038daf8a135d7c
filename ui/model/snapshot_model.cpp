#include "ui/model/snapshot_model.h"

#include "ui/kit/text.h"

namespace minikafka::ui {

const ViewSnapshot& SnapshotModel::shown() const
{
    static const ViewSnapshot nothing;
    return m_snapshot->views.empty() ? nothing : m_snapshot->views.front();
}

bool SnapshotModel::hasBoard() const
{
    // This asks about the snapshot's group, not the selected one. Otherwise each change of group would show the wrong
    // picture for a moment.
    return isTopicUsable() && (partitionCount() > 1 || (shown().group && shown().group->isForMembers));
}

const Lane* SnapshotModel::findLane(const std::string& group) const
{
    const auto& lanes = shown().lanes;
    const auto found = std::partition_point(lanes.begin(), lanes.end(),
                                            [&](const Lane& it) { return NaturalOrder()(it.group, group); });
    return found != lanes.end() && found->group == group ? &*found : nullptr;
}

const LessonStep* SnapshotModel::lessonStep() const
{
    const auto& lesson = m_snapshot->lesson;
    return lesson ? &lesson->lesson->steps.at(lesson->step) : nullptr;
}

bool SnapshotModel::hides(std::string_view number) const
{
    const LessonStep* step = lessonStep();
    return step && m_snapshot->lesson->phase == LessonState::Phase::Predict
           && std::find(step->hidden.begin(), step->hidden.end(), number) != step->hidden.end();
}

QString SnapshotModel::whyNoPicture() const
{
    if (topic())
        return toQt(topic()->info.offlineReason.value_or(topic()->offlineReason));
    if (m_snapshot->sandbox)
        return "This sandbox has no topics.\nChoose File > New topic, or type: create orders";
    if (const auto& connection = m_snapshot->remote) {
        const char* doing = connection->problem.empty() ? "Connecting to " : "Still trying to connect to ";
        return connection->lastHeard ? "This cluster has no topics."
                                     : doing + oneLine(shortened(connection->servers, 80)) + "…";
    }
    if (!m_snapshot->folder.path.empty())
        return "This data folder has no topics.\nChoose File > New topic, or type: create orders";
    return m_snapshot->folder.problem.empty() ? "Opening the data folder…" : "No data folder is open.";
}

} // namespace minikafka::ui

// What the mouse and the keyboard do in the topic view, apart from dragging flags.
//
// The mouse drags the strip or the overview to scroll, and the wheel scrolls or zooms. Up and Down go from the strip
// through every flag. Left, Right, Page Up, Page Down, Home and End move the selected record, or the chosen flag.
#include "ui/stage/topic/stage_view.h"

namespace minikafka::ui {

void StageView::press(QPointF at, const StripHit& hit, bool /*isDoubleClick*/)
{
    const Scene shown = scene();
    m_firstAtPress = shown.strip.viewport.first;
    m_chosenKind = hit.flag ? std::optional(hit.flag->id.kind) : std::nullopt;
    m_pressedArea = hit.strip && !hit.flag ? Area::Cells : Area::Other;
    if (!hit.strip && shown.layout.overview.adjusted(0, -4, 0, 4).contains(at) && shown.footnote.text.isEmpty()) {
        m_pressedArea = Area::Overview;
        drag(at, at);
    }
    if (const MemberCard* worker = shown.workerAt(at))
        return m_model.selectGroupOn(m_model.topicName(), std::string(shown.queue->group),
                                     worker->isOwn ? worker->name : "");
    if (const LaneScene* lane = shown.laneAt(at)) {
        m_pressedArea = !hit.flag && lane->states.contains(at) ? Area::Cells : m_pressedArea;
        m_model.selectGroup(lane->lane.group);
    }
}

void StageView::click(QPointF at, const std::optional<Flag>& flag)
{
    const Viewport viewport = m_camera.viewport(now());
    const Offset end = m_model.partition().highWatermark;
    if (flag) { // If the flag's offset is out of view, go there.
        const Offset offset = std::clamp<Offset>(flag->offset.value_or(0), 0, end);
        reveal({offset, offset});
    } else if (m_pressedArea == Area::Cells && at.x() > viewport.plotRight) { // On "more", or on the next slot.
        followEnd(true);
    } else if (m_pressedArea == Area::Cells) {
        const Offset offset = viewport.cellAt(at.x());
        m_model.selectRecord(offset < end ? std::optional(offset) : std::nullopt);
    }
}

void StageView::drag(QPointF from, QPointF to)
{
    const Viewport viewport = m_camera.destination();
    if (m_pressedArea == Area::Cells) {
        scrollTo(m_firstAtPress - ((to.x() - from.x()) / viewport.cellWidth));
    } else if (m_pressedArea == Area::Overview) {
        const PartitionInfo log = m_model.partition();
        const double share = (to.x() - m_layout.overview.left()) / m_layout.overview.width();
        const auto length = static_cast<double>(log.highWatermark - log.logStartOffset);
        scrollTo(static_cast<double>(log.logStartOffset) + (share * length) - (viewport.span() / 2));
    }
}

void StageView::scrollBy(double pixels)
{
    scrollTo(m_camera.destination().first + (pixels / m_camera.destination().cellWidth));
}

void StageView::turnWheel(const QWheelEvent& wheel)
{
    constexpr int notch = 120;
    const QPoint turn = wheel.angleDelta();
    const bool isSideways = std::abs(turn.x()) > std::abs(turn.y());
    if (wheel.modifiers().testFlag(Qt::ControlModifier)) {
        const double factor = std::pow(1.3, static_cast<double>(turn.y()) / notch);
        steer([&](Camera& camera) { camera.zoomBy(factor, wheel.position().x()); });
    } else if (!isSideways && !wheel.modifiers().testFlag(Qt::ShiftModifier) && m_scrollBar->maximum() > 0
               && m_layout.lanes.contains(wheel.position())) {
        m_scrollBar->setValue(m_scrollBar->value() + rowsTurned(wheel, notch));
    } else {
        scrollBy(-(isSideways ? turn.x() : turn.y()) * m_layout.unit);
    }
}

bool StageView::pressKey(int key)
{
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        chooseNextFlag(key == Qt::Key_Up ? -1 : 1);
        return true;
    }
    if (key == Qt::Key_Escape) {
        m_model.selectRecord(std::nullopt);
        return true;
    }

    const PartitionInfo partition = m_model.partition();
    if (const auto flag = chosenFlag()) {
        const Lane lane = withMovedFlag(*m_model.lane());
        const auto from = flag->kind == FlagKind::Committed ? lane.committed : lane.consumer.position;
        const auto to = destination(key, from.value_or(partition.logStartOffset), partition.highWatermark);
        if (to && to != from) {
            setActiveFlag(flag);
            holdFlag(*flag, *to);
            releaseFlag(true);
        }
        return to.has_value();
    }

    // With nothing selected, the first key selects the record at the edge of the view.
    const Viewport view = m_camera.destination();
    const Offset edge
        = key == Qt::Key_Right ? floorToOffset(view.first) - 1 : floorToOffset(view.first + view.span() + 0.5);
    const Offset from = m_model.selectedOffset().value_or(std::min(edge, partition.highWatermark));
    const bool isEmpty = partition.highWatermark <= partition.logStartOffset;
    const auto to = isEmpty ? std::nullopt : destination(key, from, partition.highWatermark - 1);
    if (to) {
        reveal({*to, *to + 1});
        m_model.selectRecord(to);
    }
    return to.has_value();
}

void StageView::chooseNextFlag(int direction)
{
    std::vector<FlagId> flags;
    for (const std::size_t index : m_filtered) {
        const Lane& lane = m_model.shown().lanes.at(index);
        flags.push_back({where(), lane.group, FlagKind::Committed});
        if (lane.consumer.position)
            flags.push_back({where(), lane.group, FlagKind::Position});
    }
    // Place -1 is the strip.
    const auto current = std::find(flags.begin(), flags.end(), chosenFlag());
    const auto place
        = std::min((current == flags.end() ? -1 : current - flags.begin()) + direction, std::ssize(flags) - 1);
    m_chosenKind.reset();
    if (place >= 0) {
        const FlagId& next = flags[static_cast<std::size_t>(place)];
        m_chosenKind = next.kind;
        m_model.selectGroup(next.group);
    }
    setActiveFlag(chosenFlag());
}

std::optional<FlagId> StageView::chosenFlag() const
{
    const Lane* lane = m_model.lane();
    if (!m_chosenKind || !lane)
        return std::nullopt;
    return FlagId{where(), lane->group, lane->consumer.position ? *m_chosenKind : FlagKind::Committed};
}

/// Where `key` leads from `from`, if it is one of the keys that move.
std::optional<Offset> StageView::destination(int key, Offset from, Offset last) const
{
    const Offset first = m_model.partition().logStartOffset;
    const Offset page = std::max<Offset>(floorToOffset(std::min(m_camera.destination().span() + 0.5, 1e18)), 1);
    from = std::clamp(from, first - 1, last + 1);
    switch (key) {
    case Qt::Key_Left: return std::clamp(from - 1, first, last);
    case Qt::Key_Right: return std::clamp(from + 1, first, last);
    case Qt::Key_PageUp: return std::clamp(from - page, first, last);
    case Qt::Key_PageDown: return std::clamp(from + page, first, last);
    case Qt::Key_Home: return first;
    case Qt::Key_End: return last;
    default: return std::nullopt;
    }
}

} // namespace minikafka::ui

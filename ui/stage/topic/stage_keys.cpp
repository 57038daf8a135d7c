#include "ui/stage/topic/stage_keys.h"

#include <QKeyEvent>

namespace minikafka::ui {

StageKeys::StageKeys(StageView& stage, WindowModel& model) : QObject(&stage), m_stage(stage), m_model(model)
{
    stage.installEventFilter(this);
}

bool StageKeys::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::FocusOut)
        m_stage.setActiveFlag(std::nullopt);
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    return key && event->type() == QEvent::KeyPress && m_model.isTopicUsable() && pressKey(key->key());
}

std::optional<FlagId> StageKeys::chosenFlag() const
{
    const Lane* lane = m_model.lane();
    if (!m_kind || !lane)
        return std::nullopt;
    return FlagId{lane->group, lane->consumer.position ? *m_kind : FlagKind::Committed};
}

bool StageKeys::pressKey(int key)
{
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        step(key == Qt::Key_Up ? -1 : 1);
        m_stage.setActiveFlag(chosenFlag());
        return true;
    }
    if (key == Qt::Key_Escape) {
        m_model.selectRecord(std::nullopt);
        return true;
    }

    const PartitionInfo partition = m_model.partition();
    if (const auto flag = chosenFlag()) {
        const auto from = m_stage.offsetOf(*flag);
        const auto to = destination(key, from.value_or(partition.logStartOffset), partition.highWatermark);
        if (to && to != from) {
            m_stage.setActiveFlag(flag);
            m_stage.holdFlag(*flag, *to);
            m_stage.releaseFlag(true);
        }
        return to.has_value();
    }

    // With nothing selected, the first key steps in from the nearer edge of the view.
    const Viewport view = m_stage.camera().destination();
    const Offset edge
        = key == Qt::Key_Right ? floorToOffset(view.first) - 1 : floorToOffset(view.first + view.span() + 0.5);
    const Offset from = m_model.selectedOffset().value_or(std::min(edge, partition.highWatermark));
    const auto to = partition.highWatermark > partition.logStartOffset
                        ? destination(key, from, partition.highWatermark - 1)
                        : std::nullopt;
    if (to) {
        m_stage.steer([&](Camera& camera, Milliseconds now) { camera.reveal({*to, *to + 1}, now); });
        m_model.selectRecord(to);
    }
    return to.has_value();
}

void StageKeys::step(int direction)
{
    std::vector<FlagId> flags;
    for (const std::size_t index : m_stage.filteredLanes()) {
        const Lane& lane = m_model.snapshot().lanes.at(index);
        flags.push_back({lane.group, FlagKind::Committed});
        if (lane.consumer.position)
            flags.push_back({lane.group, FlagKind::Position});
    }
    // Place -1 is the strip.
    const auto current = std::find(flags.begin(), flags.end(), chosenFlag());
    const auto place
        = std::min((current == flags.end() ? -1 : current - flags.begin()) + direction, std::ssize(flags) - 1);
    m_kind.reset();
    if (place >= 0) {
        const FlagId& next = flags[static_cast<std::size_t>(place)];
        m_kind = next.kind;
        m_model.selectGroup(next.group);
    }
}

std::optional<Offset> StageKeys::destination(int key, Offset from, Offset last) const
{
    const Offset first = m_model.partition().logStartOffset;
    const Offset page = std::max<Offset>(floorToOffset(std::min(m_stage.camera().destination().span() + 0.5, 1e18)), 1);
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

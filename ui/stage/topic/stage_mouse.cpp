#include "ui/stage/topic/stage_mouse.h"

#include "ui/kit/text.h"
#include "ui/stage/replicas/copy_words.h"
#include "ui/stage/topic/cell_text.h"

#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace minikafka::ui {
namespace {

struct FlagHit {
    FlagId id;
    double poleX;
};

std::optional<FlagHit> flagAt(const Scene& scene, QPointF at)
{
    const auto isOn = [&](const Flag& flag) { return flag.banner.adjusted(-4, -2, 4, 2).contains(at); };
    for (const LaneScene& lane : scene.lanes) {
        if (lane.position && isOn(*lane.position))
            return FlagHit{{lane.lane.group, FlagKind::Position}, lane.position->poleX};
        if (isOn(lane.committed))
            return FlagHit{{lane.lane.group, FlagKind::Committed}, lane.committed.poleX};
    }
    return std::nullopt;
}

/// A line for each group whose ledger knows the record.
QString fatesOf(const Scene& scene, Offset offset)
{
    QString lines;
    for (const LaneScene& lane : scene.lanes) {
        for (const LedgerRun& run : lane.lane.runs) {
            if (run.offsets.contains(offset))
                lines += "\n" + groupName(lane.lane.group) + ": " + toQt(fateLabel(run));
        }
    }
    return lines;
}

const LaneScene* laneAt(const Scene& scene, QPointF at)
{
    const auto found = std::find_if(scene.lanes.begin(), scene.lanes.end(),
                                    [&](const LaneScene& lane) { return lane.rect.contains(at); });
    return found == scene.lanes.end() ? nullptr : &*found;
}

QString describeCell(const Scene& scene, Offset offset)
{
    const StripSnapshot& strip = scene.topic->strip;
    if (offset >= scene.partition.highWatermark && scene.partition.logEndOffset > scene.partition.highWatermark)
        return "The leader has more, but consumers may read it only when every copy in sync has it too.";
    if (offset >= scene.partition.highWatermark)
        return QString("The next record will get offset %1.").arg(scene.partition.highWatermark)
               + (scene.topic->waitingFetches > 0 ? "\nA fetch waits for it. The append itself will wake that fetch."
                                                  : "");
    if (offset < scene.partition.logStartOffset)
        return whyNoRecord(*scene.topic, offset);
    if (strip.bandSize > 1) {
        const Offset first = offset / strip.bandSize * strip.bandSize;
        return QString("Offsets %1 to %2, in the colours of their first few keys.")
            .arg(number(first), number(std::min(first + strip.bandSize, scene.partition.highWatermark) - 1));
    }
    for (const RecordPreview& record : strip.records) {
        if (record.offset == offset)
            return QString("offset %1\nkey %2\nvalue %3")
                .arg(QString::number(offset), record.key ? oneLine(*record.key) : "null",
                     record.valueKind == ValueKind::Json ? oneLine(record.value) : cellValue(record));
    }
    return strip.covered.contains(offset) ? whyNoRecord(*scene.topic, offset) : "";
}

} // namespace

StageMouse::StageMouse(StageView& stage, WindowModel& model) : QObject(&stage), m_stage(stage), m_model(model)
{
    stage.installEventFilter(this);
    m_edgeTimer.setInterval(16);
    connect(&m_edgeTimer, &QTimer::timeout, this, &StageMouse::scrollAtEdge);
    connect(&model, &WindowModel::topicChanged, this, [this] {
        m_gesture = Gesture::None;
        m_edgeTimer.stop();
    });
}

bool StageMouse::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (!m_model.isTopicUsable())
        return false;
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        if (event->type() == QEvent::MouseMove)
            move(mouse->position());
        else if (mouse->button() != Qt::LeftButton)
            cancel();
        else if (event->type() == QEvent::MouseButtonRelease)
            release(mouse->position());
        else
            press(mouse->position());
        return true;
    }
    if (const auto* wheel = dynamic_cast<QWheelEvent*>(event)) {
        turnWheel(*wheel);
        return true;
    }
    if (const auto* help = dynamic_cast<QHelpEvent*>(event)) {
        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), &m_stage);
        return true;
    }
    if (const auto* key = dynamic_cast<QKeyEvent*>(event); key && m_gesture != Gesture::None) {
        if (key->key() == Qt::Key_Escape && event->type() == QEvent::KeyPress)
            cancel();
        event->accept(); // Which keeps a shortcut, such as the presenter's Esc, from taking the key.
        return true;
    }
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide)
        cancel();
    else if (event->type() == QEvent::Leave && !m_stage.hasFocus())
        m_stage.setActiveFlag(std::nullopt);
    return false;
}

void StageMouse::press(QPointF at)
{
    m_stage.setFocus(Qt::MouseFocusReason);
    const Scene scene = m_stage.scene();
    m_pressedAt = m_pointer = at;
    m_hasMoved = false;
    m_firstAtPress = scene.viewport.first;

    const auto flag = flagAt(scene, at);
    m_stage.setActiveFlag(flag ? std::optional(flag->id) : std::nullopt);
    Q_EMIT pressed(flag ? std::optional(flag->id.kind) : std::nullopt);
    if (flag) {
        m_gesture = Gesture::Flag;
        m_flag = flag->id;
        m_flagOffsetAtPress = m_stage.offsetOf(m_flag);
        m_gripX = at.x() - flag->poleX;
        m_stage.setCursor(Qt::ClosedHandCursor);
    } else if (scene.layout.strip.contains(at)) {
        m_gesture = Gesture::Strip;
    } else if (scene.layout.overview.adjusted(0, -4, 0, 4).contains(at) && scene.footnote.isEmpty()) {
        m_gesture = Gesture::Overview;
        m_hasMoved = true;
        move(at);
    }
    if (const LaneScene* lane = laneAt(scene, at))
        m_model.selectGroup(lane->lane.group);
}

void StageMouse::move(QPointF at)
{
    constexpr double slip = 4;
    m_pointer = at;
    const Scene scene = m_stage.scene();
    if (m_gesture == Gesture::None) {
        const auto flag = flagAt(scene, at);
        m_stage.setCursor(flag ? Qt::OpenHandCursor : Qt::ArrowCursor);
        m_stage.setActiveFlag(flag ? std::optional(flag->id) : std::nullopt);
        return;
    }
    m_hasMoved = m_hasMoved || std::abs(at.x() - m_pressedAt.x()) >= slip;
    if (!m_hasMoved)
        return;

    if (m_gesture == Gesture::Flag) {
        dragFlag();
        if (!m_edgeTimer.isActive())
            m_edgeTimer.start();
        return;
    }
    const double first = m_gesture == Gesture::Strip
                             ? m_firstAtPress - ((at.x() - m_pressedAt.x()) / scene.viewport.cellWidth)
                             : scene.overviewOffsetAt(at.x()) - (scene.viewport.span() / 2);
    m_stage.steer([&](Camera& camera, Milliseconds) { camera.scrollTo(first); });
}

void StageMouse::dragFlag()
{
    const Viewport viewport = m_stage.camera().destination();
    const PartitionInfo partition = m_model.partition();
    const double x = std::clamp(m_pointer.x() - m_gripX, viewport.plotLeft, viewport.plotRight);
    m_stage.holdFlag(m_flag, viewport.nearestBoundary(x, partition.logStartOffset, partition.highWatermark));
}

/// The further past the edge that a flag is pulled, the faster the log scrolls under it.
void StageMouse::scrollAtEdge()
{
    const Viewport viewport = m_stage.camera().destination();
    const double x = m_pointer.x() - m_gripX;
    const double beyond = x - std::clamp(x, viewport.plotLeft, viewport.plotRight);
    if (beyond == 0)
        return;
    const double pixels = std::copysign(2 + (std::abs(beyond) / 8) + (beyond * beyond / 900), beyond);
    m_stage.steer(
        [&](Camera& camera, Milliseconds) { camera.scrollTo(viewport.first + (pixels / viewport.cellWidth)); });
    dragFlag();
}

void StageMouse::release(QPointF at)
{
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    m_edgeTimer.stop();
    if (gesture == Gesture::Flag && m_hasMoved) {
        m_stage.releaseFlag(m_stage.offsetOf(m_flag) != m_flagOffsetAtPress);
    } else if (gesture == Gesture::Flag) { // A click on a flag that is pinned to the edge goes to it.
        const Offset offset = std::clamp<Offset>(m_flagOffsetAtPress.value_or(0), 0, m_model.partition().highWatermark);
        m_stage.steer([&](Camera& camera, Milliseconds now) { camera.reveal({offset, offset}, now); });
    } else if (gesture == Gesture::Strip && !m_hasMoved) {
        const Viewport viewport = m_stage.scene().viewport;
        const Offset offset = floorToOffset(viewport.offsetAt(at.x()));
        if (at.x() > viewport.plotRight) // On "more", or the next slot.
            m_stage.steer([](Camera& camera, Milliseconds now) { camera.setFollowsEnd(true, now); });
        else
            m_model.selectRecord(offset < m_model.partition().highWatermark ? std::optional(offset) : std::nullopt);
    }
    m_stage.setCursor(flagAt(m_stage.scene(), at) ? Qt::OpenHandCursor : Qt::ArrowCursor);
}

void StageMouse::cancel()
{
    m_edgeTimer.stop();
    m_stage.unsetCursor();
    if (std::exchange(m_gesture, Gesture::None) == Gesture::Flag && m_hasMoved)
        m_stage.releaseFlag(false);
}

void StageMouse::turnWheel(const QWheelEvent& wheel)
{
    constexpr int notch = 120;
    const QPoint turn = wheel.angleDelta();
    const Scene scene = m_stage.scene();
    QScrollBar* lanes = m_stage.laneScrollBar();
    const bool isSideways = std::abs(turn.x()) > std::abs(turn.y()) || wheel.modifiers().testFlag(Qt::ShiftModifier);

    if (wheel.modifiers().testFlag(Qt::ControlModifier)) {
        const double factor = std::pow(1.3, static_cast<double>(turn.y()) / notch);
        m_stage.steer([&](Camera& camera, Milliseconds) { camera.zoomBy(factor, wheel.position().x()); });
    } else if (!isSideways && lanes->maximum() > 0 && scene.layout.lanes.contains(wheel.position())) {
        m_wheelRest += turn.y();
        lanes->setValue(lanes->value() - (m_wheelRest / notch));
        m_wheelRest %= notch;
    } else {
        const double pixels = (std::abs(turn.x()) > std::abs(turn.y()) ? turn.x() : turn.y()) * scene.layout.unit;
        m_stage.steer([&](Camera& camera, Milliseconds) {
            camera.scrollTo(camera.destination().first - (pixels / scene.viewport.cellWidth));
        });
    }
}

QString StageMouse::toolTipAt(QPointF at) const
{
    const Scene scene = m_stage.scene();
    if (const auto flag = flagAt(scene, at)) {
        if (flag->id.kind == FlagKind::Position)
            return "The position: the next offset that this consumer will read. Only the consumer knows it, and a "
                   "crash forgets it. Drag it to seek.";
        if (!m_stage.offsetOf(flag->id))
            return "This group has never committed, so auto.offset.reset says where it starts. Drag this to give it a "
                   "commit.";
        return "The committed offset: where this group resumes after a crash. The broker stores it. Drag it to reset "
               "the group.";
    }
    for (const CopyScene& row : scene.copies) {
        if (at.y() < row.rect.top() || at.y() > row.rect.bottom())
            continue;
        if (at.x() < scene.layout.plotLeft || at.x() > scene.layout.plotRight)
            return describeCopy(row.copy->info, scene.partition);
        const Offset offset = floorToOffset(scene.viewport.offsetAt(at.x()));
        return describeCopiedRecord(*row.copy, scene.partition, offset) + fatesOf(scene, offset);
    }
    if (!scene.copies.empty() && at.y() < scene.layout.lanes.top())
        return {};
    if (!scene.footnote.isEmpty() && at.y() >= scene.layout.overview.top())
        return scene.topic->offlineReason.empty() ? scene.footnote : oneLine(scene.topic->offlineReason);
    if (const LaneScene* lane = laneAt(scene, at))
        return groupName(lane->lane.group) + "\n"
               + (behaviourText(lane->lane.consumer.settings) + "\n" + toQt(ledgerSentence(lane->lane.ledger)))
                     .trimmed()
               + (lane->lane.committed ? "\nLag is the high watermark minus the committed offset."
                                       : "\nLag is measured from the commit, and this group has none yet.");
    if (scene.layout.strip.contains(at) && scene.isEndBeyond() && at.x() > scene.layout.plotRight)
        return "Click to go to the end of the log.";
    if (const Offset offset = floorToOffset(scene.viewport.offsetAt(at.x())); scene.layout.strip.contains(at))
        return describeCell(scene, offset) + fatesOf(scene, offset);
    if (scene.layout.segments.contains(at))
        return describeSegmentAt(*scene.topic, floorToOffset(scene.viewport.offsetAt(at.x())));
    if (scene.layout.batches.contains(at))
        return describeBatchAt(*scene.topic, floorToOffset(scene.viewport.offsetAt(at.x())));
    if (scene.layout.overview.contains(at))
        return "The whole log. The box is the part on stage; click or drag to move it.";
    return {};
}

} // namespace minikafka::ui

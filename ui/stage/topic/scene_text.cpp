// The tooltips of the topic view, and the other words that describe it.
#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/strip/cell_text.h"
#include "ui/stage/strip/queue_marks.h"
#include "ui/stage/strip/transaction_marks.h"
#include "ui/stage/topic/scene.h"
#include <ranges>

namespace minikafka::ui {
namespace {

/// A line for each group whose ledger knows the record.
QString fatesOf(const Scene& scene, Offset offset)
{
    QString lines;
    for (const LaneScene& lane : scene.lanes) {
        if (lane.lane.queue && offset < scene.strip.log.highWatermark)
            lines += "\n" + groupName(lane.lane.group) + ": " + describeQueueCell(*lane.lane.queue, offset);
        for (const LedgerRun& run : lane.lane.runs) {
            if (run.offsets.contains(offset))
                lines += "\n" + groupName(lane.lane.group) + ": " + toQt(fateLabel(run));
        }
    }
    return lines;
}

QString describeFlag(const Flag& flag)
{
    if (flag.id.kind == FlagKind::Position)
        return "The position: the next offset that this consumer will read. Only the consumer knows it, and a "
               "crash forgets it. Drag it to seek.";
    if (!flag.offset)
        return "This group has never committed, so auto.offset.reset says where it starts. Drag this to give it a "
               "commit.";
    return "The committed offset: where this group resumes after a crash. The broker stores it. Drag it to reset "
           "the group.";
}

QString describeLane(const Lane& lane)
{
    return groupName(lane.group) + "\n"
           + (behaviourText(lane.consumer.settings) + "\n" + toQt(ledgerSentence(lane.ledger))).trimmed()
           + (lane.committed ? "\nLag is the high watermark minus the committed offset."
                             : "\nLag is measured from the commit, and this group has none yet.")
           + (lane.markersInLag > 0 ? toQt(concat(" It counts offsets, so it includes ",
                                                  counted(lane.markersInLag, "transaction marker"), "."))
                                    : "");
}

QString describeQueueLane(const Scene& scene, const LaneScene& lane, QPointF at)
{
    const Offset offset = scene.strip.viewport.cellAt(at.x());
    if (lane.lane.queue && lane.states.contains(at) && scene.strip.offsets().contains(offset))
        return QString("offset %1").arg(offset) + fatesOf(scene, offset);
    return groupName(lane.lane.group) + "\n" + toQt(ledgerSentence(lane.lane.ledger))
           + "\nA share group's lag is the number of offsets that it has not finished.";
}

QString describeCell(const Scene& scene, Offset offset)
{
    const PartitionInfo& log = scene.strip.log;
    const StripSnapshot& contents = *scene.strip.contents;
    if (offset >= log.highWatermark)
        return describeLogEnd(log, "The next record", scene.topic->waitingFetches > 0);
    if (offset < log.logStartOffset)
        return whyNoRecord(*scene.topic, offset);
    if (contents.bandSize > 1) {
        const Offset first = offset / contents.bandSize * contents.bandSize;
        return QString("Offsets %1 to %2, in the colours of their first few keys.")
            .arg(number(first), number(std::min(first + contents.bandSize, log.highWatermark) - 1));
    }
    if (const RecordPreview* record = scene.strip.recordAt(offset))
        return (QString("offset %1").arg(offset) + describeRecord(record) + "\n"
                + describeTransactional(contents, offset))
            .trimmed();
    return contents.covered.contains(offset) ? whyNoRecord(*scene.topic, offset) : "";
}

QString describeSegmentAt(const TopicSnapshot& topic, Offset offset)
{
    for (const SegmentInfo& segment : topic.strip.segments) {
        if (segment.offsets.contains(offset) || (segment.isActive && offset == segment.offsets.end))
            return toQt(concat(segmentFileName(segment.offsets.first), "\n", counted(segment.recordCount, "record"),
                               " in ", counted(segment.sizeBytes, "byte"),
                               segment.isActive ? ". It is the active segment: appends go here." : ". It is closed."));
    }
    return {};
}

QString describeBatchAt(const TopicSnapshot& topic, Offset offset)
{
    for (const BatchInfo& batch : topic.strip.batches) {
        if (batch.offsets.contains(offset))
            return toQt(concat(
                "Batch ", offsetsLabel(batch.offsets), ", at byte ", withCommas(batch.position), " of its segment\n",
                batch.damage.empty() ? concat(counted(batch.recordCount, "record"), " in ",
                                              counted(batch.sizeBytes, "byte"), ", compression ", nameOf(batch.codec))
                                     : "It is damaged: " + batch.damage));
    }
    return {};
}

} // namespace

QString describePoint(const Scene& scene, QPointF at)
{
    const StageLayout& layout = scene.layout;
    const LaneScene* lane = scene.laneAt(at);
    const bool isQueue = lane && lane->lane.isQueue;
    if (const auto flag = hitTest(scene.strips(), at).flag)
        return isQueue ? "The start offset: every record before it is finished. Drag it to reset the group."
                       : describeFlag(*flag);
    if (const MemberCard* worker = scene.workerAt(at))
        return oneLine(worker->name) + "\n" + oneLine(worker->ownsText) + "\n" + oneLine(worker->doingText);
    if (layout.order.contains(at))
        return "The offsets in the order in which they were processed. One in the group's colour came after a later "
               "one. One in the warning colour was processed again.";
    const Offset offset = scene.strip.viewport.cellAt(at.x());
    for (const ReplicaRow& row : scene.replicas) {
        if (at.y() < row.strip.rect.top() || at.y() > row.strip.rect.bottom())
            continue;
        if (at.x() < layout.plotLeft || at.x() > layout.plotRight)
            return describeReplica(*row.strip.replica, scene.strip.log);
        return describeReplicaCell(row.strip, offset) + fatesOf(scene, offset);
    }
    if (!scene.replicas.empty() && at.y() < layout.lanes.top())
        return {};
    if (!scene.footnote.text.isEmpty() && at.y() >= layout.overview.top())
        return scene.topic->offlineReason.empty() ? scene.footnote.text : oneLine(scene.topic->offlineReason);
    if (lane)
        return isQueue ? describeQueueLane(scene, *lane, at) : describeLane(lane->lane);
    if (layout.strip.contains(at) && scene.strip.isEndBeyond() && at.x() > layout.plotRight)
        return "Click to go to the end of the log.";
    if (layout.strip.contains(at))
        return describeCell(scene, offset) + fatesOf(scene, offset);
    if (layout.batches.contains(at) && scene.strip.contents->transactionalAt(offset))
        return describeTransactional(*scene.strip.contents, offset);
    if (layout.segments.contains(at))
        return describeSegmentAt(*scene.topic, offset);
    if (layout.batches.contains(at))
        return describeBatchAt(*scene.topic, offset);
    if (layout.overview.contains(at))
        return "The whole log. The box is the part on stage; click or drag to move it.";
    return {};
}

QString describeView(const PartitionInfo& log, const Lane* lane, std::span<const ReplicaSnapshot> replicas)
{
    QString text = QString("High watermark %1.").arg(log.highWatermark);
    if (log.firstUnstableOffset)
        text += QString(" Last stable offset %1.").arg(log.lastStableOffset());
    if (lane && lane->queue) {
        constexpr std::size_t mostRuns = 20;
        text += QString(" %1: start offset %2.").arg(groupName(lane->group), QString::number(lane->queue->startOffset));
        for (const InFlightInfo& run : std::views::take(lane->queue->inFlight, mostRuns))
            text += QString(" %1: %2.")
                        .arg(toQt(offsetsLabel(run.offsets)), describeQueueCell(*lane->queue, run.offsets.first));
        text += " " + toQt(ledgerSentence(lane->ledger));
    } else if (lane) {
        const auto offset = [](std::optional<Offset> value) { return value ? QString::number(*value) : "none"; };
        text += QString(" %1: committed %2, position %3.")
                    .arg(groupName(lane->group), offset(lane->committed), offset(lane->consumer.position));
        text += " " + toQt(ledgerSentence(lane->ledger));
    }
    for (const ReplicaSnapshot& replica : replicas)
        text += " " + describeReplica(replica.info, log).section('\n', 0, 0);
    return text + " Up and down choose a flag; left and right move it.";
}

QString behaviourText(const ConsumerSettings& settings)
{
    return toQt(joined(describeChanges({}, settings), " · ", std::mem_fn(&event::Configured::change)));
}

} // namespace minikafka::ui

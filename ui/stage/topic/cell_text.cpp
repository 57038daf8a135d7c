#include "ui/stage/topic/cell_text.h"

#include "core/base/text/text.h"
#include "core/teaching/narration/storage_narration.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

const Removal* removalOf(const TopicSnapshot& topic, Offset offset)
{
    if (!topic.lastCompaction)
        return nullptr;
    const auto& removals = topic.lastCompaction->removals;
    const auto found
        = std::find_if(removals.begin(), removals.end(), [&](const Removal& it) { return it.offset == offset; });
    return found == removals.end() ? nullptr : &*found;
}

bool isDamaged(const TopicSnapshot& topic, Offset offset)
{
    const auto& damaged = topic.strip.damaged;
    return std::any_of(damaged.begin(), damaged.end(), [&](OffsetRange it) { return it.contains(offset); });
}

QString whyNoRecord(const TopicSnapshot& topic, Offset offset)
{
    if (topic.info.isRemote() && offset < topic.log().logStartOffset)
        return QString("This offset has expired or been deleted. The log now starts at %1.")
            .arg(topic.log().logStartOffset);
    if (topic.info.isRemote() && !topic.strip.covered.contains(offset))
        return "It has not been fetched yet.";
    if (topic.info.isRemote() && isDamaged(topic, offset))
        return "Its batch is damaged: the checksum does not match.";
    if (topic.info.isRemote())
        return topic.info.isCompacted()
                   ? "No record has this offset. Compaction has removed it, or it marks the end of a transaction."
                   : "No record has this offset. It marks the end of a transaction, unless the topic was once "
                     "compacted.";
    if (!topic.info.isSegmented())
        return "No record has this offset: its line was damaged or removed.";
    if (const Offset start = topic.log().logStartOffset; offset < start)
        return QString("This offset has expired with its segment. The log now starts at %1.").arg(start);
    if (isDamaged(topic, offset))
        return "Its batch is damaged, so it is not served.";
    if (const Removal* removal = removalOf(topic, offset))
        return oneLine(describeRemoval(*removal));
    return "No record has this offset. Compaction leaves such gaps, and a reader passes them.";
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

} // namespace minikafka::ui

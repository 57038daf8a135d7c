#include "ui/stage/strip/cell_text.h"

#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/strip/transaction_marks.h"

namespace minikafka::ui {

const Removal* removalOf(const CompactionReport* compaction, Offset offset)
{
    if (!compaction)
        return nullptr;
    const auto found = std::ranges::find(compaction->removals, offset, &Removal::offset);
    return found == compaction->removals.end() ? nullptr : &*found;
}

bool isDamaged(const StripSnapshot& contents, Offset offset)
{
    return std::ranges::any_of(contents.damaged, [&](OffsetRange range) { return range.contains(offset); });
}

QString whyNoRecord(const TopicSnapshot& topic, Offset offset)
{
    const bool hasVisibleFiles = !topic.info.countsOffsets;
    if (hasVisibleFiles && !topic.info.isSegmented())
        return "No record has this offset: its line was damaged or removed.";
    if (const Offset start = topic.log().logStartOffset; offset < start)
        return QString("This offset has expired %1. The log now starts at %2.")
            .arg(hasVisibleFiles ? "with its segment" : "or been deleted")
            .arg(start);
    if (!hasVisibleFiles && !topic.strip.covered.contains(offset))
        return "It has not been fetched yet.";
    if (const BatchInfo* batch = topic.strip.transactionalAt(offset); batch && batch->isMarker)
        return describeTransactional(topic.strip, offset);
    if (isDamaged(topic.strip, offset))
        return hasVisibleFiles ? "Its batch is damaged, so it is not served."
                               : "Its batch is damaged: the checksum does not match.";
    if (const Removal* removal = removalOf(topic.lastCompaction.get(), offset))
        return oneLine(describeRemoval(*removal));
    if (hasVisibleFiles)
        return "No record has this offset. Compaction leaves such gaps, and a reader passes them.";
    if (topic.info.isCompacted())
        return "No record has this offset. Compaction has removed it, or it marks the end of a transaction.";
    return "No record has this offset. It marks the end of a transaction, unless the topic was once compacted.";
}

QString cellValue(const RecordPreview& record)
{
    if (record.valueKind == ValueKind::Null)
        return "null";
    QString text = oneLine(record.value);
    if (!text.startsWith("{\""))
        return text;
    // A cell has room for about ten characters, and the first name's punctuation would take four of them.
    if (const auto nameEnd = text.indexOf("\":"); nameEnd > 1)
        text = text.mid(2, nameEnd - 2) + ":" + text.mid(nameEnd + 2).trimmed();
    if (text.endsWith('}') && record.valueBytes == std::ssize(record.value))
        text.chop(1);
    return text;
}

QString describeRecord(const RecordPreview* record)
{
    if (!record)
        return {};
    return QString("\nkey %1\nvalue %2")
        .arg(record->key ? oneLine(*record->key) : "null",
             record->valueKind == ValueKind::Json ? oneLine(record->value) : cellValue(*record));
}

QString describeLogEnd(const PartitionInfo& log, const QString& subject, bool isAwaited)
{
    if (log.logEndOffset > log.highWatermark)
        return "The leader has more, but consumers may read it only when the whole ISR has it too.";
    return QString("%1 will get offset %2.").arg(subject).arg(log.highWatermark)
           + (isAwaited ? "\nA fetch waits for it. The append itself will wake that fetch." : "");
}

} // namespace minikafka::ui

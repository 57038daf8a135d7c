// The tooltips of the pipeline view, and the other words that describe it.
#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/pipeline/pipeline_frame.h"
#include "ui/stage/strip/cell_text.h"
#include "ui/stage/strip/transaction_marks.h"

namespace minikafka::ui {
namespace {

QString describeInstance(const InstanceCard& card)
{
    QString text = oneLine(concat(card.name, card.isReplaced ? ", a zombie" : "", ": ", card.activity, "."));
    if (card.producer)
        text += QString(" Producer %1, epoch %2.").arg(card.producer->id).arg(card.producer->epoch);
    for (const StateRow& row : card.rows)
        text += "\n" + oneLine(row.key) + ": " + oneLine(row.value);
    if (card.rowCount > std::ssize(card.rows))
        text += "\nand " + number(card.rowCount - std::ssize(card.rows)) + " more";
    return text;
}

QString describeReader(const OutputReader& reader)
{
    const GroupView& group = reader.group;
    return groupName(group.group)
           + toQt(concat(reader.isolation ? concat(", ", nameOf(*reader.isolation)) : "", ": ",
                         group.lag.text(group.lanes.size()), ". ", ledgerSentence(group.ledger)));
}

QString describeOffset(const PipelineRow& row, Offset offset)
{
    const RecordPreview* record = row.strip.recordAt(offset);
    if (!record)
        return row.strip.contents->covered.contains(offset) ? whyNoRecord(*row.topic, offset) : "";
    return (QString("offset %1").arg(offset) + describeRecord(record) + "\n"
            + describeTransactional(*row.strip.contents, offset))
        .trimmed();
}

} // namespace

QString summaryOf(const Pipeline& pipeline)
{
    const ServiceSettings& it = pipeline.settings;
    return oneLine(concat(it.from, " → ", it.name, " → ", it.to));
}

QString toolTipOf(const PipelineFrame& frame, QPointF at)
{
    for (const ChainLink& link : frame.chain) {
        if (link.rect.contains(at))
            return link.isService ? "Click to show this service." : "Click to open this topic.";
    }
    for (const InstanceBox& box : frame.boxes) {
        if (box.rect.contains(at))
            return describeInstance(*box.card);
    }
    for (const PipelineRow* row : frame.rows()) {
        if (const auto flag = hitTest({&row->strip, 1}, at).flag)
            return flag->id.kind == FlagKind::Committed
                       ? "The committed offset: where this group starts after a crash. Drag it to reset the group."
                       : "How far it has read. That is not committed yet.";
        if (row->strip.rect.contains(at))
            return describeOffset(*row, row->strip.viewport.cellAt(at.x()));
    }
    for (const ReaderLane& lane : frame.readers) {
        if (lane.rect.contains(at))
            return describeReader(*lane.reader);
    }
    return frame.band.contains(at) ? "Of its input: " + toQt(ledgerSentence(frame.pipeline->group.ledger)) : "";
}

QString describePipeline(const Pipeline& pipeline)
{
    QStringList lines{
        summaryOf(pipeline)
        + oneLine(concat(". It ", describeOperation(pipeline.settings), ", ", labelOf(pipeline.settings.guarantee),
                         ". ", ledgerSentence(pipeline.group.ledger)))};
    for (const InstanceCard& card : pipeline.instances)
        lines << describeInstance(card);
    for (const OutputReader& reader : pipeline.readers)
        lines << describeReader(reader);
    return lines.join('\n') + "\nLeft and right choose an instance. Up and down choose a service.";
}

} // namespace minikafka::ui

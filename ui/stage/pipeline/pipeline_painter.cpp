// Draws the topics of a pipeline, and the groups that read them.
#include "core/teaching/narration/narration.h"
#include "ui/kit/text.h"
#include "ui/stage/pipeline/pipeline_frame.h"
#include "ui/stage/strip/cell_painter.h"
#include "ui/stage/strip/flags.h"
#include "ui/stage/strip/marks.h"
#include "ui/stage/strip/transaction_marks.h"

namespace minikafka::ui {
namespace {

void paintChain(const Canvas& canvas, const PipelineFrame& frame)
{
    const Colours& colours = canvas.colours;
    for (const ChainLink& link : frame.chain) {
        const bool isOnStage = link.isService && link.name == frame.pipeline->settings.name;
        if (link.isService)
            canvas.drawBox(link.rect, 6 * frame.unit,
                           QPen(isOnStage ? frame.colour : colours.outline, 1.3 * frame.unit),
                           isOnStage ? mixed(colours.card, frame.colour, 0.12) : colours.field);
        canvas.drawText(link.rect, oneLine(link.name), frame.font(12, link.isService ? QFont::DemiBold : QFont::Normal),
                        isOnStage ? frame.colour : colours.text, Qt::AlignHCenter, Qt::ElideMiddle);
        if (&link != &frame.chain.back())
            canvas.drawLabel({link.rect.topRight(), QSizeF(22 * frame.unit, link.rect.height())}, "→", frame.font(12),
                             colours.muted);
    }
}

void paintCells(const Canvas& canvas, const Strip& strip)
{
    if (strip.log.isOffline)
        return canvas.drawText(strip.rect, "offline", strip.font(12), canvas.colours.danger);
    if (strip.offsets().isEmpty())
        canvas.drawText(strip.rect.translated(10 * strip.unit, 0),
                        strip.log.logEndOffset > strip.log.highWatermark ? "written, and waiting for the ISR" : "empty",
                        strip.font(12), canvas.colours.muted);
    CellPainter(canvas, strip).paintLog();
}

/// The topic's name and, if it has several partitions, their numbers.
void paintNames(const Canvas& canvas, const PipelineFrame& frame, std::span<const PipelineRow> rows)
{
    if (rows.empty())
        return;
    const double unit = frame.unit;
    const TopicInfo& topic = rows.front().topic->info;
    const bool hasSeveral = topic.partitions.size() > 1;
    const QRectF room(QPointF(4 * unit, rows.front().strip.rect.top()),
                      QPointF(frame.plotLeft - ((hasSeveral ? 28 : 6) * unit), rows.back().strip.rect.bottom()));
    const QString name = oneLine(topic.name);
    const bool isLong = textWidth(name, frame.font(14, QFont::Bold)) > room.width();
    canvas.drawText(room, name, frame.font(isLong ? 11.5 : 14, QFont::Bold), canvas.colours.text, Qt::AlignLeft,
                    Qt::ElideMiddle);
    if (rows.size() < topic.partitions.size())
        canvas.drawText(room.translated(0, 17 * unit),
                        QString("%1 of %2: scroll").arg(rows.size()).arg(topic.partitions.size()), frame.font(10.5),
                        canvas.colours.muted);
    for (const auto& [strip, snapshot] : hasSeveral ? rows : std::span<const PipelineRow>())
        canvas.drawText({room.right(), strip.rect.top(), 25 * unit, strip.rect.height()},
                        QString("P%1").arg(strip.where.partition), frame.font(11, QFont::DemiBold),
                        canvas.colours.muted, Qt::AlignRight, Qt::ElideNone);
}

void paintInput(const Canvas& canvas, const PipelineFrame& frame, const Strip& strip)
{
    const PartitionLane& lane = frame.pipeline->group.lanes.at(static_cast<std::size_t>(strip.where.partition));
    paintCells(canvas, strip);
    if (strip.log.isOffline)
        return;
    paintWatermark(canvas, strip, strip.rect.top() - frame.unit, strip.rect.bottom() + frame.unit);
    for (const Flag& flag : strip.flags)
        paintPole(canvas, strip, flag, flag.banner.bottom());
    paintFlags(canvas, strip);
    paintFates(canvas, strip, lane.runs);

    const std::int64_t lag = lane.committed ? strip.log.lagFrom(*lane.committed) : 0;
    if (lag > 0 && !frame.hidesLag)
        canvas.drawText({strip.endX() + (7 * frame.unit), strip.rect.top(), 0, strip.rect.height()},
                        "lag " + number(lag), strip.boldFont(12), frame.colour, Qt::AlignLeft, Qt::ElideNone);
}

/// What the service does, and what it has counted, left of its boxes.
void paintServiceNotes(const Canvas& canvas, const PipelineFrame& frame)
{
    const Pipeline& it = *frame.pipeline;
    const Colours& colours = canvas.colours;
    std::vector<std::pair<QString, QColor>> lines;
    if (!frame.state.empty() && frame.boxes.size() > 1) // The boxes are too narrow to say it.
        lines.emplace_back(toQt(labelOf(it.settings.guarantee)), colours.text);
    if (it.settings.mail != Mail::Off || it.mails > 0)
        lines.emplace_back(toQt(counted(it.mails, "mail")) + " sent", colours.link);
    if (it.late > 0)
        lines.emplace_back(number(it.late) + " too late", colours.danger);
    if (it.dropped > 0)
        lines.emplace_back(number(it.dropped) + " left out", colours.muted);
    if (const auto& fault = it.plannedFault) {
        constexpr std::array steps{"read", "write", "commit"};
        lines.emplace_back(
            QString("%1 after %2")
                .arg(fault->freezes ? "freeze" : "crash", steps.at(static_cast<std::size_t>(fault->after))),
            colours.danger);
    }

    const double pitch = 15 * frame.unit;
    const double right
        = frame.boxes.empty() ? frame.plotLeft : std::max(frame.boxes.front().rect.left(), frame.plotLeft);
    QRectF room(4 * frame.unit, frame.band.top(), std::min(right - (12 * frame.unit), 200 * frame.unit),
                frame.band.height());
    const QString operation = oneLine(describeOperation(it.settings));
    const QFont font = frame.font(12);
    const double height
        = std::min(QFontMetricsF(font).boundingRect(room, Qt::TextWordWrap, operation).height(), 4 * pitch);
    room.setTop(room.center().y() - ((height + (pitch * static_cast<double>(lines.size()))) / 2));
    room.setHeight(height);
    canvas.drawNote(room, operation, font, Qt::AlignTop);
    for (QRectF line(room.bottomLeft(), QSizeF(room.width(), pitch)); const auto& [text, colour] : lines) {
        canvas.drawText(line, text, frame.font(11.5, QFont::DemiBold), colour);
        line.translate(0, pitch);
    }
}

void paintStateTopic(const Canvas& canvas, const PipelineFrame& frame)
{
    if (frame.state.empty())
        return;
    const QRectF first = frame.state.front().strip.rect;
    canvas.drawText({first.left() + (2 * frame.unit), first.top() - (17 * frame.unit), first.width(), 16 * frame.unit},
                    oneLine(frame.pipeline->settings.stateTopic()), frame.font(11.5, QFont::DemiBold),
                    canvas.colours.text, Qt::AlignLeft, Qt::ElideMiddle);
    for (const auto& [strip, topic] : frame.state) {
        paintCells(canvas, strip);
        for (const InstanceCard& card : frame.pipeline->instances) {
            if (const auto restored = card.restoredTo.find(strip.where.partition); restored != card.restoredTo.end())
                paintUncommitted(canvas, strip, 0, static_cast<double>(restored->second), frame.colour, Qt::SolidLine);
        }
    }
}

void paintReader(const Canvas& canvas, const PipelineFrame& frame, const ReaderLane& lane)
{
    const double unit = frame.unit;
    const Colours& colours = canvas.colours;
    const GroupView& group = lane.reader->group;
    const Strip& strip = frame.output.front().strip;

    // A total is red if it holds records that a read_committed reader beside it does not count.
    const OutputReader& first = frame.pipeline->readers.front();
    const bool isTooHigh = lane.reader->isolation == Isolation::ReadUncommitted
                           && first.isolation == Isolation::ReadCommitted
                           && group.ledger.total != first.group.ledger.total;
    const QString total = !group.ledger.total ? number(group.ledger.once + group.ledger.repeated) + " read"
                                              : "total " + toQt(decimal(*group.ledger.total));
    const QFont totalFont = frame.font(11.5, QFont::DemiBold);
    const bool fitsBeside = textWidth(total, totalFont) < 66 * unit;
    const QRectF name(4 * unit, lane.rect.top() + (2 * unit), frame.plotLeft - (10 * unit), 16 * unit);
    canvas.drawText(name.adjusted(0, 0, fitsBeside ? -textWidth(total + " ", totalFont) : 0, 0), groupName(group.group),
                    frame.font(12.5, QFont::Bold), lane.colour, Qt::AlignLeft, Qt::ElideMiddle);
    canvas.drawText(fitsBeside ? name : name.translated(0, 15 * unit), total, totalFont,
                    isTooHigh ? colours.danger : colours.text, fitsBeside ? Qt::AlignRight : Qt::AlignLeft);
    if (lane.reader->isolation && fitsBeside)
        canvas.drawText(name.translated(0, 15 * unit), toQt(nameOf(*lane.reader->isolation)), frame.font(11),
                        colours.muted);

    const QRectF row(QPointF(frame.plotLeft, lane.rect.top()), lane.rect.bottomRight());
    if (frame.output.size() > 1)
        return canvas.drawText(row.translated(4 * unit, 0),
                               toQt(concat(counted(group.ledger.once + group.ledger.repeated, "record"), " read",
                                           frame.hidesLag ? "" : " · " + group.lag.text(group.lanes.size()))),
                               frame.font(12), colours.muted);
    canvas.drawBox({row.left(), row.center().y() - (2 * unit), strip.endX() - row.left(), 4 * unit}, 2, Qt::NoPen,
                   colours.track);
}

void paintOutput(const Canvas& canvas, const PipelineFrame& frame)
{
    for (const ReaderLane& lane : frame.readers)
        paintReader(canvas, frame, lane);
    for (const auto& [strip, topic] : frame.output) {
        paintCells(canvas, strip);
        if (strip.log.isOffline)
            continue;
        if (frame.output.size() > 1) {
            paintWatermark(canvas, strip, strip.rect.top() - frame.unit, strip.rect.bottom() + frame.unit);
            continue;
        }
        paintTransactions(canvas, strip, frame.brackets);
        paintWatermark(canvas, strip, strip.rect.top() - (5 * frame.unit), frame.labels.top() + (2 * frame.unit));
        paintWatermarkLabel(canvas, strip, frame.labels);
        paintFlags(canvas, strip);
    }
}

} // namespace

void paintPipeline(const Canvas& canvas, const PipelineFrame& frame)
{
    paintChain(canvas, frame);
    paintInstanceWires(canvas, frame);
    paintNames(canvas, frame, frame.input);
    paintNames(canvas, frame, frame.output);
    for (const PipelineRow& row : frame.input)
        paintInput(canvas, frame, row.strip);
    paintStateTopic(canvas, frame);
    paintOutput(canvas, frame);
    paintServiceNotes(canvas, frame);
    paintInstances(canvas, frame);
}

} // namespace minikafka::ui

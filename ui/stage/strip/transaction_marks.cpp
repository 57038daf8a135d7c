#include "ui/stage/strip/transaction_marks.h"

#include "ui/kit/text.h"

namespace minikafka::ui {
namespace {

/// Joins the neighbouring batches of each transaction. If other records lie between them, it gets several brackets.
std::vector<BatchInfo> bracketsOf(std::span<const BatchInfo> batches)
{
    std::vector<BatchInfo> brackets;
    for (const BatchInfo& batch : batches) {
        BatchInfo* last = brackets.empty() ? nullptr : &brackets.back();
        if (last && !last->isMarker && last->producer.id == batch.producer.id && last->standing == batch.standing
            && last->offsets.end == batch.offsets.first) {
            last->offsets.end = batch.offsets.end;
            last->isMarker = batch.isMarker;
        } else {
            brackets.push_back(batch);
        }
    }
    return brackets;
}

} // namespace

QColor colourOf(BatchStanding standing, const Colours& colours)
{
    return standing == BatchStanding::Committed ? colours.good
           : standing == BatchStanding::Aborted ? colours.danger
                                                : colours.warning;
}

void paintTransactions(const Canvas& canvas, const Strip& strip, const QRectF& row)
{
    const double unit = strip.unit;
    const QFont font = strip.boldFont(row.height() < 17 * unit ? 10 : 11);
    const double y = std::round(row.bottom() - (3 * unit)) + 0.5;
    for (const BatchInfo& bracket : bracketsOf(strip.contents->transactional)) {
        const QRectF span = strip.cellsRect(bracket.offsets);
        if (span.width() < 2 || span.right() < row.left() || span.left() > strip.viewport.plotRight)
            continue;
        const QColor colour = colourOf(bracket.standing, canvas.colours);
        canvas.drawLine(
            {{span.left(), row.bottom()}, {span.left(), y}, {span.right(), y}, {span.right(), row.bottom()}},
            QPen(colour, std::round(unit)));
        const QString word = bracket.standing == BatchStanding::Committed ? "committed"
                             : bracket.standing == BatchStanding::Aborted ? "aborted"
                                                                          : "open";
        const QRectF room(QPointF(std::max(span.left(), row.left()) + unit, row.top()),
                          QPointF(span.right() + (2 * unit), y));
        canvas.drawText(room, firstThatFits({word, {}}, font, room.width()), font, colour);
    }
}

QString describeTransactional(const StripSnapshot& contents, Offset offset)
{
    const BatchInfo* batch = contents.transactionalAt(offset);
    if (!batch)
        return {};
    const QString producer = QString("producer %1, epoch %2").arg(batch->producer.id).arg(batch->producer.epoch);
    const bool commits = batch->standing == BatchStanding::Committed;
    if (batch->isMarker)
        return QString("%1 marker. It ends a transaction of %2. It takes an offset, and so counts as lag, but no "
                       "program is ever given it.")
            .arg(commits ? "A COMMIT" : "An ABORT", producer);
    if (batch->standing == BatchStanding::Open)
        return QString("Its transaction (%1) is open. read_committed consumers wait before it.").arg(producer);
    return commits ? QString("Its transaction (%1) was committed.").arg(producer)
                   : QString("Its transaction (%1) was aborted. Only read_uncommitted consumers get it.").arg(producer);
}

} // namespace minikafka::ui

// Draws the producer's side of the board: how it chose a partition for the last record, and that record on its way.
#include "ui/kit/text.h"
#include "ui/stage/partitions/board.h"

namespace minikafka::ui {
namespace {

QPainterPath wireTo(const Board& board, const BoardRow& row)
{
    const QRectF box = board.layout.producer;
    return wire({box.right(), box.center().y()}, {row.label.left(), row.label.center().y()});
}

bool isTarget(const Board& board, const BoardRow& row)
{
    return board.routed && board.routed->where.partition == row.strip.log.partition;
}

std::array<QString, 3> linesOf(const Board& board)
{
    const auto count = board.topic->partitions.size();
    if (!board.routed)
        return {"hashes the key", "with murmur2", QString("hash % %1 → P?").arg(count)};
    const Routing& routing = board.routed->routing;
    const QString key = routing.key ? "key \"" + oneLine(*routing.key) + "\"" : "no key";
    const QString target = QString("→ P%1").arg(board.routed->where.partition);
    if (routing.isNamed)
        return {key, "no hash is used", "named " + target};
    if (!routing.key)
        return {key, "for one batch it", "sticks " + target};
    return {key, QString("hash %1").arg(routing.hash), QString("% %1 %2").arg(routing.partitionCount).arg(target)};
}

/// The last record, on its way from the producer to its cell.
void paintTraveller(const Canvas& canvas, const Board& board)
{
    const auto row = std::ranges::find_if(board.rows, [&](const BoardRow& it) { return isTarget(board, it); });
    if (board.travelled >= 1 || row == board.rows.end())
        return;
    QPainterPath way = wireTo(board, *row);
    way.lineTo(row->strip.poleX(static_cast<double>(row->strip.log.highWatermark) - 0.5), row->strip.rect.center().y());
    const double eased = board.travelled * board.travelled * (3 - (2 * board.travelled));

    const double unit = board.layout.unit;
    const QFont font = board.boldFont(11);
    const auto& key = board.routed->routing.key;
    const QString text = key ? oneLine(*key) : "no key";
    QRectF chip(0, 0, std::min(textWidth(text, font), 70 * unit) + (14 * unit), 20 * unit);
    chip.moveCenter(way.pointAtPercent(way.percentAtLength(way.length() * eased)));
    canvas.drawBox(chip, 10 * unit, QPen(canvas.colours.card, 1.5 * unit), canvas.colours.accent);
    canvas.drawText(chip.adjusted(5 * unit, 0, -5 * unit, 0), text, font, Qt::white, Qt::AlignHCenter, Qt::ElideLeft);
}

} // namespace

void paintProducer(const Canvas& canvas, const Board& board)
{
    const Colours& colours = canvas.colours;
    const double unit = board.layout.unit;
    if (board.layout.producer.isEmpty())
        return paintTraveller(canvas, board);
    for (const bool target : {false, true}) { // The wire that the last record took lies on top.
        for (const BoardRow& row : board.rows) {
            if (isTarget(board, row) == target)
                canvas.painter.strokePath(wireTo(board, row),
                                          target ? QPen(colours.link, 2.2 * unit) : QPen(colours.outline, 1.1 * unit));
        }
    }

    const QRectF box = board.layout.producer;
    canvas.drawBox(box, 8 * unit, QPen(colours.outline, 1), colours.field);
    const auto line = [&](int index) {
        return QRectF(box.left() + (3 * unit), box.top() + ((6 + (17 * index)) * unit), box.width() - (6 * unit),
                      17 * unit);
    };
    const auto [key, hash, choice] = linesOf(board);
    const bool isSmall = box.width() < 100 * unit;
    canvas.drawText(line(0), "Producer", board.boldFont(13), colours.text, Qt::AlignHCenter);
    canvas.drawText(line(1), key, board.font(board.routed ? 12 : 11), board.routed ? colours.text : colours.muted,
                    Qt::AlignHCenter, Qt::ElideMiddle);
    canvas.drawText(line(2), hash, board.font(isSmall ? 9.5 : 11), colours.muted, Qt::AlignHCenter);
    canvas.drawText(line(3), choice, board.routed ? board.boldFont(12.5) : board.font(11),
                    board.routed ? colours.link : colours.muted, Qt::AlignHCenter);
    paintTraveller(canvas, board);
}

} // namespace minikafka::ui

// Draws the middle of the map: the brokers, and the replicas on them.
#include "ui/kit/text.h"
#include "ui/stage/cluster/map.h"
#include "ui/stage/replicas/replica_text.h"
#include "ui/stage/strip/cell_painter.h"
#include "ui/stage/strip/marks.h"

namespace minikafka::ui {
namespace {

/// Each trouble has its own word, sign, border and pattern, so nobody needs its colour to tell which it is.
enum class Trouble { None, Stopped, Isolated, Slow };

Trouble troubleOf(const MapColumn& column)
{
    const BrokerInfo& broker = column.brokers.front();
    if (column.brokers.size() > 1)
        return Trouble::None;
    if (broker.isStopped)
        return Trouble::Stopped;
    return broker.isPaused ? Trouble::Isolated : broker.delay > Milliseconds(0) ? Trouble::Slow : Trouble::None;
}

/// A cross, a broken link or an hourglass.
void paintSign(const Canvas& canvas, Trouble trouble, QPointF centre, double size)
{
    const auto at = [&](double x, double y) { return centre + (QPointF(x, y) * size); };
    const QPen pen(canvas.colours.card, size / 2.3, Qt::SolidLine, Qt::RoundCap);
    if (trouble == Trouble::Stopped) {
        canvas.drawLine({at(-0.8, -0.8), at(0.8, 0.8)}, pen);
        canvas.drawLine({at(-0.8, 0.8), at(0.8, -0.8)}, pen);
    } else if (trouble == Trouble::Isolated) {
        canvas.drawCircle(centre, size, QPen(pen.color(), size / 3), {});
        canvas.drawLine({at(-0.6, 0.6), at(0.6, -0.6)}, QPen(pen.color(), size / 3));
    } else {
        canvas.fillPolygon({at(-0.9, -1), at(0.9, -1), at(-0.9, 1), at(0.9, 1)}, pen.color());
    }
}

void paintStatus(const Canvas& canvas, const MapFrame& frame, const MapColumn& column, const QColor& colour)
{
    const Trouble trouble = troubleOf(column);
    const double unit = frame.unit;
    const auto stopped = std::ranges::count(column.brokers, true, &BrokerInfo::isStopped);
    if (trouble == Trouble::None) {
        const bool holdsOnlyPlain = column.leads == 0 && frame.columns.size() == 1;
        return canvas.drawText(column.status,
                               stopped > 0      ? number(stopped) + " stopped"
                               : holdsOnlyPlain ? "running"
                                                : "leads " + number(column.leads),
                               frame.boldFont(12), stopped > 0 ? canvas.colours.danger : canvas.colours.muted);
    }
    const BrokerInfo& broker = column.brokers.front();
    const QString word = toQt(stateLabel(broker)).toUpper();
    const QFont font = Theme::font((column.status.width() < 100 * unit ? 10.5 : 13) * unit, QFont::Bold);
    const QString text = firstThatFits(
        {trouble == Trouble::Slow ? word + " +" + toQt(durationText(broker.delay.count())) : word, word}, font,
        column.status.width() - (24 * unit));
    const double signWidth = textWidth(text, font) + (20 * unit) <= column.status.width() ? 15 * unit : 0;
    const double left = column.status.center().x() - ((textWidth(text, font) + signWidth) / 2);
    canvas.drawBox(column.status, 4 * unit, Qt::NoPen, colour);
    if (signWidth > 0)
        paintSign(canvas, trouble, {left + (5 * unit), column.status.center().y()}, 4.6 * unit);
    canvas.drawText({left + signWidth, column.status.top(), 0, column.status.height()}, text, font, canvas.colours.card,
                    Qt::AlignLeft, Qt::ElideNone);
}

void paintColumn(const Canvas& canvas, const MapFrame& frame, const MapColumn& column)
{
    const Colours& colours = canvas.colours;
    const double unit = frame.unit;
    const Trouble trouble = troubleOf(column);
    const QColor colour = trouble == Trouble::Stopped ? colours.danger : colours.warning;
    if (trouble == Trouble::None) {
        canvas.drawPanel(column.rect, 10 * unit, colours.outline, colours.field);
    } else {
        const Qt::PenStyle style = trouble == Trouble::Stopped    ? Qt::DashLine
                                   : trouble == Trouble::Isolated ? Qt::SolidLine
                                                                  : Qt::DotLine;
        canvas.drawPanel(column.rect, 10 * unit, colours.card,
                         mixed(colours.card, colour, trouble == Trouble::Stopped ? 0.04 : 0.1));
        canvas.painter.setRenderHint(QPainter::Antialiasing, false); // Lines at 45° do not need it, and it is slow.
        if (trouble == Trouble::Stopped)
            canvas.hatch(column.rect.adjusted(3 * unit, column.status.bottom() + (3 * unit), -3 * unit, -3 * unit),
                         QPen(mixed(colours.card, colour, 0.3), 1), 13 * unit);
        canvas.painter.setRenderHint(QPainter::Antialiasing);
        const double width = (trouble == Trouble::Isolated ? 4 : 2.5) * unit;
        canvas.drawBox(column.rect.adjusted(width / 2, width / 2, -width / 2, -width / 2), 9 * unit,
                       QPen(colour, width, style));
    }
    const int id = column.brokers.front().id;
    const QStringList names = column.brokers.size() > 1
                                  ? QStringList{number(std::ssize(column.brokers)) + " more"}
                                  : QStringList{QString("Broker %1").arg(id), QString("B%1").arg(id)};
    const QFont font = Theme::font(15 * unit, QFont::Bold);
    canvas.drawText(column.title, firstThatFits(names, font, column.title.width()), font, colours.text);
    paintStatus(canvas, frame, column, colour);
}

/// What a reassignment does to a replica.
enum class Move { None, Arrives, Leaves };

Move moveOf(const MapFrame& frame, const MapTile& tile)
{
    const auto& brokers = frame.columns[tile.column].brokers;
    if (!tile.topic || brokers.size() > 1)
        return Move::None;
    const PartitionInfo& log
        = tile.topic->partitions.at(static_cast<std::size_t>(frame.rows[tile.row].where.partition));
    return log.adding.contains(brokers.front().id)     ? Move::Arrives
           : log.removing.contains(brokers.front().id) ? Move::Leaves
                                                       : Move::None;
}

/// From the longest text to the shortest.
std::pair<QStringList, QColor> roleOfReplica(const MapTile& tile, Move move, const Strip& strip, const Colours& colours)
{
    const std::int64_t behind = strip.replica ? strip.log.logEndOffset - strip.replica->agreedEnd : 0;
    if (move == Move::Leaves)
        return {tile.leads > 0 ? QStringList{"leader, will go", "L, will go", "L, old", "L"}
                               : QStringList{"will go", "old"},
                colours.warning};
    if (move == Move::Arrives && tile.leads + tile.follows > 0)
        return {{"new, in ISR", "in ISR", "ISR"}, colours.good};
    if (move == Move::Arrives)
        return {{behind > 0 ? "new, " + number(behind) + " behind" : "new", "new"}, colours.warning};
    if (tile.offline > 0 || (tile.plain > 0 && strip.log.isOffline))
        return {{"offline", "off"}, colours.danger};
    if (tile.plain > 0)
        return {{"plain file"}, colours.muted};
    if (tile.leads > 0)
        return {{"leader", "L"}, colours.link};
    if (tile.follows > 0)
        return {{"in ISR", "ISR"}, colours.good};
    if (behind > 0)
        return {{number(behind) + " behind", "−" + number(behind), "out"}, colours.danger};
    return {{"not in ISR", "out"}, colours.danger};
}

/// The places of the records that are on their way from the leader.
void paintArriving(const Canvas& canvas, const CellPainter& cells, const Strip& strip, double fetched)
{
    const OffsetRange shown = strip.inView(strip.replica->carried);
    for (Offset offset = shown.first; offset < shown.end && strip.replica->phase == FetchPhase::Receiving; ++offset)
        cells.paintBox(strip.cellRect(offset), QPen(canvas.colours.good, 1, Qt::DotLine),
                       withAlpha(canvas.colours.good, 0.2 * fetched));
}

void paintReplica(const Canvas& canvas, const MapFrame& frame, const MapTile& tile, const QRectF& head)
{
    const Colours& colours = canvas.colours;
    const Strip strip = frame.stripOf(tile);
    const QString& name = frame.rows[tile.row].name;
    const QFont nameFont = frame.boldFont(tile.rect.width() < 110 * frame.unit ? 11 : 12.5);
    const auto [roles, colour] = roleOfReplica(tile, moveOf(frame, tile), strip, colours);
    const double forRole = head.width() - std::min(textWidth(name, nameFont), head.width() * 0.62) - (4 * frame.unit);
    const QString role = firstThatFits(roles, frame.boldFont(9.5), forRole);
    const QFont roleFont = frame.boldFont(textWidth(role, frame.boldFont(11)) <= forRole ? 11 : 9.5);
    canvas.drawText(head, role, roleFont, colour, Qt::AlignRight);
    canvas.drawText(head.adjusted(0, 0, -textWidth(role, roleFont) - (3 * frame.unit), 0), name, nameFont,
                    tile.leads + tile.follows + tile.plain > 0 ? colours.text : colours.muted, Qt::AlignLeft,
                    Qt::ElideMiddle);
    if (!strip.replica)
        return;

    const CellPainter cells(canvas, strip);
    cells.paintLog();
    paintArriving(canvas, cells, strip, tile.fetched);
    if (strip.replica->offsets.end > strip.log.highWatermark && strip.log.leader)
        paintWatermark(canvas, strip, strip.rect.top() - frame.unit, strip.rect.bottom() + frame.unit);
    const bool isArriving
        = strip.replica->phase == FetchPhase::Receiving && !strip.inView(strip.replica->carried).isEmpty();
    if (strip.inView(strip.offsets()).isEmpty() && !isArriving) {
        const Offset end = strip.replica->offsets.end;
        const QStringList texts = !strip.replica->problem.empty() ? QStringList{"cannot be read", "damaged"}
                                  : end == 0                      ? QStringList{"empty"}
                                             : QStringList{"← log end " + number(end), "← " + number(end)};
        canvas.drawText(strip.rect.translated(2 * frame.unit, 0),
                        firstThatFits(texts, frame.font(11), strip.rect.width()), frame.font(11), colours.muted);
    }
}

void paintSummary(const Canvas& canvas, const MapFrame& frame, const MapTile& tile, const QRectF& head)
{
    const Colours& colours = canvas.colours;
    const QString& name = frame.rows[tile.row].name;
    const QFont nameFont = frame.boldFont(tile.rect.width() < 110 * frame.unit ? 11 : 12.5);
    const bool isOfTopics = frame.rows[tile.row].where.topic.empty();
    canvas.drawText(head, isOfTopics ? firstThatFits({name, name.section(' ', 0, 1)}, nameFont, head.width()) : name,
                    nameFont, colours.text, Qt::AlignLeft, Qt::ElideMiddle);
    QStringList texts{QString("leads %1 · follows %2").arg(tile.leads).arg(tile.follows),
                      QString("leads %1 of %2").arg(tile.leads).arg(tile.count()), QString("leads %1").arg(tile.leads)};
    if (tile.offline > 0)
        texts = {number(tile.offline) + " offline"};
    else if (tile.outOfSync > 0)
        texts = {number(tile.outOfSync) + " not in ISR", number(tile.outOfSync) + " out"};
    else if (tile.plain == tile.count())
        texts = {toQt(counted(tile.plain, "plain file")), number(tile.plain) + " plain"};
    const bool isTroubled = tile.offline + tile.outOfSync > 0;
    const QFont font = isTroubled ? frame.boldFont(11) : frame.font(11);
    const QRectF line(head.bottomLeft(), QPointF(head.right(), tile.rect.bottom() - (3 * frame.unit)));
    canvas.drawText(line, firstThatFits(texts, font, line.width()), font,
                    isTroubled       ? colours.danger
                    : tile.leads > 0 ? colours.link
                                     : colours.muted);
}

} // namespace

void paintColumns(const Canvas& canvas, const MapFrame& frame)
{
    for (const MapColumn& column : frame.columns)
        paintColumn(canvas, frame, column);
    if (frame.rows.empty())
        canvas.drawNote(frame.brokerArea, "There are no topics yet.", frame.font(13), Qt::AlignCenter);
}

void paintTiles(const Canvas& canvas, const MapFrame& frame)
{
    const Colours& colours = canvas.colours;
    const double unit = frame.unit;
    for (const MapTile& tile : frame.tiles) {
        const bool isLeader = tile.topic && tile.leads > 0;
        const QColor fill = frame.focus == tile.row ? colours.selection : colours.card;
        if (const Move move = moveOf(frame, tile); move != Move::None) {
            const QColor colour = isLeader ? colours.link : move == Move::Arrives ? colours.good : colours.warning;
            canvas.drawBox(tile.rect, 6 * unit, QPen(colour, 2 * unit, Qt::DashLine),
                           mixed(fill, move == Move::Arrives ? colours.good : colours.warning, 0.08));
        } else {
            canvas.drawPanel(tile.rect, 6 * unit, isLeader ? colours.link : colours.outline, fill,
                             isLeader ? 2 * unit : 1);
        }
        const double height
            = tile.rect.height() - std::min(std::round(tile.rect.height() * 0.46), 24 * unit) - (5 * unit);
        const QRectF head(tile.rect.left() + (6 * unit), tile.rect.top() + (1.5 * unit),
                          tile.rect.width() - (12 * unit), height);
        (tile.topic ? paintReplica : paintSummary)(canvas, frame, tile, head);
    }
}

} // namespace minikafka::ui

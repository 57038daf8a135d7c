#include "ui/stage/partitions/board.h"

#include "ui/kit/text.h"
#include "ui/stage/topic/geometry.h"

#include <QCache>
#include <QCoreApplication>
#include <QPainter>
#include <QStaticText>

#include <cmath>

namespace minikafka::ui {
namespace {

using Detail = BoardLayout::Detail;

/// As many as fit at their lowest, and then as high as the room allows.
std::pair<int, double> stack(double room, int count, double lowest, double highest)
{
    const int capacity = std::max(static_cast<int>(room / lowest), 1);
    return {capacity, std::floor(std::min(room / std::clamp(count, 1, capacity), highest))};
}

/// Shaping is most of a frame's work, and most words are the same in the next frame.
QStaticText shaped(const QString& text, const QFont& font)
{
    constexpr int mostKept = 4'000;
    static QCache<std::pair<QString, QFont>, QStaticText> kept(mostKept);
    [[maybe_unused]] static const bool isCleared = [] { // Fonts must go before the application does.
        qAddPostRoutine([] { kept.clear(); });
        return true;
    }();
    if (const QStaticText* known = kept.object({text, font}))
        return *known;
    QStaticText fresh(text);
    fresh.setTextFormat(Qt::PlainText);
    fresh.prepare({}, font);
    kept.insert({text, font}, new QStaticText(fresh));
    return fresh;
}

} // namespace

BoardLayout BoardLayout::of(QSizeF size, Contents contents)
{
    BoardLayout it;
    const double fit = std::clamp(std::min(size.width() / 780, size.height() / 270), 1.0, 4.0);
    const double unit = it.unit = contents.isPresented ? fit : 1 + ((fit - 1) * 0.6);
    const bool isNarrow = size.width() < 700 * unit;

    const double groupWidth = (isNarrow ? 166 : 178) * unit;
    it.group = {size.width() - groupWidth, 1, groupWidth - 1, size.height() - 2};
    it.cards = it.group.adjusted(7 * unit, 41 * unit, -7 * unit, -21 * unit);
    std::tie(it.cardCapacity, it.cardHeight) = stack(it.cards.height(), contents.members, 16 * unit, 92 * unit);
    it.cardsTop = it.cards.center().y() - (it.cardHeight * std::min(contents.members, it.cardCapacity) / 2);
    it.cardLines = it.cardHeight >= 47 * unit ? 3 : it.cardHeight >= 33 * unit ? 2 : 1;

    const bool hasChoice = contents.partitions > 1; // If not, the producer makes way for more cells.
    it.producer = {1, 0, (!hasChoice ? 0 : isNarrow ? 92 : 108) * unit, 80 * unit};
    it.producer.moveCenter({it.producer.center().x(), size.height() / 2});
    std::tie(it.rowCapacity, it.rowHeight) = stack(size.height(), contents.partitions, 19 * unit, 104 * unit);
    it.detail = it.rowHeight >= 80 * unit ? Detail::Full : it.rowHeight >= 53 * unit ? Detail::Medium : Detail::Compact;
    const double height = it.rowHeight * std::min(it.rowCapacity, contents.partitions);
    const double left = it.producer.right() + ((!hasChoice ? 0 : isNarrow ? 12 : 20) * unit);
    it.rows = {left, std::floor((size.height() - height) / 2), it.group.left() - left, height};

    const auto digits = [](std::int64_t value) { return static_cast<double>(QString::number(value).size()); };
    const bool isCompact = it.detail == Detail::Compact;
    const double lagWidth = std::max(66.0, 34 + (9 * digits(contents.longestLog))) * unit;
    it.plotLeft = std::round(left + ((20 + (8 * digits(contents.partitions - 1))) * unit));
    it.wiresLeft = it.group.left() - ((isCompact ? 46 : 26) * unit);
    it.plotRight = isCompact ? it.wiresLeft - lagWidth : it.group.left() - lagWidth;
    const double wanted = isCompact && it.rowHeight < 36 * unit
                              ? std::max(24.0, 8 + (7 * digits(contents.longestLog)))
                              : std::max(42.0, 12 + (9 * digits(contents.longestLog)));
    it.cellCapacity = std::max(static_cast<int>((it.plotRight - it.plotLeft) / (wanted * unit)), 1);
    it.cellWidth = std::max((it.plotRight - it.plotLeft) / it.cellCapacity, 1.0);
    return it;
}

QRectF BoardLayout::rowRect(int row) const
{
    return {rows.left(), rows.top() + (row * rowHeight), rows.width(), rowHeight};
}

QRectF BoardLayout::cellsRect(int row) const
{
    const double above = (detail == Detail::Full ? 18 : detail == Detail::Medium ? 3 : 1) * unit;
    const double below = (detail == Detail::Full ? 28 : detail == Detail::Medium ? 22 : 5) * unit;
    const double height = std::min(rowHeight - above - below, 48 * unit);
    return {plotLeft, std::round(rowRect(row).top() + above + ((rowHeight - above - below - height) / 2)),
            plotRight - plotLeft, std::round(height)};
}

QRectF BoardLayout::cardRect(int row) const
{
    const double height = std::min(cardHeight - ((cardLines == 1 ? 1.5 : 4) * unit), 60 * unit);
    return {cards.left(), cardsTop + (row * cardHeight) + ((cardHeight - height) / 2), cards.width(), height};
}

QString Board::lagText(const BoardRow& row) const
{
    if (!group)
        return {};
    if (row.log.isOffline)
        return "offline";
    if (!row.lane.committed)
        return row.lane.isCommitLost ? "commit lost" : "no commit";
    return hidesLag ? "lag ?" : "lag " + number(row.log.lagFrom(*row.lane.committed));
}

void placeFlag(BoardRow& row, const Board& board)
{
    if (!board.group)
        return;
    const BoardLayout& layout = board.layout;
    const double unit = layout.unit;
    const double x = board.poleX(row, row.committedAt);
    row.flagText = row.lane.committed      ? "committed " + number(*row.lane.committed)
                   : row.lane.isCommitLost ? "commit lost"
                                           : "no commit";
    if (row.lane.committed && row.committedAt < std::floor(row.first))
        row.flagText.prepend("← ");
    if (row.lane.committed && !row.log.isInRange(*row.lane.committed))
        row.flagText += " (out of range)";
    if (layout.detail == Detail::Compact) {
        row.flag = {x - (5 * unit), row.rect.top(), 10 * unit, row.rect.height()};
        return;
    }
    const double width
        = std::ceil(QFontMetricsF(board.font(11.5, QFont::DemiBold)).horizontalAdvance(row.flagText) + (14 * unit));
    const bool isFull = layout.detail == Detail::Full;
    row.flag = {bannerLeft(x, width, Side::Left, layout.plotLeft - 1, layout.group.left()),
                row.cells.bottom() + ((isFull ? 6 : 3) * unit), width, std::round((isFull ? 19 : 17) * unit)};
}

QPainterPath wire(QPointF from, QPointF to)
{
    const double middle = (from.x() + to.x()) / 2;
    QPainterPath path(from);
    path.cubicTo({middle, from.y()}, {middle, to.y()}, to);
    return path;
}

void drawFitted(QPainter& painter, const QRectF& room, const QString& text, const QFont& font, const QColor& colour,
                Qt::Alignment alignment, Qt::TextElideMode elide)
{
    const bool fits = elide == Qt::ElideNone || shaped(text, font).size().width() <= room.width();
    const QStaticText shown = shaped(fits ? text : QFontMetricsF(font).elidedText(text, elide, room.width()), font);
    const double spare = room.width() - shown.size().width();
    const double indent = alignment == Qt::AlignRight ? spare : alignment == Qt::AlignHCenter ? spare / 2 : 0;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawStaticText(QPointF(room.left() + indent, std::round(room.center().y() - (shown.size().height() / 2))),
                           shown);
}

void paintBoard(QPainter& painter, const Board& board)
{
    paintWires(painter, board);
    for (const BoardRow& row : board.rows)
        paintRow(painter, board, row);
    paintProducer(painter, board);
    paintGroup(painter, board);
    paintTraveller(painter, board);
}

} // namespace minikafka::ui

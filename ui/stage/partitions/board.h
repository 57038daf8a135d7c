// One frame of the board, which shows a whole topic: its producer, the end of each partition, and one group's members.
// The painters draw it and the mouse is tested against it. The layout is plain arithmetic, and needs no window.
//
//                    P0 [ 4 ][ 5 ][ 6 ]|------------.    +- group ------+
//    +----------+  /     [committed 5|=| lag 2       `---| consumer-1   |
//    | Producer |--  P1 [ 0 ][ 1 ]|-----------------.    |              |
//    +----------+       [no commit]                  `---| consumer-2   |
//                       ^ plotLeft          ^ plotRight  +--------------+
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "ui/kit/canvas.h"
#include "ui/stage/strip/strip.h"

#include <QPainterPath>

namespace minikafka::ui {

struct BoardLayout {
    enum class Detail {
        Compact, ///< Low cells. The commit is a pin, and the lag stands in a column.
        Medium,  ///< The commit is a flag.
        Full,    ///< The same, with more room.
    };

    double unit = 1; ///< Everything grows with the window.
    Detail detail = Detail::Full;
    QRectF producer, rows, group, cards;
    double plotLeft = 0;
    double plotRight = 0;
    double wiresLeft = 0; ///< Where the wires from the partitions to their owners begin to bend.
    double rowHeight = 0;
    double cellWidth = 0;
    int rowCapacity = 0;
    int cellCapacity = 0;
    double cardsTop = 0;
    double cardHeight = 0; ///< Includes the gaps around the card.
    int cardLines = 3;
    int cardCapacity = 0;

    static BoardLayout of(QSizeF size, int partitions, int members, Offset longestLog, bool isPresented);

    [[nodiscard]] bool isCompact() const { return detail == Detail::Compact; }
    [[nodiscard]] QRectF rowRect(int row) const
    {
        return {rows.left(), rows.top() + (row * rowHeight), rows.width(), rowHeight};
    }
    /// The part of a row that holds its cells.
    [[nodiscard]] QRectF cellsRect(int row) const;
    /// The part of a row, under its cells, in which the flag moves.
    [[nodiscard]] QRectF bannerRect(int row) const;
    [[nodiscard]] QRectF cardRect(int row) const;
};

struct BoardRow {
    Strip strip;        ///< If a group is shown, it has one flag: the commit.
    PartitionLane lane; ///< If the flag is being dragged, this has its new offset.
    QRectF label;
    std::optional<std::size_t> owner; ///< An index into the board's cards.
    QColor colour;                    ///< The owner's colour.
    std::int64_t longPolls = 0;       ///< Fetches that wait, from consumers outside any group's membership.
    bool isHighlighted = false;
};

struct BoardCard {
    const MemberCard* member = nullptr;
    QRectF rect; ///< A card that is scrolled out of view is a line at the top or bottom edge. Its wires end there.
    QColor colour;
    bool isInView = true;
    bool isSelected = false;
};

struct Board {
    const TopicInfo* topic = nullptr;
    const GroupView* group = nullptr;
    const LastRouted* routed = nullptr;
    double travelled = 1; ///< How far the last routed record has got, from 0 to 1.
    BoardLayout layout;
    std::vector<BoardRow> rows; ///< Only the rows in view.
    std::vector<BoardCard> cards;
    bool hidesLag = false;
    bool showsHints = true;

    [[nodiscard]] QFont font(double pixels) const { return Theme::font(pixels * layout.unit); }
    [[nodiscard]] QFont boldFont(double pixels) const { return Theme::font(pixels * layout.unit, QFont::DemiBold); }
    /// Whether a long poll, or a fetch of the row's owner, waits for a record. Other groups' members do not count.
    [[nodiscard]] bool isAwaited(const BoardRow& row) const
    {
        return row.longPolls > 0 || (row.owner && cards.at(*row.owner).member->status == MemberCard::Status::Waiting);
    }
    /// "lag 5", "no commit", or nothing without a group.
    [[nodiscard]] QString lagText(const BoardRow& row) const;
    /// The member whose card is at `at`, or null.
    [[nodiscard]] const MemberCard* memberAt(QPointF at) const
    {
        const auto found = std::ranges::find_if(cards, [&](const BoardCard& card) { return card.rect.contains(at); });
        return found == cards.end() ? nullptr : found->member;
    }
    /// The partition whose name is at `at`, or null.
    [[nodiscard]] const PartitionInfo* labelAt(QPointF at) const
    {
        const auto found = std::ranges::find_if(rows, [&](const BoardRow& row) { return row.label.contains(at); });
        return found == rows.end() ? nullptr : &found->strip.log;
    }
    [[nodiscard]] std::vector<Strip> strips() const;
    [[nodiscard]] QString toolTipAt(QPointF at) const;
};

void paintBoard(const Canvas& canvas, const Board& board);
// The parts of the board.
void paintRow(const Canvas& canvas, const Board& board, const BoardRow& row);
void paintProducer(const Canvas& canvas, const Board& board);
void paintWires(const Canvas& canvas, const Board& board);
void paintGroup(const Canvas& canvas, const Board& board);

} // namespace minikafka::ui

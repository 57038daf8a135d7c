// One frame of the picture of a whole topic: its producer, the end of each partition, and one group's members. The
// painters draw it and the mouse is tested against it. The layout is plain arithmetic, and needs no window.
//
//                    P0 [ 4 ][ 5 ][ 6 ]|------------.    +- group ------+
//    +----------+  /     [committed 5|=| lag 2       `---| consumer-1   |
//    | Producer |--  P1 [ 0 ][ 1 ]|-----------------.    |              |
//    +----------+       [no commit]                  `---| consumer-2   |
//                       ^ plotLeft          ^ plotRight  +--------------+
#pragma once

#include "core/teaching/inspect/snapshot.h"
#include "ui/kit/theme.h"

#include <QPainterPath>
#include <QRectF>

class QPainter;

namespace minikafka::ui {

struct BoardLayout {
    enum class Detail {
        Compact, ///< Low cells. The commit is a pin, and the lag stands in a column.
        Medium,  ///< The commit is a flag.
        Full,    ///< The segments too.
    };

    double unit = 1; ///< Everything grows with the window.
    Detail detail = Detail::Full;
    QRectF producer, rows, group, cards;
    double plotLeft = 0;
    double plotRight = 0;
    double wiresLeft = 0; ///< Where the wires begin to bend towards their members.
    double rowHeight = 0;
    double cellWidth = 0;
    int rowCapacity = 0;
    int cellCapacity = 0;
    double cardsTop = 0;
    double cardHeight = 0; ///< With the gaps around it.
    int cardLines = 3;
    int cardCapacity = 0;

    struct Contents {
        int partitions = 1;
        int members = 0;
        Offset longestLog = 0;
        bool isPresented = false;
    };
    static BoardLayout of(QSizeF size, Contents contents);

    [[nodiscard]] QRectF rowRect(int row) const;
    /// The part of a row that holds its cells.
    [[nodiscard]] QRectF cellsRect(int row) const;
    [[nodiscard]] QRectF cardRect(int row) const;
};

struct BoardRow {
    PartitionInfo log;
    const PartitionTail* tail = nullptr; ///< Null for the frame after a scroll.
    PartitionLane lane;                  ///< With the offset of a flag that is being dragged.
    QRectF rect, cells, label;
    double first = 0; ///< The offset at plotLeft. This and the next two have a fraction while they glide.
    double endAt = 0;
    double committedAt = 0;
    std::optional<std::size_t> owner; ///< Among the board's cards.
    QColor colour;                    ///< The owner's.
    QString flagText;                 ///< Empty if there is no group.
    QRectF flag;
    bool isSelected = false;
    bool isHovered = false;
    bool isFlagActive = false;
};

struct BoardCard {
    const MemberCard* member = nullptr;
    QRectF rect; ///< Scrolled out of view, it is a line at the edge that it lies beyond.
    QColor colour;
    bool isInView = true;
    bool isSelected = false;
};

struct Board {
    const Colours* colours = nullptr;
    const TopicSnapshot* topic = nullptr;
    const GroupView* group = nullptr;
    const LastRouted* routed = nullptr;
    double travelled = 1; ///< How far the last routed record has got, from 0 to 1.
    BoardLayout layout;
    std::vector<BoardRow> rows; ///< Only those in view.
    std::vector<BoardCard> cards;
    std::optional<Offset> selectedOffset; ///< In the selected row.
    bool hasFocus = false;
    bool hidesLag = false;
    bool showsHints = true;

    [[nodiscard]] QFont font(double pixels, QFont::Weight weight = QFont::Normal) const
    {
        return Theme::font(pixels * layout.unit, weight);
    }
    [[nodiscard]] double xOf(const BoardRow& row, double offset) const
    {
        return layout.plotLeft + ((offset - row.first) * layout.cellWidth);
    }
    [[nodiscard]] double offsetAt(const BoardRow& row, double x) const
    {
        return row.first + ((x - layout.plotLeft) / layout.cellWidth);
    }
    /// The same, but never outside the cells.
    [[nodiscard]] double poleX(const BoardRow& row, double offset) const
    {
        return xOf(row, std::clamp(offset, row.first, std::max(row.endAt, row.first)));
    }
    /// Whether its owner's fetch waits, or a long poll. Other groups' members are not on the board.
    [[nodiscard]] bool isAwaited(const BoardRow& row) const
    {
        return (row.tail && row.tail->longPolls > 0)
               || (row.owner && cards.at(*row.owner).member->status == MemberCard::Status::Waiting);
    }
    /// "lag 5", "no commit", or nothing without a group.
    [[nodiscard]] QString lagText(const BoardRow& row) const;
};

/// Fills in a row's flag from its offsets.
void placeFlag(BoardRow& row, const Board& board);
/// Level at both ends.
[[nodiscard]] QPainterPath wire(QPointF from, QPointF to);
/// On one line, shortened if it has to be.
void drawFitted(QPainter& painter, const QRectF& room, const QString& text, const QFont& font, const QColor& colour,
                Qt::Alignment alignment = Qt::AlignLeft, Qt::TextElideMode elide = Qt::ElideRight);

void paintBoard(QPainter& painter, const Board& board);
/// These are its parts.
void paintRow(QPainter& painter, const Board& board, const BoardRow& row);
void paintProducer(QPainter& painter, const Board& board);
void paintTraveller(QPainter& painter, const Board& board);
void paintWires(QPainter& painter, const Board& board);
void paintGroup(QPainter& painter, const Board& board);

} // namespace minikafka::ui

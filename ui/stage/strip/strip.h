// One frame of one log: a row of cells, and the flags that stand on it. A Strip is a plain value. A view fills in as
// many as it needs, paints them, and tests the mouse against them, so what is seen and what can be grabbed always
// agree.
//
//              [ 0 ][ 1 ][ 2 ][ 3 ][ 4 ][ 5 ][ 6 ][ 7 ][ 8 ][ 9 ]|  high watermark
//                           [committed 5|           |position 8]
#pragma once

#include "core/adapters/views/snapshot.h"
#include "ui/kit/theme.h"
#include "ui/stage/strip/viewport.h"

#include <QRectF>

#include <span>

namespace minikafka::ui {

/// Cells that light up and then fade.
struct Glow {
    OffsetRange offsets = {};
    QColor colour = {};
    double progress = 1; ///< From 0, just begun, to 1, finished.
};

enum class FlagKind { Committed, Position };

struct FlagId {
    TopicPartition where;
    std::string group;
    FlagKind kind = FlagKind::Committed;

    bool operator==(const FlagId&) const = default;
};

/// A group's committed offset, or its consumer's position. flags.h makes, places and paints it.
struct Flag {
    FlagId id;
    std::optional<Offset> offset; ///< Empty if the group has no commit. The flag is then dashed.
    QString label;
    QColor colour;
    QRectF banner = {};
    double poleX = 0;
    bool isInView = true; ///< If not, it stands at the nearer edge of the plot, and its label has an arrow.
    bool isPin = false;   ///< A small pin is drawn in place of the banner.
};

struct Strip {
    // What it shows. The pointers borrow from a snapshot, so do not keep a Strip.
    TopicPartition where;
    PartitionInfo log;
    const TopicInfo* topic = nullptr;        ///< It decides what the cells and the gaps mean.
    const StripSnapshot* contents = nullptr; ///< Null until the records have arrived.
    const CompactionReport* lastCompaction = nullptr;
    const ReplicaInfo* replica = nullptr; ///< If set, the strip shows this replica's log.
    bool showsEpochs = true;              ///< A replica's cells are coloured by leader epoch, and otherwise by key.
    bool showsValues = false;             ///< Even a low cell shows the start of any value.
    bool hidesWhoMayLead = false;         ///< A lesson asks about that.

    // Where it is. The size of `rect` decides how much each cell says.
    QRectF rect;
    Viewport viewport;
    double unit = 1;        ///< Every length is multiplied by this, so that the picture grows with the window.
    bool isClipped = false; ///< The view hides what sticks out. Otherwise the cells at both ends are made narrower.

    // What moves, and what the user has chosen.
    double highWatermarkAt = 0; ///< It has a fraction while the watermark glides.
    Glow appended;
    Glow read;
    std::optional<Offset> arrivingOffset; ///< This record is still on its way, so its cell is faint.
    std::optional<Offset> selectedOffset;
    bool hasFocus = false;
    std::vector<Flag> flags;
    std::optional<FlagId> activeFlag; ///< The flag that is under the mouse or is chosen by keyboard.

    /// A strip for one partition, at rest. The caller adds its contents and its place.
    [[nodiscard]] static Strip of(const TopicInfo& info, int partition);
    /// Removes the animations and the highlights, for a picture that is to be saved.
    void makeStill();

    [[nodiscard]] QFont font(double pixels, QFont::Weight weight = QFont::Normal) const
    {
        return Theme::font(pixels * unit, weight);
    }
    [[nodiscard]] QFont boldFont(double pixels) const { return font(pixels, QFont::DemiBold); }
    /// The offsets that have cells: what consumers can read, or all that the replica holds.
    [[nodiscard]] OffsetRange offsets() const
    {
        return replica ? replica->offsets : OffsetRange{log.logStartOffset, log.highWatermark};
    }
    /// The part of `range` that is in view.
    [[nodiscard]] OffsetRange inView(OffsetRange range) const
    {
        return {std::max(range.first, floorToOffset(viewport.first)),
                std::min(range.end, viewport.cellAt(rect.right()) + 1)};
    }
    /// Whether the high watermark is out of view, to the right.
    [[nodiscard]] bool isEndBeyond() const { return viewport.xOf(highWatermarkAt) > viewport.plotRight + 1; }
    /// Whether the user has zoomed out so far that one box stands for several records.
    [[nodiscard]] bool isZoomedOut() const { return viewport.cellWidth < 12; }
    /// The x of a boundary, but never outside the plot or after the high watermark.
    [[nodiscard]] double poleX(auto offset) const { return std::min(viewport.xInPlot(offset), endX()); }
    [[nodiscard]] double endX() const { return viewport.xInPlot(highWatermarkAt); }
    /// The free space on each side of a cell.
    [[nodiscard]] double gap() const { return std::min({3 * unit, rect.height() / 23, viewport.cellWidth / 14}); }
    /// The area from one boundary to another.
    [[nodiscard]] QRectF areaBetween(double first, double end) const;
    /// One box around the cells of `range`. Its width is negative if they are far out of view.
    [[nodiscard]] QRectF cellsRect(OffsetRange range) const
    {
        return areaBetween(static_cast<double>(range.first), static_cast<double>(range.end))
            .adjusted(gap(), 0, -gap(), 0);
    }
    [[nodiscard]] QRectF cellRect(Offset offset) const { return cellsRect({offset, offset + 1}); }
    /// Null for a gap, and for a record that the snapshot does not hold.
    [[nodiscard]] const RecordPreview* recordAt(Offset offset) const;
};

/// What lies under a point: a flag, a cell, or nothing.
struct StripHit {
    std::optional<Flag> flag = {};
    std::optional<std::size_t> strip = {}; ///< The index of the strip that has the flag or the cell.
    Offset offset = 0;                     ///< Of the cell. It may be after the end of the log.
};

/// A flag wins over a cell, and an earlier strip wins over a later one.
[[nodiscard]] StripHit hitTest(std::span<const Strip> strips, QPointF at);

} // namespace minikafka::ui

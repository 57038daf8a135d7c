// Where things are on the stage. Plain arithmetic, so it can be tested without a window.
//
//              oldest                        high watermark 10 |
//              [ 0 ][ 1 ][ 2 ][ 3 ][ 4 ][ 5 ][ 6 ][ 7 ][ 8 ][ 9 ]|[next]      strip
//                           [committed 5|                      | lag 5
//   analytics  -------------------------=======================|             lanes
//                                                   |position 8]
//   whole log  (=====================================================)       overview
//              ^ plotLeft                                      ^ plotRight
#pragma once

#include "core/kafka/api/snapshot.h"

#include <QRectF>

namespace minikafka::ui {

/// A broker's card, beside its copy.
struct CardLayout {
    QRectF frame, name, role;
    QRectF pause, stop, more; ///< Its buttons. A low card has no room for the first.
    bool isLow = false;
};

struct StageLayout {
    double unit = 1; ///< Everything grows with the window, for the back of the room.
    double plotLeft = 0;
    double plotRight = 0;
    double laneHeight = 0;
    QRectF labels, strip, lanes, overview;
    QRectF segments, batches; ///< Between the labels and the strip. They have no height over a plain log.
    int copies = 0;           ///< If there are any, the strip is divided into a row for each.

    struct Contents {
        Offset highWatermark = 0; ///< The right margin must hold the widest lag that it allows.
        double nameWidth = 0;     ///< Of the longest group name, at a unit of 1.
        int laneCount = 0;
        bool isPresented = false; ///< Fewer cells, and so larger type.
        bool hasSegments = false;
        bool hasArrows = false; ///< They hang under the strip.
        int copies = 0;
    };
    static StageLayout of(QSizeF size, Contents contents);

    [[nodiscard]] int laneCapacity() const;
    [[nodiscard]] QRectF laneRect(int row) const;
    [[nodiscard]] QRectF copyRect(int row) const;
    [[nodiscard]] CardLayout cardOf(int row) const;
    /// The width at which a whole number of readable cells fills the plot.
    [[nodiscard]] double naturalCellWidth() const;
};

/// Which offsets are between plotLeft and plotRight.
struct Viewport {
    double first = 0; ///< The offset at plotLeft. It has a fraction while scrolling.
    double cellWidth = 1;
    double plotLeft = 0;
    double plotRight = 0;

    /// The boundary before `offset`, which is where a flag stands.
    [[nodiscard]] double xOf(double offset) const { return plotLeft + ((offset - first) * cellWidth); }
    [[nodiscard]] double offsetAt(double x) const { return first + ((x - plotLeft) / cellWidth); }
    [[nodiscard]] double span() const { return (plotRight - plotLeft) / cellWidth; }
    /// Snaps `x` to a boundary from `lowest` to `highest`.
    [[nodiscard]] Offset nearestBoundary(double x, Offset lowest, Offset highest) const;
    /// How many offsets share a band: 1 while cells are wide enough to see, then a power of two.
    [[nodiscard]] std::int64_t bandSize() const;
};

/// The lowest offset that is drawn: the log start, less a few that have expired.
[[nodiscard]] Offset firstShown(const PartitionInfo& partition);

/// Which way a flag's banner flies from its pole.
enum class Side { Left, Right };

/// The left edge of a banner. It flies to the `preferred` side unless that would leave `lowest`…`highest`.
[[nodiscard]] double bannerLeft(double poleX, double width, Side preferred, double lowest, double highest);

/// The smallest of 1, 2, 5, 10, 20… that is at least `least`.
[[nodiscard]] std::int64_t roundStep(double least);
/// A safe conversion, whatever a hand-edited file has put into `value`.
[[nodiscard]] Offset floorToOffset(double value);

} // namespace minikafka::ui

// Where things are in the topic view. This is plain arithmetic, so it can be tested without a window.
//
//              oldest                        high watermark 10 |
//              [ 0 ][ 1 ][ 2 ][ 3 ][ 4 ][ 5 ][ 6 ][ 7 ][ 8 ][ 9 ]|[next]      strip
//                           [committed 5|                      | lag 5
//   analytics  -------------------------=======================|             lanes
//                                                   |position 8]
//   whole log  (=====================================================)       overview
//              ^ plotLeft                                      ^ plotRight
#pragma once

#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

struct StageLayout {
    double unit = 1; ///< Everything grows with the window, so that the back of a room can read it.
    double plotLeft = 0;
    double plotRight = 0;
    double laneHeight = 0;
    QRectF labels, strip, lanes, overview;
    QRectF segments, batches; ///< Between the labels and the strip. They have no height over a plain log.
    int replicaCount = 0;     ///< If it is not 0, the strip is divided into a row for each replica.
    // Only on a topic that has a share group. In a low view, the two areas under the lanes have no height.
    bool hasQueues = false;
    QRectF workers, order;

    struct Contents {
        Offset highWatermark = 0; ///< The right margin must be wide enough for a lag of this size.
        double nameWidth = 0;     ///< Of the longest group name, at a unit of 1.
        int laneCount = 0;
        bool isPresented = false; ///< Fewer cells, and so larger type.
        bool hasSegments = false;
        bool hasArrows = false; ///< Compaction's arrows need room under the strip.
        int replicaCount = 0;
        bool hasQueues = false;
    };
    static StageLayout of(QSizeF size, Contents contents);

    [[nodiscard]] int laneCapacity() const { return std::max(static_cast<int>(lanes.height() / laneHeight), 1); }
    [[nodiscard]] QRectF laneRect(int row) const
    {
        return {lanes.left(), lanes.top() + (row * laneHeight), lanes.width(), laneHeight};
    }
    /// The width at which a whole number of readable cells fills the plot.
    [[nodiscard]] double naturalCellWidth() const
    {
        const double width = plotRight - plotLeft;
        return width / std::max(std::floor(width / ((hasQueues ? 66 : replicaCount > 0 ? 54 : 60) * unit)), 1.0);
    }
};

inline constexpr double orderRowHeight = 19; ///< At a unit of 1.

/// The lowest offset that is drawn: the log start, less a few that have expired.
[[nodiscard]] inline Offset firstShown(const PartitionInfo& partition)
{
    return std::max<Offset>(partition.logStartOffset - expiredShown, 0);
}

} // namespace minikafka::ui

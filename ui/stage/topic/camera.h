// Which part of the log is in view: scrolling, zooming and following the end. It knows nothing of widgets.
#pragma once

#include "ui/stage/strip/glide.h"
#include "ui/stage/topic/geometry.h"

namespace minikafka::ui {

class Camera {
public:
    /// Call it whenever the view or the log changes size. While a flag `isHeld`, the camera does not follow the end.
    void frame(const StageLayout& layout, const PartitionInfo& partition, bool glides, bool isHeld, Milliseconds now);

    [[nodiscard]] Viewport viewport(Milliseconds now) const { return viewportFrom(m_first.at(now)); }
    /// The viewport at the end of the current glide.
    [[nodiscard]] Viewport destination() const { return viewportFrom(m_first.target()); }
    [[nodiscard]] bool isMoving(Milliseconds now) const { return m_first.isMoving(now); }
    /// What to ask the engine for: what is in view, and as much again on each side, ready for scrolling.
    [[nodiscard]] View wantedView(bool isHeld) const;

    [[nodiscard]] bool followsEnd() const { return m_follows; }
    void setFollowsEnd(bool follows, Milliseconds now);

    /// Scrolling away from the end stops following it, and scrolling back to it follows again.
    void scrollTo(double first);
    /// Scrolls to `offsets`, unless they are already in view.
    void reveal(OffsetRange offsets, Milliseconds now);
    /// Keeps the offset at `anchorX` where it is, unless the camera follows the end.
    void zoomBy(double factor, double anchorX);
    void resetZoom() { zoomBy(1 / m_zoom, m_layout.plotLeft); }
    void showWholeLog()
    {
        m_follows = true;
        zoomBy(std::min(wholeLogZoom(), 1.0) / m_zoom, m_layout.plotLeft);
    }
    /// Zooms out, if need be, until this many offsets are in view.
    void makeRoomFor(std::int64_t offsets);

private:
    [[nodiscard]] Viewport viewportFrom(double first) const
    {
        return {first, m_layout.naturalCellWidth() * m_zoom, m_layout.plotLeft, m_layout.plotRight};
    }
    [[nodiscard]] double lastFirst() const;
    [[nodiscard]] double clamped(double first) const
    {
        return std::clamp(first, static_cast<double>(firstShown(m_partition)), lastFirst());
    }
    [[nodiscard]] double wholeLogZoom() const;
    void clampZoom();
    void moveTo(double first, bool glides, Milliseconds now);

    StageLayout m_layout = StageLayout::of({800, 300}, {});
    PartitionInfo m_partition;
    Glide m_first;
    double m_zoom = 1;
    bool m_follows = true;
};

} // namespace minikafka::ui

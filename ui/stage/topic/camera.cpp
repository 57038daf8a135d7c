#include "ui/stage/topic/camera.h"

namespace minikafka::ui {

void Camera::frame(const StageLayout& layout, const PartitionInfo& partition, bool glides, bool isHeld,
                   Milliseconds now)
{
    m_layout = layout;
    m_partition = partition;
    clampZoom();
    moveTo(m_follows && !isHeld ? lastFirst() : m_first.target(), glides, now);
}

View Camera::wantedView(bool isHeld) const
{
    const Viewport view = destination();
    const Offset span = floorToOffset(std::min(view.span() * 1.2, 1e18)) + 2;
    View wanted;
    wanted.followsEnd = m_follows && !isHeld;
    wanted.bandSize = view.bandSize();
    wanted.firstOffset = wanted.followsEnd ? 0 : floorToOffset(view.first) - span;
    wanted.span = (wanted.followsEnd ? 2 : 3) * span;
    return wanted;
}

void Camera::setFollowsEnd(bool follows, Milliseconds now)
{
    m_follows = follows;
    if (follows)
        moveTo(lastFirst(), true, now);
}

void Camera::scrollTo(double first)
{
    const double before = m_first.target();
    m_first.jumpTo(clamped(first));
    if (m_first.target() != before)
        m_follows = m_first.target() >= lastFirst();
}

void Camera::reveal(OffsetRange offsets, Milliseconds now)
{
    constexpr double slack = 1e-6;
    const Viewport view = destination();
    const auto end = static_cast<double>(offsets.end);
    const double first = std::max(static_cast<double>(offsets.first), end - view.span());
    if (first >= view.first - slack && end <= view.first + view.span() + slack)
        return;
    moveTo(std::floor(((first + end - view.span()) / 2) + 0.5), true, now);
    m_follows = m_first.target() >= lastFirst();
}

void Camera::zoomBy(double factor, double anchorX)
{
    const double anchor = destination().offsetAt(anchorX);
    m_zoom *= factor;
    clampZoom();
    const double first = anchor - ((anchorX - m_layout.plotLeft) / destination().cellWidth);
    m_first.jumpTo(m_follows ? lastFirst() : clamped(first));
}

void Camera::makeRoomFor(std::int64_t offsets)
{
    if (const double factor = destination().span() / static_cast<double>(offsets); factor < 1)
        zoomBy(factor, m_layout.plotLeft);
}

/// The first offset in view when the high watermark is at plotRight. The camera cannot scroll further.
double Camera::lastFirst() const
{
    return std::max(static_cast<double>(m_partition.highWatermark) - destination().span(),
                    static_cast<double>(firstShown(m_partition)));
}

double Camera::wholeLogZoom() const
{
    const auto length = static_cast<double>(std::max<Offset>(m_partition.highWatermark - firstShown(m_partition), 1));
    return (m_layout.plotRight - m_layout.plotLeft) / length / m_layout.naturalCellWidth();
}

void Camera::clampZoom()
{
    constexpr double closest = 3.5;
    constexpr double alwaysAllowed = 0.25;
    m_zoom = std::clamp(m_zoom, std::min(wholeLogZoom(), alwaysAllowed), closest);
}

void Camera::moveTo(double first, bool glides, Milliseconds now)
{
    // A longer glide would pass over records that the snapshot does not hold.
    m_first.moveTo(clamped(first), now, glides ? destination().span() * 1.2 : 0);
}

} // namespace minikafka::ui

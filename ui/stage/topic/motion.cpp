#include "ui/stage/topic/motion.h"

namespace minikafka::ui {
namespace {

void follow(std::optional<Glide>& glide, std::optional<Offset> target, bool jumps, Milliseconds now)
{
    if (!target)
        glide.reset();
    else if (!glide || jumps)
        glide.emplace().jumpTo(static_cast<double>(*target));
    else
        glide->moveTo(*target, now);
}

} // namespace

void StageMotion::followHighWatermark(Offset highWatermark, Milliseconds now)
{
    constexpr Milliseconds floodGap{90};
    const auto before = std::exchange(m_knownHighWatermark, highWatermark);
    const bool grew = before && highWatermark > *before;
    m_flooded = !m_appended.offsets.isEmpty() && now - m_appended.started < floodGap;
    if (grew)
        m_appended = {{*before, highWatermark}, {}, now};

    m_highWatermark.moveTo(highWatermark, now, grew && !m_flooded ? HUGE_VAL : 0);
    m_flooded = m_flooded && grew;
}

void StageMotion::followLanes(const std::vector<Lane>& shown, Milliseconds now)
{
    std::map<std::string, FlagMotion> kept;
    for (const Lane& lane : shown) {
        FlagMotion& motion = kept[lane.group] = flags(lane.group);
        if (m_flags.contains(lane.group) && !motion.position && lane.consumer.position)
            motion.position = motion.committed.value_or(Glide{}); // A new position starts to glide from the commit.
        follow(motion.committed, lane.committed, m_flooded, now);
        follow(motion.position, lane.consumer.position, m_flooded, now);
    }
    m_flags = std::move(kept);
}

bool StageMotion::isMoving(Milliseconds now) const
{
    const auto moves = [&](const std::optional<Glide>& glide) { return glide && glide->isMoving(now); };
    return m_highWatermark.isMoving(now) || m_appended.progress(now) < 1 || m_read.progress(now) < 1
           || std::ranges::any_of(
               m_flags, [&](const auto& it) { return moves(it.second.committed) || moves(it.second.position); });
}

} // namespace minikafka::ui

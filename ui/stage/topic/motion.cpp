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
        glide->moveTo(static_cast<double>(*target), now);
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

    m_highWatermark.moveTo(static_cast<double>(highWatermark), now, grew && !m_flooded ? HUGE_VAL : 0);
    m_flooded = m_flooded && grew;
}

void StageMotion::followLanes(const std::vector<Lane>& shown, Milliseconds now)
{
    std::map<std::string, FlagMotion> flags;
    for (const Lane& lane : shown) {
        const auto known = m_flags.find(lane.group);
        FlagMotion motion = known == m_flags.end() ? FlagMotion{} : known->second;
        if (known != m_flags.end() && !motion.position && lane.consumer.position)
            motion.position = motion.committed.value_or(Glide{}); // A new position starts to glide from the commit.
        follow(motion.committed, lane.committed, m_flooded, now);
        follow(motion.position, lane.consumer.position, m_flooded, now);
        flags[lane.group] = motion;
    }
    m_flags = std::move(flags);
}

bool StageMotion::isMoving(Milliseconds now) const
{
    const auto moves = [&](const std::optional<Glide>& glide) { return glide && glide->isMoving(now); };
    return m_highWatermark.isMoving(now) || m_appended.progress(now) < 1 || m_read.progress(now) < 1
           || std::any_of(
               m_flags.begin(), m_flags.end(),
               [&](const auto& flag) { return moves(flag.second.committed) || moves(flag.second.position); });
}

const StageMotion::FlagMotion* StageMotion::flags(const std::string& group) const
{
    const auto found = m_flags.find(group);
    return found == m_flags.end() ? nullptr : &found->second;
}

} // namespace minikafka::ui

#include "ui/stage/topic/motion.h"

#include <cmath>

namespace minikafka::ui {
namespace {

double share(Milliseconds part, Milliseconds whole)
{
    return std::clamp(static_cast<double>(part.count()) / static_cast<double>(whole.count()), 0.0, 1.0);
}

void follow(std::optional<Glide>& glide, std::optional<Offset> target, bool jumps, Milliseconds now)
{
    if (!target)
        glide.reset();
    else if (!glide || jumps)
        glide.emplace().jumpTo(static_cast<double>(*target));
    else
        glide->glideTo(static_cast<double>(*target), now);
}

} // namespace

void Glide::jumpTo(double target)
{
    m_from = m_target = target;
}

void Glide::glideTo(double target, Milliseconds now)
{
    if (target == m_target)
        return;
    m_from = at(now);
    m_target = target;
    m_started = now;
}

double Glide::at(Milliseconds now) const
{
    const double left = std::pow(1 - share(now - m_started, duration), 3);
    return m_target + ((m_from - m_target) * left);
}

double Flash::progress(Milliseconds now) const
{
    return offsets.isEmpty() ? 1 : share(now - started, duration);
}

bool StageMotion::followHighWatermark(Offset highWatermark, Milliseconds now)
{
    constexpr Milliseconds floodGap{90};
    const auto before = std::exchange(m_knownHighWatermark, highWatermark);
    const bool grew = before && highWatermark > *before;
    m_flooded = !m_appended.offsets.isEmpty() && now - m_appended.started < floodGap;
    if (grew)
        m_appended = {{*before, highWatermark}, {}, now};

    if (grew && !m_flooded)
        m_highWatermark.glideTo(static_cast<double>(highWatermark), now);
    else if (before != highWatermark)
        m_highWatermark.jumpTo(static_cast<double>(highWatermark));
    m_flooded = m_flooded && grew;
    return grew;
}

void StageMotion::followLanes(const std::vector<Lane>& shown, Milliseconds now)
{
    std::map<std::string, FlagMotion> flags;
    for (const Lane& lane : shown) {
        const auto known = m_flags.find(lane.group);
        FlagMotion motion = known == m_flags.end() ? FlagMotion{} : known->second;
        if (known != m_flags.end() && !motion.position && lane.consumer.position)
            motion.position = motion.committed.value_or(Glide{}); // A consumer sets out from the commit.
        follow(motion.committed, lane.committed, m_flooded, now);
        follow(motion.position, lane.consumer.position, m_flooded, now);
        flags[lane.group] = motion;
    }
    m_flags = std::move(flags);
}

void StageMotion::flashRead(OffsetRange offsets, std::optional<std::string> group, Milliseconds now)
{
    m_read = {offsets, std::move(group), now};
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

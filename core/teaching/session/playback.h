// Ties virtual time to the wall. Its owner says how far off the next happening is; this waits that long, divided by
// the speed, and then asks the owner to make it happen. While nothing is due, no virtual time passes at all.
#pragma once

#include "core/teaching/commands/command.h"
#include "core/teaching/inspect/snapshot.h"

namespace minikafka {

/// Step passes over heartbeats that lead to nothing, but not for ever.
inline constexpr Milliseconds longestQuietStep{60'000};

class Playback {
public:
    using NextIn = std::function<std::optional<Milliseconds>()>;

    Playback(Clock& wall, NextIn nextIn, std::function<void()> playNext);
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;

    void setPaused(bool paused);
    /// Carries out a pause, a resume or a change of speed, and says so. Nothing for any other move.
    std::optional<std::string> apply(const command::Time& time);
    /// Call it whenever `nextIn` may give another answer.
    void reschedule();

    [[nodiscard]] bool isPaused() const { return m_isPaused; }
    [[nodiscard]] TimeState state() const { return {m_isPaused, m_speedPercent, m_nextIn().has_value()}; }

private:
    Clock& m_wall;
    NextIn m_nextIn;
    std::function<void()> m_playNext;
    bool m_isPaused = false;
    int m_speedPercent = 100;
    std::optional<Milliseconds> m_since; ///< When the last happening was due on the wall.
    Timer m_timer;
};

} // namespace minikafka

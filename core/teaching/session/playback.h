// Plays virtual time against the wall clock. The owner says how long it is until the next step. Playback waits that
// long, divided by the speed, and then asks the owner to play the step. While nothing is due, no virtual time passes at
// all.
#pragma once

#include "core/teaching/inspect/snapshot.h"

namespace minikafka {

/// The Step command skips heartbeats that cause no event, but it skips at most this much time.
inline constexpr Milliseconds longestQuietStep{60'000};

class Playback {
public:
    using NextIn = std::function<std::optional<Milliseconds>()>;

    Playback(Clock& wall, NextIn nextIn, std::function<void()> playNext)
        : m_wall(wall)
        , m_nextIn(std::move(nextIn))
        , m_playNext(std::move(playNext))
    {
    }
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;

    void setPaused(bool paused);
    /// Carries out a pause, a resume or a change of speed, and returns a sentence about it. Ignores other moves.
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
    std::optional<Milliseconds> m_since; ///< When the last step was due, on the wall clock.
    Timer m_timer;
};

} // namespace minikafka

// The clock of the workspace's teaching clients. It can be paused, stepped and sped up, while the broker and the
// outside clients stay on the wall clock. It never goes back: nothing in a workspace is undone.
#pragma once

#include "core/base/io/virtual_clock.h"
#include "core/teaching/session/playback.h"

namespace minikafka {

class ClientTime {
public:
    /// `settle` is called after each tick. It must finish the work that the tick began, because many ticks may pass
    /// before the event loop runs again.
    ClientTime(Clock& wall, std::function<void()> settle, std::function<void()> changed);

    [[nodiscard]] Clock& clock() { return m_clock; }
    [[nodiscard]] TimeState state() const { return m_playback.state(); }

    /// For a command of Target::Time. A wait answers once the clients have run for that long. While paused, they do
    /// all of that at once, unless at `producingRate` records a second it is too much.
    void perform(const Command& command, std::int64_t producingRate, Reply<std::string> reply);
    /// Call it after each command: a client that has just started does its first work as part of that command.
    void catchUp();
    /// Call it for each event. The Step command stops at a tick in which an event happened.
    void noteEvent() { ++m_events; }

private:
    Result<std::string> move(const command::Time& time);
    [[nodiscard]] std::optional<Milliseconds> nextIn() const;
    void advance(Milliseconds duration);
    void runTicks(Milliseconds duration);

    std::function<void()> m_settle;
    std::function<void()> m_changed;
    VirtualClock m_clock;
    std::multimap<Milliseconds, Reply<std::string>> m_waits; ///< By when each ends.
    Clock& m_wall;
    Playback m_playback{m_wall, [this] { return nextIn(); }, [this] { advance(nextIn().value_or(Milliseconds(0))); }};
    Timer m_catchUpTimer;
    std::uint64_t m_events = 0;
};

} // namespace minikafka

// A broker of its own, on a scratch folder and a virtual clock, in which time can go back.
//
// A log has no undo. So the sandbox keeps a *timeline* of everything that happened: each command, each
// request, each tick of a running client. To go back, it throws the broker away and replays the timeline up to the
// wanted point, which gives the same bytes because the engine is deterministic. That is also how a Kafka application
// rebuilds its state. Acting at an earlier point drops the part of the timeline that lay ahead.
#pragma once

#include "core/base/io/virtual_clock.h"
#include "core/teaching/commands/script.h"
#include "core/teaching/sandbox/scratch_disk.h"
#include "core/teaching/session/playback.h"
#include "core/teaching/session/session.h"

namespace minikafka {

class Sandbox {
public:
    /// These limits keep a replay short.
    static constexpr std::size_t maxSteps = 5'000;
    static constexpr std::int64_t maxRecordsMoved = 200'000;
    static constexpr std::int64_t maxBytesMoved = std::int64_t(256) << 20;

    struct Listener {
        std::function<void()> changed = [] {};
        /// The sandbox has moved to another point. When it moves forward, this is called at every point on the way.
        std::function<void()> moved = [] {};
        /// The timeline is about to get a new step at this point.
        std::function<void(std::size_t)> branched = [](std::size_t) {};
        /// Asked before each step. If it returns an error, the step fails with it.
        std::function<Result<void>()> mayGoOn = [] { return Result<void>{}; };
    };

    /// Only a sandbox that `isWatched` keeps what the charts and Activity need. Call begin() next.
    Sandbox(std::unique_ptr<ScratchDisk> disk, Clock& wall, bool isWatched);
    ~Sandbox();

    void setListener(Listener listener) { m_listener = std::move(listener); }

    /// Starts again with an empty timeline, whose point 0 is the state that `start` leads to. If one of its commands
    /// fails, that is the error, and the sandbox is usable as far as it got.
    Result<void> begin(Script start);
    /// Carries out any command. If it `isTyped`, the reply is what a console prints.
    void perform(const Command& command, bool isTyped, Reply<std::string> reply);
    /// Carries out actions, up to the first that fails.
    Result<void> play(const Script& script);
    void serve(const http::Request& request, http::Respond respond);
    /// Moves to a point of the timeline, and pauses there.
    Result<void> goTo(std::size_t point);
    void resume();

    /// Null only if its folder could not be made.
    [[nodiscard]] Session* session() { return m_session.get(); }
    [[nodiscard]] std::size_t point() const { return m_point; }
    /// The commands that lead to point 0.
    [[nodiscard]] const Script& start() const { return m_start; }
    [[nodiscard]] bool hasRunningClients() const { return m_clock->timeToNext().has_value(); }
    /// How many records have been written and read so far: a measure of what a replay costs.
    [[nodiscard]] std::int64_t recordsMoved() const { return m_load.records; }
    /// The first `count` steps of the timeline. Waits in a row become one wait.
    [[nodiscard]] Script steps(std::size_t count) const;
    /// A script that leads from an empty folder to the current point.
    [[nodiscard]] std::string script() const;
    [[nodiscard]] TimeState timeState() const { return m_playback.state(); }
    [[nodiscard]] SandboxState state() const;

private:
    Result<void> replayTo(std::size_t point);
    Result<void> replay(const Command& command);
    Result<void> stepForward();
    Result<void> letTimePass(Milliseconds duration);
    Result<std::string> moveInTime(const command::Time& time);
    void advance(Milliseconds duration);
    void finishStep(const Command& done);
    void addStep(const Command& command);
    void countLoad(const Event& event);
    void pauseAfterMove();
    [[nodiscard]] Result<void> checkRoom(const Command& next) const;
    [[nodiscard]] std::optional<Milliseconds> nextIn() const;

    struct Load {
        std::int64_t records = 0;
        std::int64_t bytes = 0;
        std::int64_t largestRecord = 0;
        std::int64_t appended = 0;
    };

    bool m_isWatched;
    Listener m_listener;
    std::unique_ptr<ScratchDisk> m_disk;
    Script m_start;
    std::vector<Command> m_timeline;
    std::size_t m_point = 0;
    std::uint64_t m_replays = 0;
    bool m_isReplaying = false;
    bool m_isPausedByMove = false; ///< Paused by a move in time, and not by the Pause button.
    std::uint64_t m_events = 0;
    bool m_isQuiet = false; ///< The last step so far is a wait in which nothing happened. The next tick extends it.
    Load m_load;
    std::unique_ptr<VirtualClock> m_clock = std::make_unique<VirtualClock>();
    std::unique_ptr<Session> m_session;
    Playback m_playback;
};

} // namespace minikafka

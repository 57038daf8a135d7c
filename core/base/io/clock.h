// The engine never asks the operating system for the time, and never sleeps. It asks a Clock, which in the app
// follows real time (system_clock.h) and in tests moves only when the test advances it.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>

namespace minikafka {

using Milliseconds = std::chrono::milliseconds;

/// Milliseconds since 1970 in UTC, as in a Kafka record.
using TimestampMs = std::int64_t;

class Clock;

/// A call that is due later. Destroying or replacing the Timer cancels it, so an object that keeps its timers as
/// members is never called after it is destroyed.
class [[nodiscard]] Timer {
public:
    Timer() = default;
    Timer(Timer&& other) noexcept : m_clock(std::exchange(other.m_clock, nullptr)), m_key(std::move(other.m_key)) {}
    Timer& operator=(Timer&& other) noexcept;
    ~Timer();

    [[nodiscard]] bool isPending() const;

private:
    friend class Clock;
    using Key = std::pair<Milliseconds, std::uint64_t>; ///< The due time, and a counter that keeps ties in order.

    Clock* m_clock = nullptr;
    Key m_key;
};

/// Must outlive its timers.
class Clock {
public:
    virtual ~Clock() = default;

    /// The date and time. It jumps when somebody sets the computer's clock, so use it only for timestamps.
    [[nodiscard]] virtual TimestampMs now() const = 0;
    /// Time since some fixed moment. It never goes back, so deadlines use it.
    [[nodiscard]] virtual Milliseconds uptime() const = 0;

    /// Calls `action` once, after `delay`. With no delay it runs when the work that is already waiting is done.
    Timer after(Milliseconds delay, std::function<void()> action);
    /// Like after(), for frequent calls that seldom have an effect, such as heartbeats. The Step command skips them.
    Timer routinely(Milliseconds delay, std::function<void()> action);
    /// Whether only routine calls are due next.
    [[nodiscard]] bool isNextRoutine() const;

protected:
    [[nodiscard]] std::optional<Milliseconds> nextDue() const;
    /// Runs what is due, oldest first. Timers that those calls start wait for the next round.
    void runDue();
    /// Notifies the subclass that `nextDue()` may now be earlier.
    virtual void scheduleChanged() {}

private:
    friend class Timer;
    struct Call {
        std::function<void()> action;
        bool isRoutine = false;
    };
    std::map<Timer::Key, Call> m_pending;
    std::uint64_t m_started = 0;
};

} // namespace minikafka

// Runs work at a steady rate. At a high rate, each tick does several items, as a real client sends batches.
#pragma once

#include "core/base/io/clock.h"

namespace minikafka {

class Pacer {
public:
    static constexpr int maxPerSecond = 10'000;

    explicit Pacer(Clock& clock) : m_clock(clock) {}
    Pacer(const Pacer&) = delete;
    Pacer& operator=(const Pacer&) = delete;

    /// `work` gets the number of items that are due, and may call `stop()`.
    void start(int perSecond, std::function<void(std::int64_t)> work);
    void stop();
    /// 0 when stopped.
    [[nodiscard]] int perSecond() const { return m_perSecond; }

private:
    void tick();

    Clock& m_clock;
    int m_perSecond = 0;
    Milliseconds m_startedAt{0};
    std::int64_t m_done = 0;
    std::function<void(std::int64_t)> m_work;
    Timer m_timer;
};

} // namespace minikafka

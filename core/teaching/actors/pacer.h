// Runs work at a steady rate. At a high rate, each tick does several items, as a real client sends batches.
#pragma once

#include "core/base/io/clock.h"

namespace minikafka {

class Pacer {
public:
    static constexpr int maxPerSecond = 10'000;

    /// `work` gets the number of items that are due, and may call `stop()`.
    Pacer(Clock& clock, std::function<void(std::int64_t)> work) : m_clock(clock), m_work(std::move(work)) {}
    Pacer(const Pacer&) = delete;
    Pacer& operator=(const Pacer&) = delete;

    void setRate(int perSecond);
    void stop() { setRate(0); }
    /// 0 when stopped.
    [[nodiscard]] int perSecond() const { return m_perSecond; }

private:
    void tick();

    Clock& m_clock;
    std::function<void(std::int64_t)> m_work;
    int m_perSecond = 0;
    Milliseconds m_startedAt{0};
    std::int64_t m_done = 0;
    Timer m_timer;
};

} // namespace minikafka

// A rate limit that allows a burst: tokens drip into a bucket, and each request or event takes some out.
#pragma once

#include "core/base/io/clock.h"

#include <algorithm>

namespace minikafka {

class TokenBucket {
public:
    using Duration = std::chrono::duration<double, std::milli>;

    /// It starts full, and gains one token in each `interval`.
    TokenBucket(int capacity, Duration interval) : m_timeToFill(interval * capacity), m_interval(interval) {}

    /// `now` is a Clock's uptime.
    [[nodiscard]] bool hasToken(Milliseconds now)
    {
        m_fullAt = std::max<Duration>(m_fullAt, now);
        return m_fullAt + m_interval <= now + m_timeToFill;
    }
    /// 0 if there is a token now.
    [[nodiscard]] Milliseconds timeUntilToken(Milliseconds now)
    {
        return hasToken(now) ? Milliseconds(0)
                             : std::chrono::ceil<Milliseconds>(m_fullAt + m_interval - m_timeToFill - now);
    }
    [[nodiscard]] bool isFull(Milliseconds now) const { return m_fullAt <= now; }
    /// The balance may go below zero, because the cost of a response is known only after it is sent.
    void spend(double tokens) { m_fullAt += m_interval * tokens; }
    [[nodiscard]] bool take(Milliseconds now)
    {
        const bool hasOne = hasToken(now);
        spend(hasOne ? 1 : 0);
        return hasOne;
    }

private:
    Duration m_timeToFill;
    Duration m_interval;
    Duration m_fullAt{0};
};

} // namespace minikafka

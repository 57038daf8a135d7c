// A rate limit that allows a burst: tokens drip into a bucket, and each request takes some out.
#pragma once

#include "core/base/io/clock.h"

#include <algorithm>

namespace minikafka::http {

class TokenBucket {
public:
    /// It starts full.
    TokenBucket(double capacity, double perSecond) : m_capacity(capacity), m_perSecond(perSecond), m_tokens(capacity) {}

    /// `now` is a Clock's uptime.
    [[nodiscard]] bool hasToken(Milliseconds now)
    {
        const std::chrono::duration<double> passed = now - std::exchange(m_filledAt, now);
        m_tokens = std::min(m_capacity, m_tokens + (passed.count() * m_perSecond));
        return m_tokens >= 1;
    }
    /// The balance may go below zero, because the cost of a response is known only after it is sent.
    void spend(double tokens) { m_tokens -= tokens; }
    [[nodiscard]] bool take(Milliseconds now)
    {
        const bool hasOne = hasToken(now);
        spend(hasOne ? 1 : 0);
        return hasOne;
    }

private:
    double m_capacity;
    double m_perSecond;
    double m_tokens;
    Milliseconds m_filledAt{0};
};

} // namespace minikafka::http

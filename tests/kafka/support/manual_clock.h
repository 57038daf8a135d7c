// A clock that moves only when a test says so.
#pragma once

#include "core/base/io/virtual_clock.h"

namespace minikafka::testing {

class ManualClock final : public VirtualClock {
public:
    ManualClock() { startTime = 1'800'000'000'000; }

    void advance(std::int64_t milliseconds) { VirtualClock::advance(Milliseconds(milliseconds)); }
};

} // namespace minikafka::testing

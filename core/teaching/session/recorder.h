// Reports each command and request that has had an effect, before it is answered. Running them again, in the same
// order, leads to the same state.
#pragma once

#include "core/teaching/commands/command.h"

#include <functional>

namespace minikafka {

struct Recorder {
    /// Returns whether it wants more commands. Empty if nothing is being recorded.
    std::function<bool(const Command&)> listener;

    void record(const Command& command)
    {
        if (listener && !listener(command))
            listener = {};
    }
};

} // namespace minikafka

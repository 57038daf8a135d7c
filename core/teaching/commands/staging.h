// What commands have asked the window to show. It is part of a session, so in a sandbox it goes back with the time.
#pragma once

#include "core/teaching/commands/command.h"

namespace minikafka {

struct ShowRequest {
    command::Show show;
    std::uint64_t number = 0; ///< Rises with each `show` command. The window acts when it changes.
};

struct Staging {
    RecordFollower follower;
    ShowRequest request = {};
};

} // namespace minikafka

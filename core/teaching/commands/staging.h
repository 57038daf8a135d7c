// What commands have asked the window to show. It is part of a session, so in a sandbox it goes back with the time.
#pragma once

#include "core/teaching/commands/command.h"

namespace minikafka {

struct ShowRequest {
    command::Show show;
    std::uint64_t number = 0; ///< Rises with each `show` command.
};

struct Staging {
    RecordFollower follower;
    /// The latest ones. A script may make several between two snapshots.
    std::vector<ShowRequest> requests = {};

    void request(const command::Show& show)
    {
        constexpr std::size_t mostKept = 32;
        requests.push_back({show, requests.empty() ? 1 : requests.back().number + 1});
        if (requests.size() > mostKept)
            requests.erase(requests.begin());
    }
};

} // namespace minikafka

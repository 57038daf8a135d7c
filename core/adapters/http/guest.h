// A *guest* is a client on the network that knows the join code. These types say how much of the broker it may use.
#pragma once

#include <cstdint>
#include <string>

namespace minikafka::http {

/// The limits for one guest. They are below the limits for all guests, so one endless loop cannot use up everything.
struct GuestShare {
    int requestsPerSecond; ///< A burst may be twice as large. Each 4 KiB sent or fetched counts as one more request.
    std::int64_t bytes;
    int topics;
    int groups;
    int members;
    int waiting;      ///< The most requests that may wait for a response at once, such as long polls.
    int students = 3; ///< How many students it may hand in work for.
};

struct GuestLimits {
    GuestShare named{100, std::int64_t(64) << 20, 5, 20, 4, 16};
    /// For guests that send only the code. They are identified by address, and a whole class may share one address.
    GuestShare byAddress{2'500, std::int64_t(256) << 20, 50, 500, 250, 500, 250};
    std::int64_t totalBytes = std::int64_t(1) << 30;
    int totalTopics = 500;
    int totalGuests = 2'000;
    int partitions = 6; ///< The most partitions in a topic that a guest creates.
};

/// What the teacher sees of a guest.
struct GuestInfo {
    int id = 0;
    std::string name; ///< Empty for a guest that is known only by its address.
    std::string address;
    bool isMuted = false;
    std::int64_t requests = 0;
    std::int64_t slowed = 0; ///< Refused for being too fast or too many. These are not in `requests`.
    std::int64_t bytes = 0;
    std::int64_t idleMs = 0;
    bool isTooFast = false; ///< Whether such a request was refused in the last 3 seconds.

    bool operator==(const GuestInfo&) const = default;
    [[nodiscard]] const std::string& label() const { return name.empty() ? address : name; }
    /// A visible student page sends a request every second, so a minute of silence means that the guest has left.
    [[nodiscard]] bool isConnected() const { return idleMs < 60'000; }
};

} // namespace minikafka::http

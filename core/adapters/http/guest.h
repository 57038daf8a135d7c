// Somebody from the network who knows the join code, and how much of the broker they may use.
#pragma once

#include <cstdint>
#include <string>

namespace minikafka::http {

/// What one guest may use. It is less than all guests may, so that one endless loop cannot use up the others' part.
struct GuestShare {
    int requestsPerSecond; ///< Twice as many may come at once. Each 4 KiB sent or fetched counts as one more.
    std::int64_t bytes;
    std::size_t topics;
    std::size_t groups;
    std::size_t members;
    int waiting; ///< Requests that have not been answered yet, such as long polls.
};

struct GuestLimits {
    GuestShare named{100, std::int64_t(64) << 20, 5, 20, 4, 16};
    /// For those who give only the code. They are told apart by address, and a whole class may be behind one.
    GuestShare byAddress{2'500, std::int64_t(256) << 20, 50, 500, 250, 500};
    std::int64_t totalBytes = std::int64_t(1) << 30;
    std::size_t totalTopics = 500;
    std::size_t totalGuests = 2'000;
    int partitions = 6; ///< In a topic that a guest creates.
};

/// What the teacher sees of one.
struct GuestInfo {
    int id = 0;
    std::string name; ///< Empty for one who is known only by address.
    std::string address;
    bool isMuted = false;
    std::int64_t requests = 0;
    std::int64_t slowed = 0; ///< How many more were refused for coming too fast.
    std::int64_t bytes = 0;
    std::int64_t idleMs = 0;
    bool isTooFast = false; ///< It has been slowed in the last few seconds.

    bool operator==(const GuestInfo&) const = default;
    [[nodiscard]] const std::string& label() const { return name.empty() ? address : name; }
    /// The student page asks every second while it is in view.
    [[nodiscard]] bool isConnected() const { return idleMs < 60'000; }
};

} // namespace minikafka::http

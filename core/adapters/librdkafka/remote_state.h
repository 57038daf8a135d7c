// The state of the connection to a real cluster.
#pragma once

#include "core/base/io/clock.h"

#include <string>
#include <vector>

namespace minikafka::remote {

struct RemoteState {
    enum class Phase { Connecting, Live, Disconnected };

    std::string servers;
    std::string unusedNotice = {}; ///< As in ClientSettings.
    bool allowsWrites = false;
    Phase phase = Phase::Connecting;
    std::string problem = {}; ///< Even a cluster that is Live may have a broker that cannot be reached.
    std::optional<TimestampMs> lastHeard = {};
    std::vector<std::pair<int, std::string>> brokers = {}; ///< Each broker's id and address.

    /// Whether the connection is lost, so that the data on screen is from the time `lastHeard`.
    [[nodiscard]] bool isStale() const { return phase == Phase::Disconnected && lastHeard; }
};

} // namespace minikafka::remote

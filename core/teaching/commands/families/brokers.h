// Commands that stop, start, pause and slow brokers, and move leaders.
#pragma once

#include "core/kafka/api/replication.h"

#include <variant>

namespace minikafka::command {

struct ActOnBroker {
    BrokerAct act = BrokerAct::Stop;
    int broker = 1;
    Milliseconds delay{0}; ///< For Slow.

    [[nodiscard]] BrokerAct selector() const { return act; }
    bool operator==(const ActOnBroker&) const = default;
};

/// With no topic, it applies to every topic.
struct ElectPreferred : std::monostate {};

/// Changes only the settings that are given.
struct ConfigureBrokers {
    std::optional<Milliseconds> pace = {};
    std::optional<Milliseconds> maxLag = {};

    bool operator==(const ConfigureBrokers&) const = default;
};

using BrokerActions = std::variant<ActOnBroker, ElectPreferred, ConfigureBrokers>;

} // namespace minikafka::command

// Commands for the window's own producer. Each topic has one.
#pragma once

#include "core/teaching/actors/producer_settings.h"
#include "core/teaching/actors/record_source.h"
#include "core/teaching/commands/traits.h"

#include <variant>

namespace minikafka::command {

struct Produce {
    RecordSource source;
    std::int64_t count = 1;

    bool operator==(const Produce&) const = default;
};
struct KeepProducing {
    RecordSource source;
    int perSecond = 0; ///< 0 stops the producer.

    [[nodiscard]] bool selector() const { return perSecond == 0; }
    bool operator==(const KeepProducing&) const = default;
};

/// Changes only the settings that are given.
struct ConfigureProducer {
    std::optional<std::int64_t> batchBytes = {};
    std::optional<Milliseconds> linger = {};
    std::optional<Codec> codec = {};
    std::optional<int> partition = {}; ///< anyPartition sends each record by its key again.
    std::optional<Acks> acks = {};
    std::optional<bool> isIdempotent = {};

    /// For a real cluster, these three settings are fixed when the client connects.
    [[nodiscard]] Traits needs() const { return codec || acks || isIdempotent ? NeedsFaults : NoTraits; }
    bool operator==(const ConfigureProducer&) const = default;
};

/// The producer's next acknowledgement does not arrive.
struct LoseAck : std::monostate {};
/// Sends the records that linger in the producer.
struct Flush : std::monostate {};

using ProducerActions = std::variant<Produce, KeepProducing, ConfigureProducer, LoseAck, Flush>;

} // namespace minikafka::command

// Commands for the consumer that a user works by hand. A group has one on each partition.
#pragma once

#include "core/teaching/actors/consumer_settings.h"

#include <variant>

namespace minikafka::command {

struct Consume {
    std::int64_t maxRecords = 1;

    bool operator==(const Consume&) const = default;
};
struct KeepConsuming {
    int perSecond = 0; ///< 0 stops the consumer.
    bool commits = true;

    [[nodiscard]] bool selector() const { return perSecond == 0; }
    bool operator==(const KeepConsuming&) const = default;
};

struct Commit {
    /// With no offset, the consumer commits its position. With an offset, this is a reset, like a commit over HTTP.
    std::optional<Offset> offset;

    bool operator==(const Commit&) const = default;
};

/// A reset, as `kafka-consumer-groups --reset-offsets` does it.
struct Rewind {
    enum class To { Start, Offset, Back, Time };
    To to = To::Start;
    std::int64_t amount = 0; ///< An offset, a count of offsets back from the commit, or a timestamp.

    bool operator==(const Rewind&) const = default;
};

struct Seek {
    Offset offset = 0;

    bool operator==(const Seek&) const = default;
};
/// With no topic, it crashes the group's consumers on every topic.
struct Crash : std::monostate {};

/// Changes only the settings that are given.
struct Configure {
    std::optional<CommitMode> commit = {};
    std::optional<Milliseconds> commitInterval = {};
    std::optional<bool> skipsDuplicates = {};
    std::optional<PoisonPolicy> poison = {};
    std::optional<CrashPoint> crash = {};
    std::optional<OffsetReset> reset = {};

    bool operator==(const Configure&) const = default;
};

using ConsumerActions = std::variant<Consume, KeepConsuming, Commit, Rewind, Seek, Crash, Configure>;

} // namespace minikafka::command

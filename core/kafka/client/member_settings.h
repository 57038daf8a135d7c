// How the window's members of one group are configured. Where a default is not Kafka's, it is so that a class can
// follow.
#pragma once

#include "core/kafka/client/consumer_settings.h"
#include "core/kafka/group/assignors.h"

namespace minikafka {

struct MemberSettings {
    static constexpr Milliseconds longest{1'800'000};

    group::Assignor assignor = group::Assignor::Range; ///< `partition.assignment.strategy`.
    std::int64_t maxPollRecords = 5;                   ///< Kafka's default is 500.
    Milliseconds maxPollInterval{300'000};             ///< How long one poll's records may take to process.
    Milliseconds sessionTimeout{10'000};               ///< Kafka's default is 45 s.
    Milliseconds processing{200};                      ///< For each record.
    bool commitsFirst = false;                         ///< Before processing, and not after it.
    OffsetReset reset = OffsetReset::Earliest;
    /// The pause before each step of a rebalance. A real consumer makes none.
    Milliseconds pace{700};

    bool operator==(const MemberSettings&) const = default;
};

} // namespace minikafka

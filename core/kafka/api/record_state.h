// A consumer group remembers one number for a partition. A share group remembers the state of each record:
//
//                 acquire                accept
//     Available ----------> Acquired -------------> Acknowledged
//         ^                  |    |
//         +------------------+    +---------------> Archived
//       release, or the lock        reject, or the last delivery
//       runs out                    that is allowed has failed
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace minikafka {

/// The numbers are those in __share_group_state.
enum class RecordState : std::uint8_t { Available = 0, Acquired = 1, Acknowledged = 2, Archived = 4 };

[[nodiscard]] inline std::string_view nameOf(RecordState state)
{
    constexpr std::array names{"available", "acquired", "acknowledged", "", "archived"};
    return names.at(static_cast<std::size_t>(state));
}

/// A record in one of these two states is never delivered again.
[[nodiscard]] inline bool isFinished(RecordState state)
{
    return state == RecordState::Acknowledged || state == RecordState::Archived;
}

/// What a worker says about a record that it holds. The numbers are those on the wire.
enum class AcknowledgeType : std::uint8_t {
    Gap,     ///< There is no record at that offset. Only a Kafka client says this.
    Accept,  ///< It is done.
    Release, ///< It has failed this time. Somebody should try again.
    Reject,  ///< It can never succeed.
    Renew,   ///< The worker needs more time.
};

[[nodiscard]] inline std::string_view nameOf(AcknowledgeType type)
{
    constexpr std::array names{"gap", "accept", "release", "reject", "renew"};
    return names.at(static_cast<std::size_t>(type));
}

} // namespace minikafka

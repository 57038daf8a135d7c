// The console's vocabulary. Reading a line, completing one and `help` all work from this one table, so they agree.
#pragma once

#include "core/teaching/commands/arguments.h"
#include "core/teaching/commands/command.h"

#include <array>
#include <span>

namespace minikafka {

struct Syntax {
    enum class Family {
        Topics,
        Producer,
        Consumer,
        Time,
        Question,
        Other,
        Storage,
        Lab,
        Members,
        Brokers,
        Data,
        Class
    };

    std::string_view name;
    /// CAPITALS stand for what the user supplies, [brackets] for what may be left out, and | separates choices.
    std::string_view arguments;
    Family family;
    std::string_view summary;
    /// Reads what follows the topic and the group. A question has none.
    Command::Action (*read)(Arguments&) = nullptr;

    /// Whether `partition=N` may say which of the topic's partitions is meant.
    [[nodiscard]] bool takesPartition() const;
    /// "consume TOPIC GROUP [COUNT]".
    [[nodiscard]] std::string usage() const;
};

[[nodiscard]] std::span<const Syntax> vocabulary();
[[nodiscard]] std::vector<std::string> commandNames();
/// In any letter case. Null if there is no such command.
[[nodiscard]] const Syntax* findSyntax(std::string_view name);
/// The error for a word that is no command, with a guess at what was meant.
[[nodiscard]] Error unknownCommand(std::string_view name);

/// In the order of their enumerations.
inline constexpr auto commitModeNames = std::to_array<std::string_view>({"manual", "before", "after", "timer"});
inline constexpr auto poisonPolicyNames = std::to_array<std::string_view>({"accept", "crash", "dead-letter"});

inline constexpr auto offsetResetNames = std::to_array<std::string_view>({"earliest", "latest", "none"});
inline constexpr auto maintenanceNames = std::to_array<std::string_view>({"roll", "expire", "compact", "clean"});
inline constexpr auto memberActNames
    = std::to_array<std::string_view>({"stop-member", "crash-member", "freeze", "thaw", "slow"});
inline constexpr auto shareActNames
    = std::to_array<std::string_view>({"share", "stop-sharing", "guests", "mute", "unmute", "freeze-writes",
                                       "unfreeze-writes", "share-topic", "unshare-topic"});
inline constexpr auto corruptionNames = std::to_array<std::string_view>({"tear", "flip", "delete-index"});

inline constexpr Milliseconds longestWait{3'600'000};

} // namespace minikafka

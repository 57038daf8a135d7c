// Commands for a group's members: consumers that join the group and share its partitions.
#pragma once

#include "core/teaching/actors/consumer_settings.h"

#include <variant>

namespace minikafka::command {

struct AddMembers {
    std::int64_t count = 1;
    std::string name = {};
    std::vector<std::string> otherTopics = {};

    bool operator==(const AddMembers&) const = default;
};

struct ActOnMember {
    enum class Act { Stop, Crash, Freeze, Thaw, Slow };
    Act act = Act::Stop;
    std::string member = {};
    std::optional<Milliseconds> processing = {}; ///< For Slow. With none, the member is as quick as the others again.

    [[nodiscard]] Act selector() const { return act; }
    bool operator==(const ActOnMember&) const = default;
};

/// Changes only the settings that are given.
struct ConfigureMembers {
    std::optional<group::Assignor> assignor = {};
    std::optional<std::int64_t> maxPollRecords = {};
    std::optional<Milliseconds> maxPollInterval = {};
    std::optional<Milliseconds> sessionTimeout = {};
    std::optional<Milliseconds> processing = {};
    std::optional<bool> commitsFirst = {};
    std::optional<OffsetReset> reset = {};
    std::optional<Milliseconds> pace = {};

    bool operator==(const ConfigureMembers&) const = default;
};

using MemberActions = std::variant<AddMembers, ActOnMember, ConfigureMembers>;

} // namespace minikafka::command

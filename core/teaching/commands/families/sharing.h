// Commands that share the broker with a class over the network. None is recorded.
#pragma once

#include <string>
#include <variant>

namespace minikafka::command {

struct Share {
    enum class Act { Start, Stop, List, Mute, Unmute, Freeze, Unfreeze, ShareTopic, UnshareTopic };
    Act act = Act::Start;
    std::string subject = {}; ///< An address to listen on, a guest, or a topic.

    [[nodiscard]] Act selector() const { return act; }
    bool operator==(const Share&) const = default;
};

using SharingActions = std::variant<Share>;

} // namespace minikafka::command

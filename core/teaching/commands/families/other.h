// Commands that the session answers itself: requests, questions and help.
#pragma once

#include "core/teaching/commands/curl.h"
#include "core/teaching/commands/experiment_name.h"

#include <variant>

namespace minikafka::command {

/// An HTTP request, handed straight to the routes: what an outside client did, in a form that can be replayed.
struct Request {
    HttpCall call;

    bool operator==(const Request&) const = default;
};

/// Sends the next requests of a real consumer's recorded exchange through the Kafka port's handlers.
struct Replay {
    std::int64_t count = 1;

    bool operator==(const Replay&) const = default;
};

/// A question, such as "lag". The same questions make up a lesson's goals. Each has an entry in ../facts/.
struct Ask {
    std::string fact;
    OffsetRange offsets = {}; ///< For the facts that concern certain records.
    std::optional<Experiment> experiment = {};

    [[nodiscard]] const std::string& selector() const { return fact; }
    bool operator==(const Ask&) const = default;
};

struct Help {
    std::string subject;

    bool operator==(const Help&) const = default;
};

using OtherActions = std::variant<Request, Replay, Ask, Help>;

} // namespace minikafka::command

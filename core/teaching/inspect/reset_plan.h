// Computes what an offset reset would do, so that the user can confirm it first. On a real cluster the commits may
// belong to somebody else, and Kafka cannot undo a reset.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/teaching/commands/command.h"

namespace minikafka {

struct ResetPlan {
    struct Move {
        int partition = 0;
        std::optional<Offset> from;
        Offset to = 0;
        Offset end = 0; ///< The high watermark.
    };

    std::string topic;
    std::string group;
    std::vector<Move> moves = {};
};

[[nodiscard]] bool isReset(const Command& command);
/// Fails, as the reset would, if the group is active or an offset is outside the log.
void planReset(Cluster& cluster, const Command& command, Reply<ResetPlan> reply);

} // namespace minikafka

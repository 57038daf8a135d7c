// What Activity says when the cluster is a real Kafka, where the usual sentence would speak of our own files.
#pragma once

#include "core/teaching/narration/narration.h"

namespace minikafka {

/// Nothing, if the usual sentence is also true of a real cluster.
[[nodiscard]] std::optional<Narration> narrateRemote(const Event& event, std::int64_t times);

} // namespace minikafka

// A rebalance, and what members do, in plain words.
#pragma once

#include "core/teaching/narration/narration.h"

namespace minikafka {

[[nodiscard]] Narration narrateGroup(const Event& event, const event::Rebalanced& it);
[[nodiscard]] Narration narrateGroup(const Event& event, const event::MemberNews& it);
/// `key "user-1" → murmur2 1404122828 % 3 = 2`, or why else the record went where it did.
[[nodiscard]] std::string routingText(const Routing& routing, int partition, bool isLastOfMany = false);

} // namespace minikafka

// The parts of a group's view (group_view.h) that only a share group has.
#pragma once

#include "core/teaching/narration/group_view.h"

namespace minikafka {

/// `known` is the group's description on that topic.
[[nodiscard]] GroupView viewQueue(const ShareGroupInfo& known, const TeachingClients& clients, const TopicInfo& topic);

/// For the console, like the output of `kafka-share-groups --describe`.
[[nodiscard]] std::string describeQueue(const GroupView& view);

/// "acquired by worker-1 for 21 s more, on the 2nd delivery".
[[nodiscard]] std::string inFlightText(const InFlightInfo& run);

/// A countdown in whole seconds: "21 s".
[[nodiscard]] std::string countdownText(Milliseconds left);

/// How many records the broker keeps a state for.
[[nodiscard]] std::int64_t rememberedCount(const SharePartitionInfo& queue);

} // namespace minikafka

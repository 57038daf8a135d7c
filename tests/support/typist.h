// Types console lines into anything that performs commands.
#pragma once

#include "core/teaching/session/script_player.h"

namespace minikafka::testing {

/// `lines` are separated by "; ". Returns the last one's answer, or the first error after "error: ".
std::string typeInto(const Perform& perform, std::string_view lines);

/// The files of every topic under a data folder, as one text. Timestamps are left out unless `withTimes`.
[[nodiscard]] std::string topicFiles(const std::string& folder, bool withTimes);

} // namespace minikafka::testing

// What a consumer does, in plain words.
#pragma once

#include "core/teaching/narration/narration.h"

namespace minikafka {

[[nodiscard]] Narration narrateConsumer(const Event& event, const event::Fetched& it, std::int64_t times);
[[nodiscard]] Narration narrateConsumer(const Event& event, const event::Committed& it, std::int64_t times);
[[nodiscard]] Narration narrateConsumer(const Event& event, const event::Sought& it);
[[nodiscard]] Narration narrateConsumer(const Event& event, const event::Crashed& it);
[[nodiscard]] Narration narrateConsumer(const Event& event, const event::Processed& it);

} // namespace minikafka

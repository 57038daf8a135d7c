// Each event in plain words: what happened, and one sentence on what that teaches.
#pragma once

#include "core/cluster/event.h"

namespace minikafka {

struct Narration {
    std::string headline;
    std::string sentence;

    bool operator==(const Narration&) const = default;
};

/// `times` is how many like events `event` stands for.
[[nodiscard]] Narration narrate(const Event& event, std::int64_t times = 1);

/// A group's name for showing to people: a name may be empty.
[[nodiscard]] std::string groupLabel(std::string_view group);
/// "5", or "5–7".
[[nodiscard]] std::string offsetsLabel(OffsetRange offsets);

} // namespace minikafka

// What a picture of a log keeps of its records.
#pragma once

#include "core/adapters/views/snapshot.h"

namespace minikafka {

inline constexpr std::int64_t maxBands = 2'000;
inline constexpr std::int64_t samplesPerBand = 4;

/// A record of __consumer_offsets `isCommit`, and is shown by what it means.
[[nodiscard]] RecordPreview previewOf(const Record& record, bool isCommit);

} // namespace minikafka

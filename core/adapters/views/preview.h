// Shortens a record to what a picture of a log needs.
#pragma once

#include "core/adapters/views/snapshot.h"

namespace minikafka {

inline constexpr std::int64_t maxBands = 2'000;
inline constexpr std::int64_t samplesPerBand = 4;

/// `isCommit` is true for a record of __consumer_offsets. Its preview shows the decoded commit, not the bytes.
[[nodiscard]] RecordPreview previewOf(const Record& record, bool isCommit);

} // namespace minikafka

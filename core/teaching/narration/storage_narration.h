// The part of narration.h that is about segments, batches and cleaning.
#pragma once

#include "core/teaching/narration/narration.h"

namespace minikafka {

/// The sentence for one append to a log of segments.
[[nodiscard]] std::string describeBatches(const event::Appended& appended);

[[nodiscard]] Narration narrateStorage(const std::string& topic, const event::SettingsChanged& it);
[[nodiscard]] Narration narrateStorage(const std::string& topic, const event::Converted& it);
[[nodiscard]] Narration narrateStorage(const std::string& topic, const event::Rolled& it);
[[nodiscard]] Narration narrateStorage(const std::string& topic, const event::Expired& it);
[[nodiscard]] Narration narrateStorage(const std::string& topic, const event::Compacted& it);
[[nodiscard]] Narration narrateStorage(const std::string& topic, const event::Found& it);
[[nodiscard]] Narration narrateStorage(const std::string& topic, const event::Corrupted& it);
[[nodiscard]] Narration narrateStorage(const std::string& topic, const event::Lingering& it);

/// "…0012.log": enough of a segment's name to tell it from the others.
[[nodiscard]] std::string shortSegmentName(Offset baseOffset, std::string_view extension = ".log");
/// "Read 192 bytes. A scan from the start would read 864."
[[nodiscard]] std::string lookupVerdict(const Lookup& lookup);
/// "Compaction removed it: offset 4 has a later value for key a."
[[nodiscard]] std::string describeRemoval(const Removal& removal);

} // namespace minikafka

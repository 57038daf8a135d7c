// The controller's small files. Each is one JSON object with a format version, and is always replaced as a whole.
#pragma once

#include "core/base/io/files.h"
#include "core/base/json/tree.h"

namespace minikafka {

/// Fails with NotFound, with Corrupt if the file is damaged, and with Unavailable if its format is newer.
Result<json::Tree> loadStateFile(FileSystem& disk, const Path& path);
/// Writes the format version, and then `members`.
Result<void> storeStateFile(FileSystem& disk, const Path& path, const json::TreeObject& members, Durability durability);

/// Nothing if the member is missing, is no whole number, or is out of range.
[[nodiscard]] inline std::optional<std::int64_t> numberIn(const json::Tree& object, std::string_view name,
                                                          std::int64_t lowest, std::int64_t highest = INT64_MAX)
{
    const auto value = json::integerOf(json::memberOf(object, name));
    return value >= lowest && value <= highest ? value : std::nullopt;
}

} // namespace minikafka

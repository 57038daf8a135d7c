// The options of an import, an export and a search. docs/data.md has the rules.
#pragma once

#include "core/kafka/log/transaction_index.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace minikafka::transfer {

/// Json is JSON Lines or a JSON array: the content of the file shows which. KeyValue is what Kafka's console consumer
/// prints: a key, a tab and a value.
enum class Format { Json, Csv, Lines, KeyValue };
inline constexpr auto formatNames = std::to_array<std::string_view>({"json", "csv", "lines", "key-value"});

inline constexpr std::string_view csvExportHeader = "partition,offset,time,key,value,headers";

/// An option that is not set is worked out from the file.
struct ImportOptions {
    std::string file;
    std::optional<Format> format = {};
    std::optional<std::string> key = {}; ///< A column or a member. Empty for no key.
    std::optional<bool> hasHeader = {};
    std::optional<char> separator = {};
    std::string encoding = {};
    bool isWhole = false;     ///< Each row is a value, even if it looks like a record with a key and a value.
    std::string shownAs = {}; ///< The name for messages, if `file` is only a copy of standard input.
    std::optional<std::int64_t> headerLine = {}; ///< From 1. The lines above it are skipped.
    /// With false, the records get the time of the import. If it is not set, they keep their times, but the import is
    /// refused if a time is in the future or would make a record expire at once.
    std::optional<bool> keepsTimes = {};

    bool operator==(const ImportOptions&) const = default;
};

struct ExportOptions {
    std::string file;
    std::optional<Format> format = {}; ///< By default the file's suffix decides, or it is JSON Lines.
    bool replaces = false;             ///< Whether to write over an existing file.
    std::string shownAs = {};          ///< As for an import.
    Isolation isolation = Isolation::ReadCommitted;
};

/// A record must match every part that is given.
struct Query {
    std::optional<std::string> key = {}; ///< The whole key.
    std::string text = {};               ///< Anywhere in the key, the value or a header, in any letter case.
    Isolation isolation = Isolation::ReadCommitted;
};

/// Finds a format by one of its usual names, or by a file's suffix.
[[nodiscard]] std::optional<Format> findFormat(std::string_view name);
/// Accepts ",", ";", "|", "tab", "comma", "semicolon" and "bar".
[[nodiscard]] std::optional<char> findSeparator(std::string_view name);
[[nodiscard]] std::string nameOfSeparator(char separator);

} // namespace minikafka::transfer

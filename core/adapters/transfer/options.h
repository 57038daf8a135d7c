// What can be said about a file that goes in or out, and about a search. docs/data.md has the rules.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace minikafka::transfer {

/// JSON Lines and a JSON array are told apart by the file itself.
/// KeyValue is what Kafka's console consumer prints: a key, a tab and a value.
enum class Format { Json, Csv, Lines, KeyValue };
inline constexpr auto formatNames = std::to_array<std::string_view>({"json", "csv", "lines", "key-value"});

inline constexpr std::string_view csvExportHeader = "partition,offset,time,key,value,headers";

/// What is left open is worked out from the file.
struct ImportOptions {
    std::string file;
    std::optional<Format> format = {};
    std::optional<std::string> key = {}; ///< A column or a member. Empty for no key.
    std::optional<bool> hasHeader = {};
    std::optional<char> separator = {};
    std::string encoding = {};
    bool isWhole = false;     ///< Each row is a value, even if it looks like a record with a key and a value.
    std::string shownAs = {}; ///< The name for messages, if `file` is only a copy of standard input.
    std::optional<std::int64_t> headerLine = {}; ///< From 1. The lines above it are passed over.
    /// If not, the records get the time of the import. Left open, they keep their times unless that would do harm.
    std::optional<bool> keepsTimes = {};

    bool operator==(const ImportOptions&) const = default;
};

struct ExportOptions {
    std::string file;
    std::optional<Format> format = {}; ///< By the file's name, and else JSON Lines.
    bool replaces = false;             ///< A file that is there already.
    std::string shownAs = {};          ///< As for an import.

    bool operator==(const ExportOptions&) const = default;
};

/// A record must match all that is given.
struct Query {
    std::optional<std::string> key = {}; ///< Exactly.
    std::string text = {};               ///< Anywhere in the key, the value or a header, in any letter case.

    bool operator==(const Query&) const = default;
};

/// A format by any of the names that people use for it, or a file's suffix.
[[nodiscard]] std::optional<Format> findFormat(std::string_view name);
/// ",", ";", "|", "tab", "comma", "semicolon".
[[nodiscard]] std::optional<char> findSeparator(std::string_view name);
[[nodiscard]] std::string nameOfSeparator(char separator);

} // namespace minikafka::transfer

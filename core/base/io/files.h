// Recipes for small files, written once on top of FileSystem because the order of their steps matters.
#pragma once

#include "core/base/io/file_system.h"

namespace minikafka {

/// What has happened to a change by the time that it is acknowledged.
enum class Durability {
    Written, ///< The operating system has it: it survives `kill -9`. Kafka's default too.
    Synced,  ///< The device has it: it survives a power cut.
};

/// Up to `maxBytes` from `position`.
Result<std::string> readPart(File& file, FilePosition position, std::int64_t maxBytes);

/// Fails with TooLarge, before reading anything, if the file is longer than `maxBytes`.
Result<std::string> readWhole(FileSystem& disk, const Path& path, std::int64_t maxBytes);

/// Creates or empties the file, and writes `content`. A crash may leave only a part of it.
Result<void> writeFile(FileSystem& disk, const Path& path, std::string_view content, Durability durability);

/// Replaces a file's content so that a crash at any point leaves the whole old content or the whole new one.
Result<void> replaceFile(FileSystem& disk, const Path& path, std::string_view content, Durability durability);

/// Like replaceFile(), for a file that the user named. The draft gets an unused name: `path`.tmp may be the user's.
Result<void> saveUsersFile(FileSystem& disk, const Path& path, std::string_view content);

/// An unused path beside `path`, such as `log.jsonl.torn-1`.
[[nodiscard]] Path freeName(FileSystem& disk, const Path& path, std::string_view reason);

/// Copies `path`, from `start` to its end, into a new file beside it, such as `log.jsonl.torn-1`, and returns that
/// file's name. Recovery calls this before it cuts or overwrites anything, so that it destroys nothing.
Result<std::string> setAside(FileSystem& disk, const Path& path, FilePosition start, std::string_view reason);

} // namespace minikafka

// The three system calls that move bytes, with what a careful program must do around them: go on after a short count or
// an interruption, and turn a failure into a sentence. `path` is only for that sentence.
#pragma once

#include "core/base/io/disk_calls.h"
#include "core/base/io/file_system.h"

#include <cerrno>
#include <optional>

namespace minikafka::posix {

inline constexpr unsigned newFileMode = 0666; // The user's umask narrows it.

[[nodiscard]] ErrorCode codeFor(int number);
[[nodiscard]] tl::unexpected<Error> cannot(const char* action, const Path& path, int number = errno);

/// Reads fewer bytes than `buffer` holds only at the end of the file.
Result<std::size_t> read(int descriptor, const Path& path, FilePosition position, std::span<char> buffer,
                         DiskCalls& calls);
/// Without a position, writes at the end of a file that was opened for appending.
Result<void> write(int descriptor, const Path& path, std::optional<FilePosition> position, std::string_view bytes,
                   DiskCalls& calls);
Result<void> sync(int descriptor, const Path& path, DiskCalls& calls);

} // namespace minikafka::posix

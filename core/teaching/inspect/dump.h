// `minikafka dump`: what is in a segment, an index or a whole topic, in words. It takes no lock and changes nothing.
#pragma once

#include "core/base/io/file_system.h"

#include <functional>

namespace minikafka {

/// Is given each line, and answers whether anybody is still reading.
using PrintLine = std::function<bool(const std::string&)>;

/// Answers with how many faults it found.
Result<std::int64_t> dump(FileSystem& disk, const Path& path, const PrintLine& print);

} // namespace minikafka

// `minikafka dump`: what is in a segment, an index or a whole topic, in words. It takes no lock and changes nothing.
#pragma once

#include "core/base/io/file_system.h"

#include <functional>

namespace minikafka {

/// Called for each line of output. Returns false if nobody reads the output any more.
using PrintLine = std::function<bool(const std::string&)>;

/// Returns the number of faults that it found.
Result<std::int64_t> dump(FileSystem& disk, const Path& path, const PrintLine& print);

} // namespace minikafka

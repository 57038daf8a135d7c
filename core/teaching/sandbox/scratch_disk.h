// Where a sandbox keeps its files. They are thrown away at each replay, and when the sandbox closes.
#pragma once

#include "core/base/io/file_system.h"

#include <functional>

namespace minikafka {

class ScratchDisk {
public:
    virtual ~ScratchDisk() = default;

    /// Removes all files, and returns the path of the folder to use. No file may be open.
    virtual Result<Path> clear() = 0;
    /// Valid until the next clear().
    [[nodiscard]] virtual FileSystem& files() = 0;
};

/// Each call gives a disk whose files are separate from those of every other.
using MakeScratchDisk = std::function<std::unique_ptr<ScratchDisk>()>;

} // namespace minikafka

// Scratch disks in the system's temporary folder. A sandbox's files are then real, and `cat` shows them.
#pragma once

#include "core/teaching/sandbox/scratch_disk.h"

namespace minikafka {

/// `real` must outlive the disks.
[[nodiscard]] MakeScratchDisk temporaryDisksOn(FileSystem& real);

} // namespace minikafka

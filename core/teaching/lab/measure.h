// Runs one experiment from start to end, on the thread that calls it.
#pragma once

#include "core/teaching/lab/workbench.h"

namespace minikafka::lab {

/// Describes the disk that `folder` is on. The folder need not exist yet.
[[nodiscard]] DiskInfo examineDisk(const Path& folder);

/// Fails with DiskFull if the disk has too little space for any of the `experiments`. It writes nothing.
Result<DiskInfo> checkRoom(std::span<const Experiment> experiments, const Path& dataFolder,
                           const Conditions& conditions);

/// Runs `experiment`. It removes its files afterwards, even if it fails or is cancelled.
Result<Outcome> measure(Experiment experiment, const Path& dataFolder, const Conditions& conditions = {});

} // namespace minikafka::lab

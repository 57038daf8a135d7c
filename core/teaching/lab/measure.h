// Runs one experiment from start to end, on the thread that calls it.
#pragma once

#include "core/teaching/lab/workbench.h"

namespace minikafka::lab {

/// The disk that `folder` is on, or would be.
[[nodiscard]] DiskInfo examineDisk(const Path& folder);

/// Fails with DiskFull if the disk lacks room for any of these. It writes nothing.
Result<DiskInfo> checkRoom(std::span<const Experiment> experiments, const Path& dataFolder,
                           const Conditions& conditions);

/// Whatever happens, it leaves the data folder as it found it.
Result<Outcome> measure(Experiment experiment, const Path& dataFolder, const Conditions& conditions = {});

} // namespace minikafka::lab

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

/// The lab's scratch folder, <data>/@cluster/lab. It is inside the data folder, so that it is on the same disk.
///
/// The destructor removes the folder. After `kill -9` the folder is left behind, and the next experiment or program
/// start removes it. A lock file shows whether the folder is a leftover or is in use by another process.
class LabFolder {
public:
    /// Fails with Locked if another process is measuring there, because the two would slow each other down.
    static Result<std::unique_ptr<LabFolder>> open(const Path& dataFolder);
    static void removeLeftover(const Path& dataFolder);
    ~LabFolder();

    /// The folder for the experiment's files. It starts empty.
    [[nodiscard]] Path path() const { return m_root / "scratch"; }

private:
    explicit LabFolder(const Path& dataFolder) : m_root(dataFolder / "@cluster" / "lab") {}

    Path m_root;
    std::vector<Path> m_made; ///< The parent folders that we had to create, innermost first.
    std::unique_ptr<FileLock> m_lock;
};

} // namespace minikafka::lab

// The lab's scratch folder, <data>/@cluster/lab. It lies inside the data folder so as to be on the same disk.
//
// It goes when this object does, however the experiment ends. After `kill -9` nobody is left to remove it, so the next
// run does, or the next start. A lock inside tells a leftover from a folder that another process is using.
#pragma once

#include "core/base/io/posix_file_system.h"

namespace minikafka::lab {

class LabFolder {
public:
    /// Fails with Locked if another process is measuring there: the two would only disturb each other.
    static Result<std::unique_ptr<LabFolder>> open(const Path& dataFolder);
    static void removeLeftover(const Path& dataFolder);
    LabFolder(const LabFolder&) = delete;
    LabFolder& operator=(const LabFolder&) = delete;
    ~LabFolder();

    /// Empty at first.
    [[nodiscard]] Path path() const { return m_root / "scratch"; }

private:
    explicit LabFolder(const Path& dataFolder);

    Path m_root;
    std::vector<Path> m_made; ///< The folders above it that were not there, innermost first.
    std::unique_ptr<FileLock> m_lock;
};

} // namespace minikafka::lab

// The learner's work on this computer, in a file that outlasts the program.
#pragma once

#include "core/base/io/file_system.h"
#include "core/teaching/lessons/work.h"

namespace minikafka {

class Progress {
public:
    explicit Progress(FileSystem& disk) : m_disk(disk) {}

    /// A damaged file is set aside, and one from a newer release is left alone. Until this works, nothing is saved.
    Result<void> open(const Path& file);
    [[nodiscard]] const Work& work() const { return m_work; }
    /// The change holds for this run even if it cannot be saved.
    Result<void> change(const std::function<void(Work&)>& edit);

private:
    Result<void> load(const Path& file);

    FileSystem& m_disk;
    std::optional<Path> m_file;
    std::optional<FileState> m_seen;
    Work m_work;
};

} // namespace minikafka

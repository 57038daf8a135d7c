// Loads and saves the learner's work in a file on this computer.
#pragma once

#include "core/base/io/file_system.h"
#include "core/teaching/lessons/work.h"

namespace minikafka {

class Progress {
public:
    explicit Progress(FileSystem& disk) : m_disk(disk) {}

    /// Sets a damaged file aside and starts a new one. If the file is newer or unreadable, nothing will be saved.
    Result<void> open(const Path& file);
    [[nodiscard]] const Work& work() const { return m_work; }
    /// Applies `edit` and saves. If writing the file fails, the change still stays in memory.
    Result<void> change(const std::function<void(Work&)>& edit);

private:
    Result<void> load(const Path& file);

    FileSystem& m_disk;
    std::optional<Path> m_file;
    std::optional<FileState> m_seen;
    Work m_work;
};

} // namespace minikafka

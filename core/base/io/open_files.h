// The files that a file system has open. It deals with three habits of real systems, so that the broker need not.
//
// 1. A process may have only so many files open, often 1,024, and we allow 5,000 topics. So a File here is really open
//    only while it is among the most recently used. It opens its path again when it is needed.
// 2. Windows refuses to rename or remove a file that is open, or the folder that holds it. So ours are closed first.
// 3. On Windows, a virus scanner opens each changed file for a moment. So we wait a little, and try again.
#pragma once

#include "core/base/io/file_system.h"

#include <chrono>
#include <functional>
#include <list>

namespace minikafka {

class OpenFiles {
public:
    static constexpr std::size_t maxOpen = 128;

    /// This and a Change fail with Locked while another program has the file open.
    using Open = std::function<Result<std::unique_ptr<File>>(const Path&, OpenMode)>;
    using Change = std::function<Result<void>()>;
    using Sleep = std::function<void(std::chrono::milliseconds)>;

    OpenFiles(Open open, Sleep sleep) : m_open(std::move(open)), m_sleep(std::move(sleep)) {}
    OpenFiles(const OpenFiles&) = delete;
    OpenFiles& operator=(const OpenFiles&) = delete;
    /// Every file must have been destroyed first.
    ~OpenFiles();

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode);
    /// A recently used file follows the rename. One that is replaced or removed can no longer be read or written.
    Result<void> rename(const Path& from, const Path& to, const Change& change);
    Result<void> remove(const Path& path, const Change& change);

private:
    class ReopeningFile;
    /// Closes the files at or under `path`, and returns them.
    std::vector<ReopeningFile*> closeAt(const Path& path);
    [[nodiscard]] Result<void> patiently(const Change& change) const;

    Open m_open;
    Sleep m_sleep;
    std::list<ReopeningFile*> m_recent; ///< The most recently used is first.
};

} // namespace minikafka

// The folder that holds a broker's topics, one subfolder each.
//
// What belongs to no topic lives in @cluster/, a name that no topic can have: the version of the folder's format, and
// a lock. Two brokers appending to one log would give out the same offsets, so only one process may hold the folder.
// The operating system drops the lock when that process dies, so a crash leaves nothing to clean up.
//
// It also holds the *reserve*, a file that only takes up room. To free a full disk, a user deletes a topic or lowers
// its retention. But both must first write something: a new topic.json, or a new segment. They use the reserve's room.
#pragma once

#include "core/base/io/files.h"

#include <functional>

namespace minikafka {

class DataFolder {
public:
    static constexpr std::int64_t formatVersion = 1;

    /// Creates the folder if it is missing. `holder` names this process to another process that finds the lock taken.
    /// A folder in a newer format is refused before anything in it is touched.
    static Result<DataFolder> open(FileSystem& disk, const Path& path, std::string_view holder, Durability durability);

    [[nodiscard]] const Path& path() const { return m_path; }
    [[nodiscard]] Path clusterFolder() const { return m_path / "@cluster"; }
    /// Whether the folder was empty, or did not exist.
    [[nodiscard]] bool isNew() const { return m_isNew; }
    /// A folder without write permission still opens, for reading only. This check then fails.
    Result<void> checkWritable() const;

    /// Makes the reserve, if it is missing and there is room.
    void refillReserve() const;
    /// Runs `work`. If the disk is full, this frees the reserve and runs `work` again.
    Result<void> runWithRoom(const std::function<Result<void>()>& work) const;

private:
    FileSystem* m_disk = nullptr;
    Path m_path;
    std::unique_ptr<FileLock> m_lock;
    bool m_isNew = false;
};

} // namespace minikafka

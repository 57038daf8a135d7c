// A little disk space that we reserve, by keeping a file of that size.
//
// To free a full disk, a user deletes a topic or lowers its retention. But both must write something before they free
// anything: a new topic.json, or a new segment. They take that space from the reserve.
#pragma once

#include "core/base/io/file_system.h"

#include <functional>

namespace minikafka {

class DiskReserve {
public:
    DiskReserve(FileSystem& disk, const Path& clusterFolder) : m_disk(disk), m_file(clusterFolder / "reserve") {}

    /// Makes the file, if it is missing and there is room.
    void refill();
    /// Runs `work`. If the disk is full, this frees the reserve and runs `work` again.
    Result<void> runWithRoom(const std::function<Result<void>()>& work);

private:
    bool giveUpRoom();

    FileSystem& m_disk;
    Path m_file;
};

} // namespace minikafka

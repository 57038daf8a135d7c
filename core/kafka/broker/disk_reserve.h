// A little room that we keep on the disk, as a file.
//
// The ways out of a full disk are to delete a topic or to lower its retention. But both must write something before
// they free anything: a new topic.json, or a new segment. They take that room from here.
#pragma once

#include "core/base/io/file_system.h"

#include <functional>

namespace minikafka {

class DiskReserve {
public:
    DiskReserve(FileSystem& disk, const Path& clusterFolder) : m_disk(disk), m_file(clusterFolder / "reserve") {}

    /// Makes the file, if it is missing and there is room.
    void refill();
    /// Runs `work`. If the disk is full, it gives up the file and runs `work` again.
    Result<void> runWithRoom(const std::function<Result<void>()>& work);

private:
    bool giveUpRoom();

    FileSystem& m_disk;
    Path m_file;
};

} // namespace minikafka

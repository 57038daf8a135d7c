#include "core/kafka/broker/disk_reserve.h"

#include <tuple>

namespace minikafka {

void DiskReserve::refill()
{
    constexpr std::int64_t wantedBytes = std::int64_t(64) * 1024;
    const std::int64_t missing = wantedBytes - m_disk.state(m_file).value_or(FileState{}).sizeBytes;
    if (missing <= 0)
        return;
    std::string text = "Mini Kafka keeps this room, so that it can free space when the disk is full.\n";
    text.resize(static_cast<std::size_t>(missing), '\n');
    if (const auto file = m_disk.open(m_file, OpenMode::CreateIfMissing))
        std::ignore = (*file)->append(text); // A partial reserve is better than none.
}

/// If the disk was full before the reserve could be made, the note in the lock file still holds one block. We can free
/// that block too, because the note only names this process to other processes.
bool DiskReserve::giveUpRoom()
{
    const bool hadRoom = m_disk.state(m_file).value_or(FileState{}).sizeBytes > 0;
    return hadRoom ? m_disk.remove(m_file).has_value()
                   : m_disk.open(m_file.parent_path() / "lock", OpenMode::StartEmpty).has_value();
}

Result<void> DiskReserve::runWithRoom(const std::function<Result<void>()>& work)
{
    auto done = work();
    if (done || done.error().code != ErrorCode::DiskFull || !giveUpRoom())
        return done;
    done = work();
    refill();
    return done;
}

} // namespace minikafka

#include "core/kafka/broker/data_folder.h"

#include "core/base/json/tree.h"
#include "core/base/text/encoding.h"

namespace minikafka {
namespace {

constexpr std::int64_t smallFileBytes = std::int64_t(64) * 1024;

/// Returns no version if the file is missing or empty.
Result<std::optional<std::int64_t>> readFormatVersion(FileSystem& disk, const Path& path)
{
    const auto saved = readWhole(disk, path, smallFileBytes);
    if (!saved && saved.error().code != ErrorCode::NotFound)
        return fail(saved.error());
    const auto text = decodeStoredText(saved.value_or(""));
    if (text && trimmed(*text).empty())
        return std::nullopt;
    const auto file = json::parseTree(text.value_or(""));
    if (const auto version = file ? json::integerOf(json::memberOf(*file, "format_version")) : std::nullopt)
        return version;
    return refuse(path.string(), " does not say which format this folder has. It should read ",
                  R"({"format_version": )", DataFolder::formatVersion, "}.");
}

} // namespace

Result<DataFolder> DataFolder::open(FileSystem& disk, const Path& path, std::string_view holder, Durability durability)
{
    const Path cluster = path / "@cluster";
    const auto version = readFormatVersion(disk, cluster / "format.json");
    if (!version)
        return fail(version.error());
    if (version->value_or(0) > formatVersion)
        return fail(ErrorCode::Unavailable, path.string(), " was written by a newer Mini Kafka (format ",
                    version->value_or(0), "; this one reads format ", formatVersion, "). Nothing in it was changed.");

    DataFolder folder;
    folder.m_disk = &disk;
    folder.m_path = path;
    folder.m_isNew = disk.list(path).value_or(std::vector<std::string>{}).empty();
    auto lock = disk.makeFolder(cluster).then([&] { return disk.lock(cluster / "lock"); });
    if (!lock && lock.error().code == ErrorCode::Locked) {
        const std::string other = asUtf8(trimmed(readWhole(disk, cluster / "lock", smallFileBytes).value_or("")));
        return fail(ErrorCode::Locked, path.string(), " is in use by ", other.empty() ? "another Mini Kafka" : other,
                    ". Close that one, or choose another data folder.");
    }
    if (!lock && lock.error().code == ErrorCode::ReadOnly && disk.list(path))
        return folder;
    if (!lock)
        return fail(lock.error());
    folder.m_lock = std::move(*lock);

    // Neither of these writes is needed to serve the folder, so a full disk does not stop it from opening.
    if (auto note = disk.open(cluster / "lock", OpenMode::StartEmpty))
        std::ignore = (*note)->append(concat(holder, "\n"));
    if (!*version) {
        const std::string text = concat(R"({"format_version": )", formatVersion, "}\n");
        std::ignore = replaceFile(disk, cluster / "format.json", text, Durability::Synced);
    }
    if (durability == Durability::Synced || folder.m_isNew)
        std::ignore = disk.syncFolder(path.parent_path());
    return folder;
}

Result<void> DataFolder::checkWritable() const
{
    if (m_lock)
        return {};
    return fail(ErrorCode::ReadOnly, m_path.string(),
                " is read-only. To produce or commit, open a copy of it that you may change.");
}

void DataFolder::refillReserve() const
{
    constexpr std::int64_t wantedBytes = std::int64_t(64) * 1024;
    const Path reserve = clusterFolder() / "reserve";
    const std::int64_t missing = wantedBytes - m_disk->state(reserve).value_or(FileState{}).sizeBytes;
    if (missing <= 0)
        return;
    std::string text = "Mini Kafka keeps this room, so that it can free space when the disk is full.\n";
    text.resize(static_cast<std::size_t>(missing), '\n');
    if (const auto file = m_disk->open(reserve, OpenMode::CreateIfMissing))
        std::ignore = (*file)->append(text); // A partial reserve is better than none.
}

Result<void> DataFolder::runWithRoom(const std::function<Result<void>()>& work) const
{
    auto done = work();
    if (done || done.error().code != ErrorCode::DiskFull)
        return done;
    // If the disk was full before the reserve could be made, the note in the lock file still holds one block. We can
    // free that block too, because the note only names this process to other processes.
    const Path reserve = clusterFolder() / "reserve";
    const bool hasReserve = m_disk->state(reserve).value_or(FileState{}).sizeBytes > 0;
    if (hasReserve ? !m_disk->remove(reserve) : !m_disk->open(clusterFolder() / "lock", OpenMode::StartEmpty))
        return done;
    done = work();
    refillReserve();
    return done;
}

} // namespace minikafka

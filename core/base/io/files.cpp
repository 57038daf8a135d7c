#include "core/base/io/files.h"

namespace minikafka {
namespace {

Result<void> replaceThrough(FileSystem& disk, const Path& draft, const Path& path, std::string_view content,
                            Durability durability)
{
    auto done = writeFile(disk, draft, content, durability);
    if (done)
        done = disk.rename(draft, path); // The moment of change.
    if (!done) {
        std::ignore = disk.remove(draft);
        return done;
    }
    return durability == Durability::Synced ? disk.syncFolder(path.parent_path()) : Result<void>{};
}

Result<void> copyToNewFile(FileSystem& disk, File& source, FilePosition start, const Path& target)
{
    constexpr std::int64_t pieceBytes = 1 << 20;
    auto file = disk.open(target, OpenMode::StartEmpty);
    if (!file)
        return fail(file.error());
    for (FilePosition position = start;;) {
        const auto piece = readPart(source, position, pieceBytes);
        if (!piece)
            return fail(piece.error());
        if (piece->empty())
            break;
        if (auto written = (*file)->append(*piece); !written)
            return written;
        position = position + piece->size();
    }
    // The caller is about to truncate the original, so this copy must survive a power cut.
    const auto synced = (*file)->sync();
    return synced ? disk.syncFolder(target.parent_path()) : synced;
}

} // namespace

Result<std::string> readPart(File& file, FilePosition position, std::int64_t maxBytes)
{
    std::string bytes(static_cast<std::size_t>(maxBytes), '\0');
    const auto count = file.read(position, bytes);
    if (!count)
        return fail(count.error());
    bytes.resize(*count);
    return bytes;
}

Result<std::string> readWhole(FileSystem& disk, const Path& path, std::int64_t maxBytes)
{
    const auto file = disk.open(path, OpenMode::Existing);
    const auto state = file ? (*file)->state() : fail(file.error());
    if (!state)
        return fail(state.error());
    if (state->sizeBytes > maxBytes)
        return fail(ErrorCode::TooLarge, path.string(), " is larger than ", byteSize(maxBytes), ".");
    return readPart(**file, {}, state->sizeBytes);
}

Result<void> writeFile(FileSystem& disk, const Path& path, std::string_view content, Durability durability)
{
    const auto file = disk.open(path, OpenMode::StartEmpty);
    const auto written = file ? (*file)->append(content) : fail(file.error());
    return written && durability == Durability::Synced ? (*file)->sync() : written;
}

Result<void> replaceFile(FileSystem& disk, const Path& path, std::string_view content, Durability durability)
{
    return replaceThrough(disk, Path(path) += ".tmp", path, content, durability);
}

Result<void> saveUsersFile(FileSystem& disk, const Path& path, std::string_view content)
{
    return replaceThrough(disk, freeName(disk, path, "tmp"), path, content, Durability::Synced);
}

Path freeName(FileSystem& disk, const Path& path, std::string_view reason)
{
    Path target;
    for (int number = 1; target.empty() || disk.state(target); ++number)
        target = Path(path) += concat(".", reason, "-", number);
    return target;
}

Result<std::string> setAside(FileSystem& disk, const Path& path, FilePosition start, std::string_view reason)
{
    auto source = disk.open(path, OpenMode::Existing);
    if (!source)
        return fail(source.error());

    const Path target = freeName(disk, path, reason);
    if (auto copied = copyToNewFile(disk, **source, start, target); !copied) {
        std::ignore = disk.remove(target);
        return fail(copied.error());
    }
    return target.filename().string();
}

} // namespace minikafka

#include "core/base/io/files.h"

#include "core/base/text/text.h"

#include <tuple>

namespace minikafka {
namespace {

Result<void> writeNewFile(FileSystem& disk, const Path& path, std::string_view content, Durability durability)
{
    auto file = disk.open(path, OpenMode::StartEmpty);
    if (!file)
        return fail(file.error());
    if (auto written = (*file)->append(content); !written)
        return written;
    return durability == Durability::Synced ? (*file)->sync() : Result<void>{};
}

Result<void> replaceThrough(FileSystem& disk, const Path& draft, const Path& path, std::string_view content,
                            Durability durability)
{
    auto done = writeNewFile(disk, draft, content, durability);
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
    if (auto synced = (*file)->sync(); !synced)
        return synced;
    return disk.syncFolder(target.parent_path());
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
    auto file = disk.open(path, OpenMode::Existing);
    if (!file)
        return fail(file.error());
    const auto state = (*file)->state();
    if (!state)
        return fail(state.error());
    if (state->sizeBytes > maxBytes)
        return fail(ErrorCode::TooLarge, concat(path.string(), " is larger than ", byteSize(maxBytes), "."));
    return readPart(**file, {}, state->sizeBytes);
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

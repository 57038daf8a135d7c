#include "core/kafka/log/segments/checkpoint.h"

#include "core/base/io/files.h"
#include "core/kafka/record/crc32c.h"

#include <sstream>

namespace minikafka {
namespace {

constexpr int version = 1;

/// Calls `visit` on each number of a segment's line, in order. Both load() and store() use it, so they cannot disagree.
template <class EntryType, class Visit>
void forEachNumber(EntryType& entry, Visit visit)
{
    auto& it = entry.summary;
    const auto all = [&](auto&... numbers) { (visit(numbers), ...); };
    all(it.baseOffset, it.nextOffset, it.sizeBytes, it.recordCount, it.batchCount, it.firstTimestamp, it.maxTimestamp,
        it.offsetOfMaxTimestamp, it.deleteHorizon, it.offsetEntries, it.timeEntries, it.indexedTimestamp,
        it.bytesSinceEntry, entry.state.identity, entry.state.modifiedNs);
}

std::string withChecksum(const std::string& lines)
{
    return concat(hexadecimal(crc32c(lines)), "\n", lines);
}

} // namespace

Result<std::optional<Checkpoint>> Checkpoint::load(FileSystem& disk, const Path& folder)
{
    constexpr std::int64_t maxBytes = std::int64_t(64) << 20;
    const auto saved = readWhole(disk, folder / fileName, maxBytes);
    if (!saved && saved.error().code != ErrorCode::NotFound && saved.error().code != ErrorCode::TooLarge)
        return fail(saved.error());
    const std::string text = replaced(saved.value_or(""), "\r\n", "\n");
    const std::string lines = text.substr(text.find('\n') + 1);
    if (text != withChecksum(lines))
        return std::nullopt;

    std::istringstream in(lines);
    Checkpoint checkpoint;
    int found = 0;
    if (!(in >> found >> checkpoint.recoveryPoint >> checkpoint.firstDirtyOffset) || found != version)
        return std::nullopt;
    for (Entry entry; forEachNumber(entry, [&](auto& number) { in >> number; }), in;) {
        entry.state.sizeBytes = entry.summary.sizeBytes;
        checkpoint.segments[entry.summary.baseOffset] = entry;
    }
    return checkpoint;
}

Result<void> Checkpoint::store(FileSystem& disk, const Path& folder) const
{
    std::string lines = concat(version, " ", recoveryPoint, " ", firstDirtyOffset, "\n");
    for (const auto& [base, entry] : segments) {
        forEachNumber(entry, [&](auto number) { append(lines, number, " "); });
        lines.back() = '\n';
    }
    return replaceFile(disk, folder / fileName, withChecksum(lines), Durability::Synced);
}

} // namespace minikafka

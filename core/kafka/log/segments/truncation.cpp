#include "core/kafka/log/segments/truncation.h"

#include "core/base/io/files.h"

namespace minikafka {
namespace {

Result<void> setSegmentAside(FileSystem& disk, LogSegment& segment)
{
    auto done = segment.summary().sizeBytes > 0 ? disk.rename(segment.path(), freeName(disk, segment.path(), "cut"))
                                                : Result<void>{};
    return done ? segment.removeFiles() : done;
}

Result<void> shorten(FileSystem& disk, SegmentedLog& log, std::size_t number, Offset offset)
{
    auto start = log.startFor(number, offset);
    if (!start)
        return fail(start.error());
    auto batch = start->reader.skim();
    while (batch && batch->offsets.end <= offset)
        batch = start->reader.skim();
    if (!batch)
        return start->reader.status();

    LogSegment& segment = *log.segments()[number];
    const auto aside = setAside(disk, segment.path(), batch->position, "cut");
    const auto file = aside ? segment.file() : fail(aside.error());
    return file ? (*file)->truncate(batch->position) : fail(file.error());
}

} // namespace

Result<void> truncateFiles(FileSystem& disk, SegmentedLog& log, Offset offset)
{
    // Work backwards from the end, so that a crash at any point leaves a shorter log, and never a log with a hole.
    std::size_t kept = log.segments().size();
    for (; kept > 0 && log.segments()[kept - 1]->baseOffset() > offset; --kept) {
        if (auto gone = setSegmentAside(disk, *log.segments()[kept - 1]); !gone)
            return gone;
    }
    if (auto synced = kept < log.segments().size() ? disk.syncFolder(log.folder()) : Result<void>{}; !synced)
        return synced;
    return kept > 0 ? shorten(disk, log, kept - 1, offset) : LogSegment(disk, log.folder(), offset).create();
}

} // namespace minikafka

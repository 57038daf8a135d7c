#include "core/kafka/log/segments/log_segment.h"

#include "core/base/io/files.h"

namespace minikafka {
namespace {

tl::unexpected<Error> wrongEntry(const SparseIndex& index)
{
    return fail(ErrorCode::Corrupt, index.path().filename().string() + " does not match its segment.");
}

} // namespace

std::optional<Offset> baseOffsetOf(std::string_view name, std::string_view extension)
{
    const auto base = toInteger(name.substr(0, name.find('.')));
    const bool isPossible = base && *base >= 0 && *base < INT64_MAX - (2 * LogSegment::maxOffsets);
    return isPossible && name == segmentFileName(*base, extension) ? base : std::nullopt;
}

LogSegment::LogSegment(FileSystem& disk, const Path& folder, Offset baseOffset, std::string_view extension)
    : m_disk(disk)
    , m_path(folder / segmentFileName(baseOffset, extension))
    , m_offsets(disk, folder / segmentFileName(baseOffset, ".index"), SparseIndex::Kind::Offsets)
    , m_times(disk, folder / segmentFileName(baseOffset, ".timeindex"), SparseIndex::Kind::Times)
    , m_summary{baseOffset, baseOffset}
{
}

void LogSegment::note(const BatchHeader& header, std::int64_t indexIntervalBytes)
{
    SegmentSummary& it = m_summary;
    if (header.recordCount > 0 && header.maxTimestamp > it.maxTimestamp) {
        it.firstTimestamp = it.maxTimestamp == noTimestamp ? header.maxTimestamp : it.firstTimestamp;
        it.maxTimestamp = header.maxTimestamp;
        it.offsetOfMaxTimestamp = header.lastOffset();
    }
    if (it.bytesSinceEntry > indexIntervalBytes) {
        m_offsets.add({header.lastOffset() - it.baseOffset, static_cast<std::int32_t>(it.sizeBytes)});
        ++it.offsetEntries;
        addTimeEntry();
        it.bytesSinceEntry = 0;
    }
    it.bytesSinceEntry += header.sizeBytes();
    it.sizeBytes += header.sizeBytes();
    it.nextOffset = header.nextOffset();
    it.recordCount += header.isControl() ? 0 : header.recordCount;
    ++it.batchCount;
    it.hasTransactions = it.hasTransactions || header.isTransactional();
    it.deleteHorizon = std::min(it.deleteHorizon, header.deleteHorizon().value_or(INT64_MAX));
}

void LogSegment::noteDamage(const StoredBatch& damage)
{
    m_summary.bytesSinceEntry += damage.sizeBytes;
    m_summary.sizeBytes += damage.sizeBytes;
    m_summary.nextOffset = damage.offsets.end;
}

void LogSegment::addTimeEntry()
{
    if (m_summary.maxTimestamp <= m_summary.indexedTimestamp)
        return;
    m_times.add({m_summary.maxTimestamp, static_cast<std::int32_t>(m_summary.offsetOfMaxTimestamp - baseOffset())});
    m_summary.indexedTimestamp = m_summary.maxTimestamp;
    ++m_summary.timeEntries;
}

bool LogSegment::trust(const SegmentSummary& summary, FileState state)
{
    const auto holds = [&](const SparseIndex& index, std::int64_t entries) {
        const auto found = m_disk.state(index.path());
        return found && found->sizeBytes == entries * index.entryBytes();
    };
    if (!holds(m_offsets, summary.offsetEntries) || !holds(m_times, summary.timeEntries))
        return false;
    m_summary = summary;
    m_offsets.reset(summary.offsetEntries);
    m_times.reset(summary.timeEntries);
    m_syncedAs = state;
    return true;
}

Result<File*> LogSegment::file()
{
    const auto opened = m_file ? Result<void>{} : assignOrFail(m_file, m_disk.open(m_path, OpenMode::Existing));
    return opened ? Result<File*>(m_file.get()) : fail(opened.error());
}

Result<void> LogSegment::write(std::string_view batches)
{
    if (!batches.empty()) {
        m_syncedAs.reset();
        if (auto written = file().then([&] { return m_file->append(batches); }); !written)
            return written;
    }
    if (m_path.extension() == ".log") { // A draft must not write the index files: the old segment still uses them.
        m_offsets.write();
        m_times.write();
    }
    return {};
}

Result<void> LogSegment::rollBack(SegmentSummary earlier)
{
    m_summary = earlier;
    m_offsets.cutTo(earlier.offsetEntries);
    m_times.cutTo(earlier.timeEntries);
    if (const auto state = m_disk.state(m_path); state && state->sizeBytes == earlier.sizeBytes)
        return {};
    m_syncedAs.reset();
    return file().then([&] { return m_file->truncate({earlier.sizeBytes}); });
}

Result<bool> LogSegment::rewriteIndexes()
{
    const auto offsets = m_offsets.rewrite();
    auto times = offsets.then([this] { return m_times.rewrite(); });
    return times ? Result<bool>(*offsets || *times) : times;
}

std::vector<AbortedTransaction> LogSegment::storedAborts() const
{
    return AbortedTransaction::readAll(readWhole(m_disk, abortsPath(), INT32_MAX).value_or(""));
}

void LogSegment::storeAbort(const AbortedTransaction& entry)
{
    std::string bytes;
    entry.appendTo(bytes);
    if (const auto index = m_disk.open(abortsPath(), OpenMode::CreateIfMissing))
        std::ignore = (*index)->append(bytes);
}

void LogSegment::rewriteAborts(const TransactionIndex& transactions)
{
    std::string bytes;
    for (const AbortedTransaction& entry : transactions.abortedIn({baseOffset(), m_summary.nextOffset})) {
        if (entry.lastOffset < m_summary.nextOffset)
            entry.appendTo(bytes);
    }
    if (bytes.empty() && m_disk.state(abortsPath()))
        std::ignore = m_disk.remove(abortsPath());
    else if (!bytes.empty() && readWhole(m_disk, abortsPath(), INT32_MAX).value_or("") != bytes)
        std::ignore = writeFile(m_disk, abortsPath(), bytes, Durability::Written);
}

Result<void> LogSegment::sync()
{
    if (auto synced = file().then([this] { return m_file->sync(); }); !synced)
        return synced;
    m_syncedAs = m_file->state().value_or(FileState{});
    return {};
}

Result<void> LogSegment::rename(std::string_view extension)
{
    const Path renamed = m_path.parent_path() / segmentFileName(baseOffset(), extension);
    m_file.reset();
    auto done = m_disk.rename(m_path, renamed);
    if (done)
        m_path = renamed;
    return done;
}

Result<void> LogSegment::removeFiles()
{
    m_file.reset();
    if (auto removed = m_disk.remove(m_path); !removed && removed.error().code != ErrorCode::NotFound)
        return removed;
    if (m_path.extension() == ".log") {
        std::ignore = m_disk.remove(m_offsets.path()); // If this fails, recovery removes the leftover index.
        std::ignore = m_disk.remove(m_times.path());
        if (m_summary.hasTransactions && m_disk.state(abortsPath()))
            std::ignore = m_disk.remove(abortsPath());
    }
    return {};
}

Result<void> LogSegment::setAsideWhole()
{
    return m_disk.rename(m_path, freeName(m_disk, m_path, "cut")).then([this] { return removeFiles(); });
}

Result<BatchReader> LogSegment::readBetween(FilePosition from, FilePosition end, Offset limit)
{
    const auto open = file();
    if (!open)
        return fail(open.error());
    return BatchReader(**open, from, end, {baseOffset(), std::min(limit, baseOffset() + maxOffsets)});
}

Result<LogSegment::Start> LogSegment::startFor(Offset target, Offset limit)
{
    const auto found = m_offsets.floor(target - baseOffset());
    if (!found)
        return fail(found.error());
    const auto [number, entry] = found->value_or(std::pair(0, SparseIndex::Entry{}));
    auto reader = readBetween({std::max(entry.value, 0)}, {m_summary.sizeBytes}, limit);
    if (!reader)
        return fail(reader.error());
    if (*found && !reader->confirm(baseOffset() + entry.key))
        return reader->status() ? wrongEntry(m_offsets) : fail(reader->status().error());
    return Start{std::move(*reader), *found ? std::optional(number) : std::nullopt};
}

Result<Offset> LogSegment::startForTime(TimestampMs time, Offset limit)
{
    const auto found = m_times.floor(std::max<TimestampMs>(time, 0) - 1);
    if (!found)
        return fail(found.error());
    if (!*found)
        return baseOffset();

    const SparseIndex::Entry entry = (*found)->second;
    const Offset offset = baseOffset() + entry.value;
    auto start = startFor(offset, limit);
    if (!start)
        return fail(start.error());
    const auto batch = start->reader.skimTo(offset);
    if (batch && batch->offsets.end == offset + 1 && batch->header.maxTimestamp == entry.key)
        return offset + 1;
    return start->reader.status() ? wrongEntry(m_times) : fail(start->reader.status().error());
}

} // namespace minikafka

#include "core/kafka/broker/plain_topic.h"

#include "core/kafka/broker/own_files.h"

#include <tuple>

namespace minikafka {

Result<void> PlainTopic::createFiles(FileSystem& disk, const Path& folder, Durability durability)
{
    auto done = disk.makeFolder(folder);
    if (done)
        done = replaceFile(disk, folder / offsetsFileName, "{}\n", durability);
    if (done) {
        if (const auto log = disk.open(folder / logFileName, OpenMode::CreateIfMissing); !log)
            done = fail(log.error());
    }
    if (done && durability == Durability::Synced)
        done = disk.syncFolder(folder);
    if (done && durability == Durability::Synced)
        done = disk.syncFolder(folder.parent_path());

    if (!done) {
        for (const Path& made : {folder / logFileName, folder / offsetsFileName})
            std::ignore = disk.remove(made);
        if (disk.list(folder))
            std::ignore = disk.remove(folder); // Fails, as it should, if the folder holds anything else.
    }
    return done;
}

PlainTopic::PlainTopic(FileSystem& disk, const Path& folder, const EventSink& events)
    : Topic(disk, folder, folder.filename().string(), events)
    , m_offsets(disk, folder / offsetsFileName, reporter())
{
}

void PlainTopic::load(bool mayRepair)
{
    const auto loaded = loadFiles();
    if (!loaded)
        m_log.reset();
    noteLoad(loaded);
    if (loaded && mayRepair)
        std::ignore = m_log->cutTornTail(); // If the disk is full, the next append tries again.
}

Result<void> PlainTopic::loadFiles()
{
    if (!m_log || m_log->isStale()) {
        m_log.reset(); // First, so that two indexes are never in memory together.
        auto log = PlainLog::open(disk(), folder() / logFileName, reporter());
        if (!log)
            return fail(log.error());
        m_log = std::move(*log);
        countLoad();
    }
    return m_offsets.isStale() ? m_offsets.load() : Result<void>{};
}

bool PlainTopic::refresh(Needs needs)
{
    if (m_log && m_log->offlineReason())
        return true; // After a failed sync, reading the file again would only show us the page cache.
    const bool logChanged = !m_log || m_log->isStale();
    if (!logChanged && (needs == Needs::Log || !m_offsets.isStale()))
        return true;
    const bool isGone = !disk().state(folder() / logFileName) && !disk().state(folder() / offsetsFileName);
    if (isGone || holdsForeignLog(disk(), folder()) || holdsTopicSettings(disk(), folder()))
        return false;

    const bool offsetsChanged = m_offsets.isStale();
    const CommittedOffsets before = committed();
    load(false); // No repair yet: an unfinished last line may be an editor in the middle of saving.
    if (m_log && logChanged)
        announce(event::TopicLoaded::Cause::LogEdited);
    if (m_log && offsetsChanged && (!m_offsets.isDamaged() || committed() != before))
        announce(event::TopicLoaded::Cause::OffsetsEdited);
    return true;
}

Result<void> PlainTopic::removeFilesIn(FileSystem& disk, const Path& folder, bool onlyCopies)
{
    const auto names = disk.list(folder);
    if (!names)
        return fail(names.error());
    for (const std::string_view file : {OffsetsFile::metadataFileName, offsetsFileName, logFileName}) {
        for (const std::string& name : *names) {
            const bool isOurs = (name == file && !onlyCopies) || isCopyOf(file, name);
            if (auto removed = isOurs ? disk.remove(folder / name) : Result<void>{}; !removed)
                return removed;
        }
    }
    return {};
}

Result<void> PlainTopic::markForDeletion()
{
    return disk().rename(folder() / logFileName, folder() / deletionMark);
}

Result<AppendResult> PlainTopic::append(std::span<const Payload> batch, TimestampMs now, Packing packing)
{
    return m_log->append(batch, std::vector(batch.size(), now), packing.producer);
}

Result<AppendResult> PlainTopic::appendPacked(std::string& batch)
{
    std::vector<Payload> payloads;
    std::vector<TimestampMs> times;
    const auto unpacked = forEachRecord(batch, [&](const RecordView& record) {
        payloads.push_back(record.payload());
        times.push_back(std::max(record.timestamp, noTimestamp));
        return std::ssize(payloads) <= limits::maxBatchRecords;
    });
    const auto valid = unpacked ? checkRecords(payloads) : fail(unpacked.error());
    return valid ? m_log->append(payloads, times, BatchHeader::read(batch).producer()) : fail(valid.error());
}

void PlainTopic::recallProducers(ProducerStateManager& producers)
{
    for (const ProducerRun& run : m_log->recentProducerRuns())
        producers.note(run.first, run.count, run.baseOffset);
}

Result<void> PlainTopic::storeChanges(std::span<const CommitChange> changes, Durability durability)
{
    CommittedOffsets offsets = committed();
    applyChanges(changes, offsets);
    return m_offsets.store(std::move(offsets), durability);
}

} // namespace minikafka

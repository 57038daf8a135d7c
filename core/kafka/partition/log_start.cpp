#include "core/kafka/partition/log_start.h"

#include "core/base/text/text.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/partition/state_file.h"

#include <tuple>

namespace minikafka {

LogStart::LogStart(FileSystem& disk, Path topicFolder, int partition)
    : m_disk(disk)
    , m_topicFolder(std::move(topicFolder))
    , m_file(controllerFolderOf(m_topicFolder) / concat("log-start-", partition, ".json"))
{
}

Result<void> LogStart::load()
{
    m_offset = 0;
    if (!m_disk.state(m_file))
        return {};
    const auto file = StateFile::load(m_disk, m_file);
    const auto offset = file ? file->number("log_start_offset", 0, INT64_MAX) : std::nullopt;
    if (!offset)
        return file ? fail(ErrorCode::Corrupt, m_file.filename().string() + " has no log_start_offset.")
                    : fail(file.error());
    m_offset = *offset;
    return {};
}

Result<void> LogStart::moveTo(Offset offset)
{
    auto done = m_disk.makeFolder(m_file.parent_path());
    if (done)
        done = m_disk.syncFolder(m_topicFolder);
    if (done)
        done = StateFile::store(m_disk, m_file, {{"log_start_offset", offset}}, Durability::Synced);
    if (done)
        m_offset = offset;
    return done;
}

std::int64_t LogStart::hiddenIn(SegmentedLog& log) const
{
    const Offset start = log.logStartOffset();
    const Offset end = std::min(m_offset, log.logEndOffset());
    if (end <= start || log.recordCount() == log.logEndOffset() - start)
        return std::max<Offset>(end - start, 0);

    // The log has gaps, so the records must be counted one by one.
    if (const std::tuple key(start, end, log.revision()); std::exchange(m_countedFor, key) != key) {
        m_hidden = 0;
        std::ignore = log.walk(start, [&](StoredBatch batch) {
            std::ignore = batch.unpack([&](const RecordView& record) {
                m_hidden += record.offset < end ? 1 : 0;
                return true;
            });
            return batch.offsets.end < end;
        });
    }
    return m_hidden;
}

} // namespace minikafka

#include "core/kafka/broker/conversion.h"

#include "core/kafka/log/plain/offsets_file.h"
#include "core/kafka/topics/own_files.h"
#include "core/kafka/topics/segmented_topic.h"
#include "core/kafka/topics/settings_file.h"
#include "core/kafka/topics/topic_files.h"

namespace minikafka {

Conversion::~Conversion()
{
    m_copy.reset();
    if (!m_draftFolder.empty())
        std::ignore = removeSegments(m_disk, m_draftFolder);
}

Result<bool> Conversion::step()
{
    const auto partition = m_logs.findOnline({m_name});
    auto done = partition.then([&] { return m_original ? Result<void>{} : begin(*partition); });
    if (done && (*partition != m_original || m_original->loadCount() != m_loadCount))
        return fail(ErrorCode::Unavailable, "The files of ", m_name,
                    " were changed in the middle of it. It is still plain.");
    done = done.then([this] { return copySome(); });
    const bool hasCaughtUp = done && m_next == m_original->log().logEndOffset();
    if (hasCaughtUp)
        done = finish();
    return done ? Result<bool>(hasCaughtUp) : fail(done.error());
}

Result<void> Conversion::begin(const std::shared_ptr<Partition>& partition)
{
    const auto topic = m_logs.known(m_name);
    if (topic->info().isSegmented())
        return fail(ErrorCode::Conflict, m_name + " has been converted meanwhile.");
    if (auto valid = assignOrFail(m_settings, withChanges({}, m_changes)); !valid)
        return valid;
    if (const Path file = topic->folder() / settingsFileName; m_disk.state(file))
        return isInTheWay(file);
    m_original = partition;
    m_loadCount = partition->loadCount();

    m_draftFolder = topic->folder() / conversionFolderName;
    const Path draft = partitionFolderOf(m_draftFolder, topic->folder().filename().string());
    const LogConfig config(m_settings);
    const auto ignore = [](const std::string& /*problem*/) {};
    return removeSegments(m_disk, m_draftFolder) // A crash may have left an earlier draft.
        .then([&] { return SegmentedLog::createFiles(m_disk, draft); })
        .then([&] { return assignOrFail(m_copy, SegmentedLog::open(m_disk, draft, config, true, ignore)); });
}

Result<void> Conversion::copySome()
{
    constexpr std::int64_t mostSegments = 16;
    const ReadLimits slice{2'000, std::min(std::int64_t(256) * 1024, mostSegments * m_copy->config().segmentBytes)};
    const auto read = m_original->log().read(m_next, slice);
    if (!read)
        return fail(read.error());
    const std::vector<Record> records = read->records.records();
    const auto batches = pack(records);
    const auto stored = batches.then([&] { return m_copy->append(*batches); });

    const auto readBack = stored.then([&] { return m_copy->read(m_next, {slice.maxRecords}); });
    if (!readBack)
        return fail(readBack.error());
    if (readBack->records.records() != records)
        return fail(ErrorCode::Corrupt, "The copy of ", m_name, " differs from offset ", m_next,
                    " on. It is still plain.");
    m_next = read->nextOffset;
    return m_copy->sync(); // Sync now, so that the last step has little to wait for.
}

/// A gap in the offsets ends a batch, so that each batch looks as if a producer had sent it. An idempotent producer's
/// records keep their sequence numbers, so that its retries are still recognised.
Result<std::string> Conversion::pack(const std::vector<Record>& records) const
{
    constexpr std::int64_t kafkaBatchBytes = 16'384;
    const LogConfig& config = m_copy->config();
    const std::int64_t most = std::min(kafkaBatchBytes, config.segmentBytes / 4); // Tiny segments need an index too.
    const auto runs = records.empty() ? std::vector<ProducerRun>{}
                                      : m_original->producers().runsFrom(m_next, records.back().offset + 1 - m_next);
    const auto stampAt = [&](Offset offset) {
        const auto later = std::ranges::upper_bound(runs, offset, {}, &ProducerRun::baseOffset);
        const ProducerRun run = later == runs.begin() ? ProducerRun{} : *(later - 1);
        return offset < run.baseOffset + run.count ? run.first.after(offset - run.baseOffset) : ProducerStamp{};
    };
    std::string batches;
    for (auto next = records.begin(); next != records.end();) {
        BatchBuilder batch;
        const ProducerStamp stamp = stampAt(next->offset);
        batch.setProducer(stamp);
        do {
            batch.add(next->offset, next->timestamp, next->payload);
            ++next;
        } while (next != records.end() && next->offset == (next - 1)->offset + 1
                 && stampAt(next->offset) == stamp.after(batch.count())
                 && batch.sizeWith(next->offset, next->timestamp, next->payload) <= most);
        if (auto finished = std::move(batch).finish(config.compression.value_or(Codec::None), batches); !finished)
            return fail(finished.error());
    }
    return batches;
}

Result<void> Conversion::finish()
{
    const Path folder = m_draftFolder.parent_path();
    const Path brokerFolder = brokerFolderOf(folder, 1);
    const PartitionInfo before = m_original->info();
    const auto report = [this](std::string text) { m_context.reportProblem({m_name}, std::move(text)); };
    if (m_copy->recordCount() != before.recordCount)
        return fail(ErrorCode::Corrupt, "The copy of ", m_name, " has another number of records. It is still plain.");

    const auto isOnTopic = [this](const PendingCommit& it) { return it.where.topic == m_name; };
    if (std::ranges::any_of(m_logs.commits().pending(), isOnTopic))
        return fail(ErrorCode::Conflict, "An open transaction has a commit on ", m_name,
                    ". It is still plain. Try again when that has ended.");

    // The last offsets may belong to damaged lines. They must not be given out again.
    auto done = m_copy->logEndOffset() < before.logEndOffset ? m_copy->roll(before.logEndOffset) : Result<void>{};
    done = done.then([this] { return m_copy->close(); });
    const std::int64_t bytes = m_copy->sizeBytes();
    m_copy.reset();
    done = done.then([this] { return m_disk.syncFolder(m_draftFolder); });
    done = done.then([&] { return setOrphansAside(m_disk, folder, report); });
    if (done && m_disk.state(brokerFolder) && !m_disk.remove(brokerFolder))
        return isInTheWay(brokerFolder);
    if (auto renamed = done.then([&] { return m_disk.rename(m_draftFolder, brokerFolder); }); !renamed)
        return renamed;
    m_draftFolder = brokerFolder;

    done = m_disk.syncFolder(folder)
               .then([&] { return m_disk.syncFolder(folder.parent_path()); })
               .then([this] { return m_logs.commits().replace(m_name, m_original->commits().all()); })
               .then(
                   [&] { return storeSettings(m_disk, folder / settingsFileName, {m_settings, placementsOf({{1}})}); });
    if (!done && !m_disk.state(folder / settingsFileName))
        return done;

    m_draftFolder.clear();
    const auto converted = std::make_shared<SegmentedTopic>(m_context, folder, true, m_logs.commits());
    m_logs.replace(converted);
    if (!done) {
        converted->goOffline(done.error()); // The rename is made but not synced, so either format may survive.
        return done;
    }
    for (const std::string_view name : {OffsetsFile::metadataFileName, plainOffsetsFileName, plainLogFileName})
        std::ignore = m_disk.rename(folder / name, freeName(m_disk, folder / name, "converted"));
    m_context.announce(m_origin, {m_name}, event::Converted{before.recordCount, before.sizeBytes, bytes, m_changes});
    return {};
}

} // namespace minikafka

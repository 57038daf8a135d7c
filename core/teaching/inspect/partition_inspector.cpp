#include "core/teaching/inspect/partition_inspector.h"

#include "core/base/text/encoding.h"
#include "core/kafka/log/segments/layout.h"
#include "core/kafka/log/segments/segmented_log.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/partition/replication.h"

namespace minikafka {
namespace {

FileExcerpt listSegmentFiles(FileSystem& disk, const SegmentedLog& log, bool hasReplicas)
{
    constexpr std::size_t mostNames = 60;
    // The folder of a long log is slow to list, and we know what its last files are.
    constexpr std::size_t mostSegmentsListed = 100;
    const SegmentList& segments = log.segments();
    std::vector<std::string> names;
    if (segments.size() <= mostSegmentsListed) {
        names = disk.list(log.folder()).value_or(names);
    } else {
        for (auto segment = segments.end() - mostNames; segment != segments.end(); ++segment) {
            for (const std::string_view extension : {".index", ".log", ".timeindex"})
                names.push_back(segmentFileName((*segment)->baseOffset(), extension));
        }
    }
    const std::string broker = hasReplicas ? log.folder().parent_path().filename().string() + "/" : "";
    FileExcerpt listing{
        broker + log.folder().filename().string() + "/", log.sizeBytes(), {}, names.size() <= mostNames};
    for (const std::string& name : std::span(names).last(std::min(names.size(), mostNames))) {
        const std::string size = concat(disk.state(log.folder() / name).value_or(FileState{}).sizeBytes);
        append(listing.text, std::string(6 - std::min<std::size_t>(size.size(), 6), ' '), size, " ", asUtf8(name),
               "\n");
    }
    return listing;
}

void noteTransactions(SegmentedLog& log, StripSnapshot& strip)
{
    if (strip.bandSize > 1 || (log.transactions().markerCount() == 0 && log.transactions().open().empty()))
        return;
    strip.transactional = batchesIn(log, strip.covered, maxBands);
    std::erase_if(strip.transactional,
                  [](const BatchInfo& it) { return it.standing == BatchStanding::NotTransactional; });
}

FileExcerpt readTail(FileSystem& disk, const Path& path)
{
    constexpr std::int64_t tailBytes = 4096;
    const std::string name = path.filename().string();
    const auto file = disk.open(path, OpenMode::Existing);
    if (!file)
        return {name, 0, file.error().message};

    const std::int64_t size = (*file)->state().value_or(FileState{}).sizeBytes;
    const auto tail = readPart(**file, {std::max<std::int64_t>(size - tailBytes, 0)}, tailBytes);
    std::string_view text = tail ? *tail : tail.error().message;
    if (const auto lineEnd = text.find('\n'); size > tailBytes && lineEnd + 1 < text.size())
        text.remove_prefix(lineEnd + 1); // Start with a whole line, if there is one. (npos + 1 is 0.)
    return {name, size, asUtf8(text), size <= tailBytes};
}

} // namespace

void PartitionInspector::forgetIfChanged(const std::shared_ptr<Partition>& partition)
{
    const std::pair revision(partition->loadCount(), partition->segments() ? partition->segments()->revision() : 0);
    if (m_partition.lock() != partition || m_revision != revision) {
        m_partition = partition;
        m_revision = revision;
        m_strip = {};
        m_selected.reset();
        m_lookup.reset();
    }
}

bool PartitionInspector::inspectStrip(const std::shared_ptr<Partition>& partition, const View& view,
                                      StripSnapshot& strip)
{
    forgetIfChanged(partition);
    if (!partition->checkLeader())
        return true;
    const bool isComplete = m_strip.read(partition->log(), partition->info().highWatermark, view, strip);
    strip.damaged = partition->log().knownDamage();
    if (const auto log = partition->segments()) {
        noteTransactions(*log, strip);
        strip.segments
            = segmentsIn(*log, {strip.covered.first, strip.covered.end + 1}, static_cast<std::size_t>(view.span) + 1);
    }
    return isComplete;
}

void PartitionInspector::inspect(const std::shared_ptr<Partition>& partition, const View& view, TopicSnapshot& snapshot)
{
    forgetIfChanged(partition);
    if (const auto served = partition->checkLeader(); !served)
        snapshot.offlineReason = served.error().message;
    if (partition->checkOnline()) {
        snapshot.isComplete = m_strip.read(partition->log(), partition->info().highWatermark, view, snapshot.strip);
        readSelected(partition->log(), view.selectedOffset);
        snapshot.selected = m_selected;
        snapshot.lastCompaction = partition->lastCompaction;
        if (const auto log = partition->segments())
            describeSegments(*log, view, snapshot);
    }
    if (partition->replication())
        readReplicas(*partition->replication(), view, snapshot);
}

std::vector<ReplicaSnapshot> PartitionInspector::inspectReplicas(const std::shared_ptr<Partition>& partition,
                                                                 const View& view)
{
    TopicSnapshot seen;
    if (partition->replication()) {
        readReplicas(*partition->replication(), view, seen);
        return std::move(seen.replicas);
    }
    const PartitionInfo log = partition->info();
    const BrokerInfo broker
        = log.replicas.empty() ? BrokerInfo{} : partition->context().registry.at(log.replicas.front());
    inspectStrip(partition, view, seen.strip);
    return {{{broker, {log.logStartOffset, log.logEndOffset}, log.logEndOffset}, std::move(seen.strip)}};
}

void PartitionInspector::describeSegments(SegmentedLog& log, const View& view, TopicSnapshot& snapshot)
{
    constexpr std::size_t mostBrackets = 600;
    StripSnapshot& strip = snapshot.strip;
    strip.segments = segmentsIn(log, {strip.covered.first, strip.covered.end + 1}, mostBrackets + 1);
    if (strip.segments.size() > mostBrackets)
        strip.segments.clear(); // Each segment would be only a pixel or two wide.
    // When zoomed out, only a batch that covers many bands is drawn.
    constexpr std::int64_t bandsInLargeBatch = 16;
    if (strip.bandSize == 1 || log.recordCount() / bandsInLargeBatch / strip.bandSize >= log.batchCount())
        strip.batches = batchesIn(log, strip.covered, mostBrackets);
    strip.damaged = log.knownDamage();
    noteTransactions(log, strip);

    if (!view.showsLookup || !view.selectedOffset)
        return;
    if (!m_lookup || m_lookup->target != view.selectedOffset || m_lookupEnd != log.logEndOffset()
        || m_lookup->segmentCount != std::ssize(log.segments())) {
        auto traced = traceLookup(log, *view.selectedOffset);
        m_lookup = traced ? std::make_shared<const Lookup>(std::move(*traced)) : nullptr;
        m_lookupEnd = log.logEndOffset();
    }
    snapshot.lookup = m_lookup;
}

void PartitionInspector::readReplicas(const Replication& replication, const View& view, TopicSnapshot& snapshot)
{
    snapshot.minInSync = replication.rules().minInSync;
    Offset furthest = 0;
    for (ReplicaInfo& info : replication.describe()) {
        furthest = std::max(furthest, info.offsets.end);
        snapshot.replicas.push_back({std::move(info), {}});
    }
    View aligned = view;
    aligned.firstOffset = view.followsEnd ? furthest - view.span : view.firstOffset;
    aligned.followsEnd = false;
    for (auto& [info, strip] : snapshot.replicas) {
        const auto log = info.problem.empty() ? replication.replicas().on(info.broker.id).log() : nullptr;
        if (!log)
            continue;
        ReplicaReader& reader = m_replicas[info.broker.id];
        if (reader.log.lock() != log || reader.revision != log->revision())
            reader = {log, log->revision(), {}};
        snapshot.isComplete = reader.strip.read(*log, log->logEndOffset(), aligned, strip) && snapshot.isComplete;
        noteTransactions(*log, strip);
    }
}

void PartitionInspector::readSelected(Log& log, std::optional<Offset> offset)
{
    if (m_selected && offset == m_selected->offset)
        return;
    m_selected.reset();
    const auto read = log.read(offset.value_or(log.logEndOffset()), {});
    if (!read)
        return;
    for (Record& record : read->records.records()) {
        if (record.offset == offset)
            m_selected = std::make_shared<const Record>(std::move(record));
    }
}

std::vector<FileExcerpt> excerptsOf(FileSystem& disk, const Topic& topic, const Partition& partition)
{
    if (!topic.info().isSegmented())
        return {readTail(disk, topic.folder() / plainLogFileName),
                readTail(disk, topic.folder() / plainOffsetsFileName)};
    std::vector<FileExcerpt> files;
    if (partition.checkOnline())
        files.push_back(listSegmentFiles(disk, *partition.segments(), partition.replication() != nullptr));
    if (!topic.isInternal())
        files.push_back(readTail(disk, topic.folder() / settingsFileName));
    return files;
}

} // namespace minikafka

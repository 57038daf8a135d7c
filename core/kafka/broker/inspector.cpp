#include "core/kafka/broker/inspector.h"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/kafka/broker/plain_topic.h"
#include "core/kafka/broker/sampler.h"
#include "core/kafka/log/segments/layout.h"
#include "core/kafka/partition/replica_set.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka {

void Inspector::follow(const std::shared_ptr<Topic>& topic)
{
    const auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(topic);
    const std::pair revision(topic->loadCount(),
                             segmented && segmented->segments() ? segmented->segments()->revision() : 0);
    if (m_topic.lock() != topic || m_revision != revision) {
        m_topic = topic;
        m_revision = revision;
        m_strip.forget();
        m_selected.reset();
        m_lookup.reset();
    }
}

bool Inspector::inspectStrip(const std::shared_ptr<Topic>& topic, const View& view, StripSnapshot& strip)
{
    follow(topic);
    if (!topic->checkLeader())
        return true;
    const bool isComplete = readStrip(*topic, view, strip);
    if (const auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(topic)) {
        strip.segments = segmentsIn(*segmented->segments(), {strip.covered.first, strip.covered.end + 1},
                                    static_cast<std::size_t>(view.span) + 1);
        strip.damaged = segmented->segments()->knownDamage();
    }
    return isComplete;
}

TopicSnapshot Inspector::inspect(const std::shared_ptr<Topic>& topic, const View& view)
{
    follow(topic);
    const auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(topic);
    TopicSnapshot snapshot;
    snapshot.partition = topic->number();
    snapshot.info = topic->info();
    snapshot.groups = topic->groups();
    snapshot.folder = topic->folder().string();
    if (const auto served = topic->checkLeader(); !served)
        snapshot.offlineReason = served.error().message;
    if (topic->checkOnline()) {
        snapshot.isComplete = readStrip(*topic, view, snapshot.strip);
        readSelected(topic->log(), view.selectedOffset);
        snapshot.selected = m_selected;
    }
    if (topic->replicas())
        readReplicas(*topic->replicas(), view, snapshot);
    if (segmented) {
        describeSegments(*segmented, view, snapshot);
    } else if (view.showsFiles) {
        for (const auto name : {PlainTopic::logFileName, PlainTopic::offsetsFileName})
            snapshot.files.push_back(readTail(topic->folder() / name));
    }
    return snapshot;
}

void Inspector::describeSegments(SegmentedTopic& topic, const View& view, TopicSnapshot& snapshot)
{
    constexpr std::size_t mostBrackets = 600;
    SegmentedLog* log = topic.checkOnline() ? topic.segments() : nullptr;
    if (view.showsFiles && log)
        snapshot.files.push_back(listFiles(*log, topic.replicas() != nullptr));
    if (view.showsFiles && !topic.isInternal())
        snapshot.files.push_back(readTail(topic.folder() / Topic::settingsFileName));
    if (!log)
        return;

    StripSnapshot& strip = snapshot.strip;
    strip.segments = segmentsIn(*log, {strip.covered.first, strip.covered.end + 1}, mostBrackets + 1);
    if (strip.segments.size() > mostBrackets)
        strip.segments.clear(); // They would be a pixel or two each.
    // Zoomed out, only batches of many bands are worth a bracket.
    constexpr std::int64_t bandsInLargeBatch = 16;
    if (strip.bandSize == 1 || log->recordCount() / bandsInLargeBatch / strip.bandSize >= log->batchCount())
        strip.batches = batchesIn(*log, strip.covered, mostBrackets);
    strip.damaged = log->knownDamage();
    snapshot.lastCompaction = topic.lastCompaction;

    if (!view.showsLookup || !view.selectedOffset)
        return;
    if (!m_lookup || m_lookup->target != view.selectedOffset || m_lookupEnd != log->logEndOffset()
        || m_lookup->segmentCount != std::ssize(log->segments())) {
        auto traced = traceLookup(*log, *view.selectedOffset);
        m_lookup = traced ? std::make_shared<const Lookup>(std::move(*traced)) : nullptr;
        m_lookupEnd = log->logEndOffset();
    }
    snapshot.lookup = m_lookup;
}

FileExcerpt Inspector::listFiles(const SegmentedLog& log, bool hasCopies)
{
    constexpr std::size_t mostNames = 60;
    // The folder of a long log is slow to list, and we know what its last files are.
    constexpr std::size_t mostSegmentsListed = 100;
    const Segments& segments = log.segments();
    std::vector<std::string> names;
    if (segments.size() <= mostSegmentsListed) {
        names = m_disk.list(log.folder()).value_or(names);
    } else {
        for (auto segment = segments.end() - mostNames; segment != segments.end(); ++segment) {
            for (const std::string_view extension : {".index", ".log", ".timeindex"})
                names.push_back(segmentFileName((*segment)->baseOffset(), extension));
        }
    }
    FileExcerpt listing{(hasCopies ? log.folder().parent_path().filename().string() + "/" : "")
                            + log.folder().filename().string() + "/",
                        log.sizeBytes(),
                        {},
                        names.size() <= mostNames};
    for (const std::string& name : std::span(names).last(std::min(names.size(), mostNames))) {
        const std::string size = concat(m_disk.state(log.folder() / name).value_or(FileState{}).sizeBytes);
        append(listing.text, std::string(6 - std::min<std::size_t>(size.size(), 6), ' '), size, " ", asUtf8(name),
               "\n");
    }
    return listing;
}

Result<std::int64_t> Inspector::countRecords(Topic& topic, OffsetRange offsets)
{
    if (offsets.end - offsets.first > limits::maxBatchRecords)
        return fail(ErrorCode::TooLarge,
                    concat("The limit is ", counted(limits::maxBatchRecords, "offset"), " in this question."));
    Sampler sampler(topic);
    std::int64_t count = 0;
    for (Offset offset = offsets.first; offset < std::min(offsets.end, topic.log().logEndOffset()); ++offset) {
        const auto found = sampler.sample({offset, offset + 1}, 1);
        if (!found)
            return fail(found.error());
        count += std::ssize(*found);
    }
    return count;
}

bool Inspector::readStrip(Topic& topic, const View& view, StripSnapshot& strip)
{
    const bool holdsCommits = topic.name() == offsetsTopicName && topic.info().isInternal;
    return m_strip.read(topic.log(), topic.partition().highWatermark, view, holdsCommits, strip);
}

void Inspector::readReplicas(const ReplicaSet& replicas, const View& view, TopicSnapshot& snapshot)
{
    snapshot.minInSync = replicas.rules().minInSync;
    Offset furthest = 0;
    for (ReplicaInfo& info : replicas.describe()) {
        furthest = std::max(furthest, info.offsets.end);
        snapshot.replicas.push_back({std::move(info), {}});
    }
    View aligned = view;
    aligned.firstOffset = view.followsEnd ? furthest - view.span : view.firstOffset;
    aligned.followsEnd = false;
    for (auto& [info, strip] : snapshot.replicas) {
        const auto log = info.problem.empty() ? replicas.logOf(info.broker.id) : nullptr;
        if (!log)
            continue;
        ReplicaReader& reader = m_replicas[info.broker.id];
        if (reader.log.lock() != log || reader.revision != log->revision())
            reader = {log, log->revision(), {}};
        snapshot.isComplete
            = reader.strip.read(*log, log->logEndOffset(), aligned, false, strip) && snapshot.isComplete;
    }
}

void Inspector::readSelected(Log& log, std::optional<Offset> offset)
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

FileExcerpt Inspector::readTail(const Path& path)
{
    constexpr std::int64_t tailBytes = 4096;
    FileExcerpt excerpt;
    excerpt.name = path.filename().string();
    const auto file = m_disk.open(path, OpenMode::Existing);
    if (!file) {
        excerpt.text = file.error().message;
        return excerpt;
    }

    excerpt.sizeBytes = (*file)->state().value_or(FileState{}).sizeBytes;
    excerpt.isWhole = excerpt.sizeBytes <= tailBytes;
    const FilePosition start{std::max<std::int64_t>(excerpt.sizeBytes - tailBytes, 0)};
    const auto tail = readPart(**file, start, tailBytes);
    std::string_view text = tail ? *tail : tail.error().message;
    if (const auto lineEnd = text.find('\n'); !excerpt.isWhole && lineEnd + 1 < text.size())
        text.remove_prefix(lineEnd + 1); // Start with a whole line, if there is one. (npos + 1 is 0.)
    excerpt.text = asUtf8(text);
    return excerpt;
}

} // namespace minikafka

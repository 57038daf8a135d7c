#include "core/kafka/log/segments/layout.h"

#include "core/base/io/files.h"

namespace minikafka {
namespace {

constexpr std::size_t listedRows = 200;
constexpr std::size_t shownBytes = 2048;

std::size_t firstListed(std::size_t chosen)
{
    return chosen - std::min(chosen, listedRows / 2);
}

Result<void> traceIndex(LogSegment& segment, std::optional<std::int64_t> chosen, Lookup& lookup)
{
    const auto first = static_cast<std::int64_t>(firstListed(static_cast<std::size_t>(chosen.value_or(0))));
    const auto entries = segment.offsetIndex().entries(first, listedRows);
    if (!entries)
        return fail(entries.error());
    for (const SparseIndex::Entry& entry : *entries)
        lookup.entries.push_back({segment.baseOffset() + entry.key, entry.value});
    lookup.entryCount = segment.offsetIndex().count();
    if (chosen)
        lookup.entry = lookup.entries.at(static_cast<std::size_t>(*chosen - first));
    return {};
}

Result<void> traceBytes(LogSegment& segment, Lookup& lookup)
{
    constexpr std::int64_t largestDissected = std::int64_t(9) << 20;
    const BatchInfo& last = lookup.batches.back();
    const auto file = segment.file();
    const auto bytes
        = file ? readPart(**file, {last.position}, std::min(last.sizeBytes, largestDissected)) : fail(file.error());
    if (!bytes)
        return fail(bytes.error());
    lookup.bytes = bytes->substr(0, shownBytes);
    lookup.fields = fieldsOf(*bytes, shownBytes);
    return {};
}

} // namespace

std::vector<SegmentInfo> segmentsIn(const SegmentedLog& log, OffsetRange offsets, std::size_t most)
{
    std::vector<SegmentInfo> found;
    for (std::size_t i = log.segmentNumberOf(offsets.first); i < log.segments().size() && found.size() < most; ++i) {
        if (log.segments()[i]->baseOffset() >= offsets.end)
            break;
        found.push_back(log.infoOf(i));
    }
    return found;
}

std::vector<BatchInfo> batchesIn(SegmentedLog& log, OffsetRange offsets, std::size_t most)
{
    std::vector<BatchInfo> found;
    for (const SegmentInfo& segment : segmentsIn(log, offsets, most)) {
        auto start = log.startFor(log.segmentNumberOf(segment.offsets.first), offsets.first);
        while (const auto batch = start ? start->reader.skim() : std::nullopt) {
            if (batch->offsets.first >= offsets.end || found.size() == most)
                return found;
            if (batch->offsets.end > offsets.first)
                found.emplace_back(batch->info()).standing = log.transactions().standingOf(batch->header);
        }
    }
    return found;
}

Result<Lookup> traceLookup(SegmentedLog& log, Offset target)
{
    if (target < log.logStartOffset() || target >= log.logEndOffset())
        return fail(ErrorCode::OffsetOutOfRange, "No segment holds offset ", target, ": the log starts at ",
                    log.logStartOffset(), ", and its next offset is ", log.logEndOffset(), ".");
    Lookup lookup;
    lookup.target = target;

    const std::size_t chosen = log.segmentNumberOf(target);
    auto start = log.startFor(chosen, target);
    if (!start)
        return fail(start.error());
    LogSegment& segment = *log.segments()[chosen];
    lookup.segment = segment.baseOffset();
    lookup.segmentCount = std::ssize(log.segments());
    lookup.segments = segmentsIn(log, {log.segments()[firstListed(chosen)]->baseOffset(), INT64_MAX}, listedRows);
    if (auto traced = traceIndex(segment, start->entryNumber, lookup); !traced)
        return fail(traced.error());

    while (const auto batch = start->reader.next()) {
        if (lookup.batches.size() == listedRows)
            lookup.batches.erase(lookup.batches.begin() + 1);
        lookup.batches.push_back(batch->info());
        lookup.readBytes += batch->sizeBytes;
        if (batch->offsets.end > target)
            break;
    }
    if (!start->reader.status())
        return fail(start->reader.status().error());
    lookup.scanBytes = (lookup.entry ? lookup.entry->position : 0) + lookup.readBytes;
    for (std::size_t earlier = 0; earlier < chosen; ++earlier)
        lookup.scanBytes += log.segments()[earlier]->summary().sizeBytes;

    const bool isReached = !lookup.batches.empty() && lookup.batches.back().offsets.end > target;
    if (auto traced = isReached ? traceBytes(segment, lookup) : Result<void>{}; !traced)
        return fail(traced.error());
    return lookup;
}

} // namespace minikafka

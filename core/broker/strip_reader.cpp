#include "core/broker/strip_reader.h"

#include "core/broker/sampler.h"
#include "core/record/commit_record.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

namespace minikafka {
namespace {

constexpr std::int64_t maxBands = 2'000;
constexpr std::int64_t samplesPerBand = 4;
constexpr std::int64_t bytesPerLook = Sampler::bytesPerLook;

RecordPreview previewOf(const Record& record, bool isCommit)
{
    const auto commit = isCommit ? decodeCommit(record.payload) : std::nullopt;
    Payload readable = commit ? readableCommit(*commit) : Payload{};
    if (commit && commit->offset)
        readable.value = concat(R"({"offset":)", *commit->offset, "}"); // A cell has no room for the time.
    constexpr std::size_t shownBytes = 120;
    const auto& [key, value, headers] = commit ? readable : record.payload;
    RecordPreview preview;
    preview.offset = record.offset;
    if (key) {
        preview.key = asUtf8(shortened(*key, shownBytes));
        // Keys that differ by one in their last character, as user-1 and user-2 do, get neighbouring hashes.
        for (const char byte : *key)
            preview.keyHash = (preview.keyHash * 31U) + static_cast<unsigned char>(byte);
    }
    preview.valueKind = kindOf(value);
    if (value) {
        preview.valueBytes = std::ssize(*value);
        preview.value = preview.valueKind == ValueKind::Binary ? "" : shortened(*value, shownBytes);
    }
    return preview;
}

} // namespace

bool StripReader::read(Log& log, Offset logEnd, const View& view, bool holdsCommits, StripSnapshot& strip)
{
    const std::int64_t size = std::max<std::int64_t>(view.bandSize, 1);
    if (std::exchange(m_bandSize, size) != size)
        m_bands.clear();

    const Offset wanted = view.followsEnd ? logEnd - view.span : view.firstOffset;
    const Offset first = std::clamp(wanted, log.logStartOffset(), logEnd) / size * size;
    const Offset end = view.followsEnd ? logEnd : std::min(wanted + view.span, logEnd);
    strip = {{first, first}, size, {}};

    std::map<Offset, Band> kept;
    Sampler sampler(log);
    for (Offset start = first; start < end && (start - first) / size < maxBands && sampler.spentBytes < bytesPerLook;
         start += size) {
        Band band;
        if (const auto known = m_bands.find(start); known != m_bands.end()) {
            band = known->second;
        } else if (const auto records
                   = sampler.sample({start, start + std::min(size, logEnd - start)}, std::min(size, samplesPerBand))) {
            for (const Record& record : *records)
                band.push_back(previewOf(record, holdsCommits));
        } else {
            break;
        }
        strip.records.insert(strip.records.end(), band.begin(), band.end());
        strip.covered.end = start + std::min(size, logEnd - start);
        if (logEnd - start >= std::min(size, samplesPerBand) && (!band.empty() || logEnd - start >= size))
            kept[start] = std::move(band); // Otherwise the next append may add to its samples.
    }

    const bool isComplete = sampler.spentBytes < bytesPerLook || strip.covered.end >= end;
    if (!isComplete)
        kept.merge(m_bands);
    m_bands = std::move(kept);
    return isComplete;
}

} // namespace minikafka

#include "core/teaching/inspect/strip_reader.h"

#include "core/teaching/inspect/sampler.h"

namespace minikafka {
namespace {

constexpr std::int64_t bytesPerLook = Sampler::bytesPerLook;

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
            kept[start] = std::move(band); // Cache a band only if no append can add to its samples.
    }

    const bool isComplete = sampler.spentBytes < bytesPerLook || strip.covered.end >= end;
    if (!isComplete)
        kept.merge(m_bands);
    m_bands = std::move(kept);
    return isComplete;
}

} // namespace minikafka

#include "core/teaching/inspect/strip_reader.h"

namespace minikafka {
namespace {

/// The first offset after the damaged range that contains `offset`.
std::optional<Offset> pastDamage(const Log& log, Offset offset)
{
    std::optional<Offset> end;
    for (const OffsetRange damage : log.knownDamage()) {
        if (damage.end > offset)
            end = std::min(damage.end, end.value_or(damage.end));
    }
    return end;
}

} // namespace

Result<std::span<const Record>> Sampler::sample(OffsetRange offsets, std::int64_t most)
{
    if (offsets.end > m_readTo && std::ssize(within(offsets, most)) < most) {
        constexpr std::int64_t ahead = 1'024;
        const bool readsAhead = m_wasCostly && offsets.size() < ahead / 4;
        const auto read = m_log.read(offsets.first, {readsAhead ? ahead : most, bytesPerLook / 16});
        const auto resume
            = !read && read.error().code == ErrorCode::Corrupt ? pastDamage(m_log, offsets.first) : std::nullopt;
        if (!read && !resume)
            return fail(read.error());
        m_records = read ? read->records.records() : std::vector<Record>{};
        m_readTo = read ? read->nextOffset : *resume;
        m_wasCostly = read && read->unpackedBytes > bytesPerLook / 128;
        spentBytes += read ? read->records.sizeBytes() + (read->unpackedBytes / 4) : 0;
    }
    return within(offsets, most);
}

std::span<const Record> Sampler::within(OffsetRange offsets, std::int64_t most) const
{
    const auto from = [&](Offset offset) {
        return std::partition_point(m_records.begin(), m_records.end(),
                                    [&](const Record& it) { return it.offset < offset; });
    };
    return {from(offsets.first),
            static_cast<std::size_t>(std::min<std::int64_t>(from(offsets.end) - from(offsets.first), most))};
}

bool StripReader::read(Log& log, Offset logEnd, const View& view, StripSnapshot& strip)
{
    const std::int64_t size = std::max<std::int64_t>(view.bandSize, 1);
    if (const std::pair look(size, view.formats); std::exchange(m_look, look) != look)
        m_bands.clear();

    const Offset wanted = view.followsEnd ? logEnd - view.span : view.firstOffset;
    const Offset first = std::clamp(wanted, log.logStartOffset(), logEnd) / size * size;
    const Offset end = view.followsEnd ? logEnd : std::min(wanted + view.span, logEnd);
    strip = {{first, first}, size, {}};

    std::map<Offset, Band> kept;
    Sampler sampler(log);
    for (Offset start = first;
         start < end && (start - first) / size < maxBands && sampler.spentBytes < Sampler::bytesPerLook;
         start += size) {
        Band band;
        if (const auto known = m_bands.find(start); known != m_bands.end()) {
            band = known->second;
        } else if (const auto records
                   = sampler.sample({start, start + std::min(size, logEnd - start)}, std::min(size, samplesPerBand))) {
            for (const Record& record : *records)
                band.push_back(previewOf(record, view.topic, view.formats));
        } else {
            break;
        }
        strip.records.insert(strip.records.end(), band.begin(), band.end());
        strip.covered.end = start + std::min(size, logEnd - start);
        if (logEnd - start >= std::min(size, samplesPerBand) && (!band.empty() || logEnd - start >= size))
            kept[start] = std::move(band); // Cache a band only if no append can add to its samples.
    }

    const bool isComplete = sampler.spentBytes < Sampler::bytesPerLook || strip.covered.end >= end;
    if (!isComplete)
        kept.merge(m_bands);
    m_bands = std::move(kept);
    return isComplete;
}

} // namespace minikafka

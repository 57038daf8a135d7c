#include "core/teaching/inspect/sampler.h"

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
        const bool readsAhead = m_wasCostly && offsets.end - offsets.first < ahead / 4;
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
    return {from(offsets.first), static_cast<std::size_t>(std::min(from(offsets.end) - from(offsets.first), most))};
}

} // namespace minikafka

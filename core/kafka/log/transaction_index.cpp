#include "core/kafka/log/transaction_index.h"

#include "core/kafka/record/bytes.h"

#include <algorithm>

namespace minikafka {

void AbortedTransaction::appendTo(std::string& out) const
{
    putInt<std::int16_t>(out, 0); // The version.
    for (const std::int64_t field : {producerId, firstOffset, lastOffset, lastStableOffset})
        putInt(out, field);
}

std::vector<AbortedTransaction> AbortedTransaction::readAll(std::string_view file)
{
    std::vector<AbortedTransaction> entries;
    for (ByteReader in(file); in.rest().size() >= bytes;) {
        in.fixed<std::int16_t>();
        entries.push_back({in.fixed<std::int64_t>(), in.fixed<Offset>(), in.fixed<Offset>(), in.fixed<Offset>()});
    }
    return entries;
}

std::optional<AbortedTransaction> TransactionIndex::note(std::string_view batch)
{
    const BatchHeader header = BatchHeader::read(batch);
    if (!header.isControl()
        && m_open.try_emplace(header.producerId, Open{header.baseOffset, header.producerEpoch}).second)
        m_openStarts.insert(header.baseOffset);
    const auto result = resultInMarker(batch);
    return result ? end(header.producerId, header.baseOffset, *result) : std::nullopt;
}

std::optional<AbortedTransaction> TransactionIndex::end(std::int64_t producerId, Offset offset,
                                                        TransactionResult result)
{
    const auto ended = m_open.extract(producerId);
    if (ended)
        m_openStarts.erase(ended.mapped().firstOffset);
    m_markers.push_back({offset, ended ? ended.mapped().firstOffset : offset, result});
    if (!ended || result == TransactionResult::Commit)
        return std::nullopt;
    m_aborted.push_back({producerId, ended.mapped().firstOffset, offset, firstOpenOffset().value_or(offset + 1)});
    return m_aborted.back();
}

void TransactionIndex::forgetBefore(Offset offset)
{
    m_markers.erase(m_markers.begin(), markerFrom(offset));
    m_aborted.erase(m_aborted.begin(), abortedFrom(offset));
}

void TransactionIndex::forgetEmptied(Offset marker, bool isMarkerGone)
{
    if (const auto found = abortedFrom(marker); found != m_aborted.end() && found->lastOffset == marker)
        m_aborted.erase(found);
    if (const auto found = markerFrom(marker); isMarkerGone && found != m_markers.end() && found->offset == marker)
        m_markers.erase(found);
}

std::optional<Offset> TransactionIndex::firstOpenOffset() const
{
    return m_openStarts.empty() ? std::nullopt : std::optional(*m_openStarts.begin());
}

std::optional<Offset> TransactionIndex::firstUnstableOffset(Offset highWatermark) const
{
    std::optional<Offset> first = firstOpenOffset();
    for (auto marker = m_markers.rbegin(); marker != m_markers.rend() && marker->offset >= highWatermark; ++marker)
        first = std::min(marker->firstOffset, first.value_or(INT64_MAX));
    return first;
}

std::vector<AbortedTransaction> TransactionIndex::abortedIn(OffsetRange offsets) const
{
    std::vector<AbortedTransaction> found;
    for (auto entry = abortedFrom(offsets.first); entry != m_aborted.end(); ++entry) {
        if (entry->firstOffset < offsets.end)
            found.push_back(*entry);
        if (entry->lastStableOffset >= offsets.end)
            break;
    }
    return found;
}

BatchStanding TransactionIndex::standingOf(const BatchHeader& batch) const
{
    const Offset offset = batch.baseOffset;
    if (!batch.isTransactional())
        return BatchStanding::NotTransactional;
    if (batch.isControl()) {
        const auto marker = markerFrom(offset);
        const bool isAbort = marker != m_markers.end() && marker->result == TransactionResult::Abort;
        return isAbort ? BatchStanding::Aborted : BatchStanding::Committed;
    }
    if (const auto found = m_open.find(batch.producerId); found != m_open.end() && found->second.firstOffset <= offset)
        return BatchStanding::Open;
    const auto aborted = abortedIn({offset, offset + 1});
    return std::ranges::count(aborted, batch.producerId, &AbortedTransaction::producerId) > 0
               ? BatchStanding::Aborted
               : BatchStanding::Committed;
}

std::int64_t TransactionIndex::markersIn(OffsetRange offsets) const
{
    return offsets.isEmpty() ? 0 : markerFrom(offsets.end) - markerFrom(offsets.first);
}

std::deque<TransactionIndex::Marker>::const_iterator TransactionIndex::markerFrom(Offset offset) const
{
    return std::ranges::lower_bound(m_markers, offset, {}, &Marker::offset);
}

std::deque<AbortedTransaction>::const_iterator TransactionIndex::abortedFrom(Offset offset) const
{
    return std::ranges::lower_bound(m_aborted, offset, {}, &AbortedTransaction::lastOffset);
}

} // namespace minikafka

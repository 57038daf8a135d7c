#include "core/kafka/log/segments/batch_reader.h"

namespace minikafka {
namespace {

constexpr auto headerBytes = std::int64_t(BatchHeader::bytes);

constexpr std::string_view unfinished = "it is cut short";
constexpr std::string_view outOfOrder = "its offsets do not fit between its neighbours'";

FilePosition after(FilePosition position, const BatchHeader& header)
{
    return {position.bytes + header.sizeBytes()};
}

} // namespace

BatchInfo StoredBatch::info() const
{
    return {offsets,
            position.bytes,
            sizeBytes,
            header.isControl() ? 0 : header.recordCount,
            header.codec(),
            damage,
            BatchStanding::NotTransactional,
            header.isControl(),
            {header.producerId, header.producerEpoch}};
}

std::optional<std::int64_t> StoredBatch::unpack(const std::function<bool(const RecordView&)>& visit)
{
    if (!isSound())
        return std::nullopt;
    const auto unpacked = header.isControl() ? Result<std::int64_t>(0) : forEachRecord(bytes, visit);
    if (unpacked)
        return *unpacked;
    damage = unpacked.error().message;
    return std::nullopt;
}

std::optional<StoredBatch> BatchReader::next()
{
    if (m_position >= m_end || !m_status)
        return std::nullopt;
    std::string_view fault = faultAt(m_position);
    const BatchHeader header = peek().value_or(BatchHeader{});

    // A gap before a batch is normal after compaction. But if the batch also overlaps the next, its offset is damaged.
    if (fault.empty() && header.baseOffset > m_allowed.first) {
        const auto following = headerAt(after(m_position, header));
        if (following && following->baseOffset <= header.lastOffset())
            fault = outOfOrder;
    }
    StoredBatch batch = fault.empty() ? take(header, view(m_position, header.sizeBytes())) : takeDamage(fault);
    return m_status ? std::optional(std::move(batch)) : std::nullopt;
}

std::optional<StoredBatch> BatchReader::skim()
{
    const auto header = peek();
    if (!header || header->baseOffset != m_allowed.first || !fitsOffsets(*header))
        return next();
    const FilePosition end = after(m_position, *header);
    m_readAhead = header->sizeBytes() > firstReadBytes ? 0 : m_readAhead; // Skip the records of a large batch.
    const auto following = headerAt(end);
    if (following ? following->baseOffset == header->nextOffset()
                  : end == m_end && header->nextOffset() == m_allowed.end)
        return take(*header, {});
    return next();
}

std::optional<StoredBatch> BatchReader::skimTo(Offset offset)
{
    auto batch = skim();
    while (batch && batch->offsets.end <= offset)
        batch = skim();
    return batch;
}

bool BatchReader::confirm(Offset lastOffset)
{
    const auto header = peek();
    if (!header || !fitsOffsets(*header) || header->lastOffset() != lastOffset)
        return false;
    m_allowed.first = header->baseOffset;
    return true;
}

std::string_view BatchReader::faultAt(FilePosition position)
{
    const auto header = headerAt(position);
    if (!header)
        return m_end - position < headerBytes ? unfinished : "its header makes no sense";
    if (header->sizeBytes() > m_end - position)
        return unfinished;
    const auto bytes = view(position, header->sizeBytes());
    if (std::ssize(bytes) < header->sizeBytes())
        return unfinished;
    if (checksumOf(bytes) != header->crc)
        return "its checksum does not match";
    return fitsOffsets(*header) ? std::string_view() : outOfOrder;
}

bool BatchReader::fitsOffsets(const BatchHeader& header) const
{
    return header.baseOffset >= m_allowed.first && header.nextOffset() <= m_allowed.end;
}

StoredBatch BatchReader::take(const BatchHeader& header, std::string_view bytes)
{
    m_allowed.first = header.nextOffset();
    const FilePosition start = std::exchange(m_position, after(m_position, header));
    return {start, header.sizeBytes(), {header.baseOffset, header.nextOffset()}, header, bytes};
}

StoredBatch BatchReader::takeDamage(std::string_view fault)
{
    const auto isSoundAt = [&](FilePosition position) {
        const auto header = headerAt(position);
        return header && fitsOffsets(*header) && faultAt(position).empty();
    };
    // Find the next sound batch. The damaged batch's length usually leads to it. Otherwise try every byte position.
    const auto header = peek();
    FilePosition resume = header ? after(m_position, *header) : m_position;
    if (resume != m_end && !isSoundAt(resume)) {
        resume = m_position + 1;
        while (resume < m_end && m_status && !isSoundAt(resume))
            resume = resume + 1;
    }

    const auto sound = headerAt(resume);
    const OffsetRange lost{m_allowed.first, sound ? sound->baseOffset : m_allowed.end};
    StoredBatch damage{m_position, resume - m_position, lost};
    damage.isTorn = fault == unfinished && !sound;
    damage.damage = fault == unfinished && sound ? "its length is wrong" : fault;
    m_allowed.first = lost.end;
    m_position = resume;
    return damage;
}

/// Returns the header at `position`, or nothing if it is incomplete or not plausible.
std::optional<BatchHeader> BatchReader::headerAt(FilePosition position)
{
    const auto bytes = view(position, headerBytes);
    if (std::ssize(bytes) < headerBytes || bytes[BatchHeader::magicPosition] != 2)
        return std::nullopt;
    const BatchHeader header = BatchHeader::read(bytes);
    return header.isPlausible() ? std::optional(header) : std::nullopt;
}

/// Returns `count` bytes from `position`, or fewer at the end of the file. They are valid until the next call.
std::string_view BatchReader::view(FilePosition position, std::int64_t count)
{
    count = std::min(count, m_end - position);
    if (count <= 0 || !m_status)
        return {};
    if (position < m_bufferStart || position - m_bufferStart + count > std::ssize(m_buffer)) {
        const std::int64_t wanted = std::max(count + headerBytes, m_readAhead); // The next header is needed soon.
        m_readAhead = m_buffer.empty() ? 0 : std::clamp(m_readAhead * 2, firstReadBytes, longestReadAhead);
        m_buffer.resize(static_cast<std::size_t>(std::min(wanted, m_end - position)));
        const auto got = m_file->read(position, m_buffer);
        if (!got)
            m_status = fail(got.error());
        else if (*got < m_buffer.size())
            m_status = fail(ErrorCode::NotFound, "A segment has become shorter since it was opened.");
        m_buffer.resize(got.value_or(0));
        m_bufferStart = position;
    }
    return std::string_view(m_buffer).substr(static_cast<std::size_t>(position - m_bufferStart),
                                             static_cast<std::size_t>(count));
}

std::string describeDamage(Offset segment, const StoredBatch& damage)
{
    const auto [first, end] = damage.offsets;
    const std::string held = end <= first       ? "There is a damaged batch"
                             : end == first + 1 ? concat("Offset ", first, " is in a damaged batch")
                                                : concat("Offsets ", first, "–", end - 1, " are in a damaged batch");
    return concat(held, " at byte ", withCommas(damage.position.bytes), " of ", segmentFileName(segment), ": ",
                  damage.damage, ".");
}

} // namespace minikafka

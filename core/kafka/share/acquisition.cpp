#include "core/kafka/share/acquisition.h"

namespace minikafka::share {
namespace {

/// The offsets in a batch that hold a record. Only a batch that has gaps must be opened to find them.
std::vector<OffsetRange> recordsOf(std::string_view batch, const BatchHeader& header)
{
    if (header.recordCount == header.nextOffset() - header.baseOffset)
        return {{header.baseOffset, header.nextOffset()}};
    std::vector<OffsetRange> found;
    std::ignore = forEachRecord(batch, [&](const RecordView& record) {
        if (found.empty() || found.back().end != record.offset)
            found.push_back({record.offset, record.offset});
        ++found.back().end;
        return true;
    });
    return found;
}

class Acquisition {
public:
    Acquisition(Partition& log, SharePartition& share, const ShareConfig& config, AcquireRequest::Mode mode,
                const Lock& lock, Allowance& allowance)
        : m_log(log)
        , m_share(share)
        , m_config(config)
        , m_mode(mode)
        , m_lock(lock)
        , m_allowance(allowance)
    {
    }

    Acquired run()
    {
        const Offset readableEnd = m_log.info().readableEnd(m_config.isolation);
        for (m_next = m_share.nextAvailable(0).offsets.first;
             m_next < readableEnd && !m_isOver && !m_allowance.isUsedUp() && roomFrom(m_next) > 0;
             m_next = m_share.nextAvailable(m_next).offsets.first) {
            const Offset from = m_next;
            const std::int64_t wanted = std::min(m_allowance.records, roomFrom(from));
            auto read = m_log.read(
                from, {m_mode == AcquireRequest::Mode::Records ? std::optional(wanted) : std::nullopt,
                       std::max<std::int64_t>(m_allowance.bytes, 1), INT64_MAX, m_config.isolation, wanted});
            if (!read && m_acquired.ranges.empty())
                m_acquired.error = read.error();
            if (!read || read->nextOffset <= from)
                break;
            const std::string batches = read->records.takeBatches();
            for (const std::string_view batch : splitBatches(batches))
                takeBatch(batch);
            skipTo(read->nextOffset);
        }
        return std::move(m_acquired);
    }

private:
    /// How many offsets from here on fit into the limit of records in flight. Those that are in flight already do.
    [[nodiscard]] std::int64_t roomFrom(Offset offset) const
    {
        return std::max(m_share.endOffset() - offset, m_config.maxInFlight - (offset - m_share.startOffset()));
    }

    void skipTo(Offset offset)
    {
        if (!m_isOver && offset > m_next)
            m_share.skip({std::exchange(m_next, offset), offset});
    }

    void takeBatch(std::string_view batch)
    {
        const BatchHeader header = BatchHeader::read(batch);
        const bool isAborted = m_config.isolation == Isolation::ReadCommitted
                               && m_log.log().transactions().standingOf(header) == BatchStanding::Aborted;
        if (m_isOver || header.isControl() || isAborted)
            return;
        m_isOver = m_allowance.isUsedUp() || roomFrom(m_next) <= 0;

        const std::int64_t allowedBefore = m_allowance.records;
        for (const OffsetRange records : recordsOf(batch, header)) {
            skipTo(records.first);
            takeAvailableUpTo(records.end);
        }
        if (m_allowance.records < allowedBefore) {
            m_acquired.batches += batch;
            m_allowance.bytes -= std::ssize(batch);
        }
    }

    void takeAvailableUpTo(Offset end)
    {
        while (!m_isOver && m_next < end) {
            const Run available = m_share.nextAvailable(m_next);
            m_next = std::min(available.offsets.first, end);
            const std::int64_t there = std::min(available.offsets.end, end) - m_next;
            const std::int64_t count = there > 0 ? countToTake(there, available.deliveryCount) : 0;
            m_isOver = m_isOver || count < there;
            if (count > 0)
                take({m_next, m_next + count}, available.deliveryCount + 1);
        }
    }

    std::int64_t countToTake(std::int64_t there, int deliveries)
    {
        // To keep a batch whole, Kafka lets it exceed both the worker's limit and the limit of records in flight.
        const std::int64_t count
            = m_mode == AcquireRequest::Mode::BatchOptimized
                  ? there
                  : std::max<std::int64_t>(std::min({there, m_allowance.records, roomFrom(m_next)}), 0);
        // One bad record may crash each worker that gets it, and then all records that came with it fail too. So
        // records that have failed often go out in smaller and smaller numbers, and alone on their last delivery.
        if (deliveries < std::max(2, (m_config.deliveryLimit + 1) / 2))
            return count;
        m_isOver = true;
        if (!m_acquired.ranges.empty())
            return 0;
        return std::min(count, deliveries + 1 >= m_config.deliveryLimit ? 1 : std::max<std::int64_t>(there / 2, 1));
    }

    void take(OffsetRange offsets, int deliveryCount)
    {
        m_share.acquire(offsets, m_lock);
        std::vector<AcquiredRange>& ranges = m_acquired.ranges;
        if (!ranges.empty() && ranges.back().offsets.end == offsets.first
            && ranges.back().deliveryCount == deliveryCount)
            ranges.back().offsets.end = offsets.end;
        else
            ranges.push_back({offsets, deliveryCount});
        m_allowance.records -= offsets.size();
        m_allowance.isUnused = false;
        m_next = offsets.end;
    }

    Partition& m_log;
    SharePartition& m_share;
    const ShareConfig& m_config;
    AcquireRequest::Mode m_mode;
    const Lock& m_lock;
    Allowance& m_allowance;

    Acquired m_acquired{m_log.where()};
    Offset m_next = 0; ///< Each offset before this one has been looked at.
    bool m_isOver = false;
};

} // namespace

Acquired acquireFrom(Partition& log, SharePartition& share, const ShareConfig& config, AcquireRequest::Mode mode,
                     const Lock& lock, Allowance& allowance)
{
    return Acquisition(log, share, config, mode, lock, allowance).run();
}

} // namespace minikafka::share

#include "core/kafka/api/share_protocol.h"

#include "core/kafka/record/batch_sequence.h"

namespace minikafka {

std::int64_t Acquired::count() const
{
    std::int64_t count = 0;
    for (const AcquiredRange& it : ranges)
        count += it.offsets.size();
    return count;
}

std::vector<AcquiredRecord> Acquired::records() const
{
    std::vector<AcquiredRecord> found;
    auto range = ranges.begin();
    for (const std::string_view batch : splitBatches(batches)) {
        std::ignore = forEachRecord(batch, [&](const RecordView& record) {
            while (range != ranges.end() && range->offsets.end <= record.offset)
                ++range;
            if (range != ranges.end() && range->offsets.contains(record.offset))
                found.push_back({{record.offset, record.timestamp, record.payload()}, range->deliveryCount});
            return range != ranges.end();
        });
    }
    return found;
}

} // namespace minikafka

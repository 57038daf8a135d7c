#include "core/kafka/record/transaction_marker.h"

#include "core/kafka/record/bytes.h"

namespace minikafka {

std::string markerBatch(const TransactionMarker& marker, TimestampMs now)
{
    constexpr std::int16_t version = 0;
    constexpr std::int32_t coordinatorEpoch = 0; // In Kafka it rises when another broker becomes the coordinator.
    std::string key;
    putInt(key, version);
    putInt(key, static_cast<std::int16_t>(marker.result));
    std::string value;
    putInt(value, version);
    putInt(value, coordinatorEpoch);

    BatchBuilder builder;
    builder.setProducer({marker.producer.id, -1, marker.producer.epoch},
                        BatchHeader::transactionalBit | BatchHeader::controlBit);
    builder.add(0, now, {key, value});
    std::string batch;
    std::ignore = std::move(builder).finish(Codec::None, batch); // Only compression can fail.
    return batch;
}

std::optional<TransactionResult> resultInMarker(std::string_view batch)
{
    std::optional<TransactionResult> result;
    const auto readKey = [&](const RecordView& record) {
        ByteReader key(record.key.value_or(""));
        key.fixed<std::int16_t>(); // The version.
        if (const auto type = key.fixed<std::int16_t>(); !key.hasFailed() && (type == 0 || type == 1))
            result = static_cast<TransactionResult>(type);
        return false;
    };
    return BatchHeader::read(batch).isControl() && forEachRecord(batch, readKey) ? result : std::nullopt;
}

} // namespace minikafka

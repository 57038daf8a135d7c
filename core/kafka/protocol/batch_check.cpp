#include "core/kafka/protocol/batch_check.h"

#include "core/kafka/record/record_batch.h"

namespace minikafka::wire {
namespace {

Fault tooLarge(std::int64_t bytes, const BatchRules& rules)
{
    if (bytes <= rules.maxBytes)
        return {};
    return {Code::MessageTooLarge,
            concat("A batch of ", withCommas(bytes), " bytes is over max.message.bytes, which is ",
                   withCommas(rules.maxBytes), ".")};
}

Fault repack(std::string& batch, Codec codec, const BatchRules& rules)
{
    BatchBuilder builder;
    const BatchHeader header = BatchHeader::read(batch);
    builder.setProducer(header.producer(), header.attributes & BatchHeader::transactionalBit);
    std::string repacked;
    const auto unpacked = forEachRecord(batch, [&](const RecordView& record) {
        builder.add(record);
        return true;
    });
    if (const auto done = unpacked ? std::move(builder).finish(codec, repacked) : fail(unpacked.error()); !done)
        return faultOf(done);
    batch = std::move(repacked);
    return tooLarge(std::ssize(batch), rules);
}

Fault checkHeader(std::string_view batch, int produceVersion, const BatchRules& rules)
{
    if (batch.size() > BatchHeader::magicPosition && batch[BatchHeader::magicPosition] != 2)
        return {Code::InvalidRecord, "It is in a format from before Kafka 0.11."};
    const BatchHeader header = batch.size() >= BatchHeader::bytes ? BatchHeader::read(batch) : BatchHeader{};
    if (batch.size() < BatchHeader::bytes || header.sizeBytes() != std::ssize(batch))
        return {Code::InvalidRecord, "A partition takes exactly one whole batch in each request."};
    if (Fault fault = tooLarge(header.sizeBytes(), rules))
        return fault;
    if (header.crc != checksumOf(batch))
        return {Code::CorruptMessage, "The batch's checksum does not match."};
    if (!header.isPlausible() || header.baseOffset != 0 || header.recordCount - 1 != header.lastOffsetDelta)
        return {Code::InvalidRecord, "The batch's header contradicts itself."};
    if (header.isControl() || header.deleteHorizon() || (header.isTransactional() && header.producerId < 0)
        || (header.producerId >= 0 && (header.baseSequence < 0 || header.producerEpoch < 0)))
        return {Code::InvalidRecord, "No producer may send a batch with such a header."};

    if ((header.attributes & BatchHeader::logAppendTimeBit) != 0)
        return {Code::InvalidTimestamp, "Only a broker may say that it stamped a batch."};
    if (header.codec() == Codec::Zstd && produceVersion < 7)
        return {Code::UnsupportedCompressionType, "zstd needs version 7 of Produce."};
    return {};
}

} // namespace

Fault BatchCheck::operator()(std::string& batch, const BatchRules& rules)
{
    if (Fault fault = checkHeader(batch, m_version, rules))
        return fault;
    const auto overLimit = [this] {
        return Fault{Code::MessageTooLarge, concat("One request may unpack to ", byteSize(m_maxUnpacked), ".")};
    };
    if (m_unpacked >= m_maxUnpacked)
        return overLimit();

    TimestampMs latest = noTimestamp;
    bool lacksKey = false;
    const auto unpacked = forEachRecord(batch, [&](const RecordView& record) {
        latest = std::max(latest, record.timestamp);
        lacksKey = lacksKey || !record.key;
        return true;
    });
    const BatchHeader header = BatchHeader::read(batch);
    m_unpacked += header.codec() == Codec::None ? 0 : unpacked.value_or(std::int64_t(maxUnpackedBytes));
    if (!unpacked)
        return {unpacked.error().code == ErrorCode::TooLarge ? Code::MessageTooLarge : Code::InvalidRecord,
                concat("The batch cannot be read: ", unpacked.error().message, ".")};
    if (m_unpacked > m_maxUnpacked)
        return overLimit();
    if (lacksKey && rules.needsKeys)
        return {Code::InvalidRecord, "The topic is compacted, so every record needs a key."};
    if (!rules.usesAppendTime && latest > m_now + furthestTimestampAhead.count())
        return {Code::InvalidTimestamp, "A record is stamped more than an hour into the future."};

    if (rules.codec && rules.codec != header.codec())
        return repack(batch, *rules.codec, rules);
    if (header.maxTimestamp != latest) { // The time index relies on this field.
        setIntAt(batch, BatchHeader::maxTimestampPosition, latest);
        setIntAt(batch, BatchHeader::checksumStart - sizeof(header.crc), checksumOf(batch));
    }
    return {};
}

} // namespace minikafka::wire

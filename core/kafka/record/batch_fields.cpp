#include "core/kafka/record/batch_fields.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/kafka/record/bytes.h"
#include "core/kafka/record/record_batch.h"
#include "core/kafka/record/record_json.h"

namespace minikafka {
namespace {

using Kind = BatchField::Kind;

std::string attributesText(const BatchHeader& header)
{
    std::string text
        = header.isPlausible() ? concat("compression ", nameOf(header.codec())) : concat(header.attributes);
    for (const auto& [bit, name] : {std::pair(BatchHeader::logAppendTimeBit, "log append time"),
                                    {BatchHeader::transactionalBit, "transactional"},
                                    {BatchHeader::controlBit, "control batch"},
                                    {BatchHeader::deleteHorizonBit, "has a delete horizon"}}) {
        if (header.has(bit))
            append(text, ", ", name);
    }
    return text;
}

std::string bytesText(std::string_view bytes)
{
    const std::string shown = shortened(bytes, 60);
    if (!isUtf8(bytes))
        return counted(std::ssize(bytes), "byte") + ", not text";
    return kindOf(std::string(bytes)) == ValueKind::Json ? shown : json::quote(shown);
}

class Dissector {
public:
    Dissector(std::string_view batch, std::size_t maxBytes) : m_batch(batch), m_maxBytes(maxBytes), m_in(batch) {}

    std::vector<BatchField> run()
    {
        if (m_batch.size() >= BatchHeader::bytes) {
            const BatchHeader header = BatchHeader::read(m_batch);
            readHeader(header);
            if (header.isPlausible() && header.codec() != Codec::None)
                readCompressed(header); // This takes all the bytes that are left.
            while (header.isPlausible() && wantsMore())
                readRecord(header);
        }
        if (m_position < std::min(m_batch.size(), m_maxBytes))
            m_fields.push_back({m_position, m_batch.size() - m_position, Kind::Other, "unreadable", "damaged bytes"});
        return std::move(m_fields);
    }

private:
    [[nodiscard]] bool wantsMore() const
    {
        return !m_in.hasFailed() && !m_in.rest().empty() && m_position < m_maxBytes;
    }

    /// Adds a field for the bytes that were read since the last call.
    void name(Kind kind, std::string name, std::string meaning)
    {
        const std::size_t end = m_batch.size() - m_in.rest().size();
        if (m_in.hasFailed() || end == m_position || m_position >= m_maxBytes)
            return;
        m_fields.push_back({m_position, end - m_position, kind, std::move(name), std::move(meaning)});
        m_position = end;
    }

    template <class Number>
    void fixed(Kind kind, std::string field, Number number, std::string_view note = {})
    {
        m_in.take(sizeof(Number));
        name(kind, std::move(field), concat(std::int64_t(number), note));
    }

    void readHeader(const BatchHeader& it)
    {
        fixed(Kind::Place, "base offset", it.baseOffset);
        fixed(Kind::Length, "length", it.length, " bytes follow");
        fixed(Kind::Other, "leader epoch", it.leaderEpoch);
        fixed(Kind::Other, "magic", it.magic, ", the format's version");
        const std::uint32_t actual = checksumOf(m_batch);
        m_in.take(sizeof(it.crc));
        name(Kind::Checksum, "CRC-32C",
             actual == it.crc ? hexadecimal(it.crc) + ", which matches" : "WRONG, bytes give " + hexadecimal(actual));
        m_in.take(sizeof(it.attributes));
        name(Kind::Other, "attributes", attributesText(it));
        fixed(Kind::Place, "last offset delta", it.lastOffsetDelta);
        fixed(Kind::Time, it.deleteHorizon() ? "delete horizon" : "base timestamp", it.baseTimestamp, " ms");
        fixed(Kind::Time, "max timestamp", it.maxTimestamp, " ms");
        fixed(Kind::Other, "producer id", it.producerId, it.producerId == -1 ? ", none" : "");
        fixed(Kind::Other, "producer epoch", it.producerEpoch);
        fixed(Kind::Other, "base sequence", it.baseSequence);
        fixed(Kind::Length, "record count", it.recordCount);
    }

    void readCompressed(const BatchHeader& header)
    {
        const auto packed = m_in.take(std::ssize(m_in.rest()));
        const auto unpacked = decompress(header.codec(), packed);
        name(Kind::Value, "records",
             unpacked ? concat(counted(std::ssize(*unpacked), "byte"), ", which ", nameOf(header.codec()),
                               " packed into ", withCommas(std::ssize(packed)))
                      : unpacked.error().message);
    }

    void readRecord(const BatchHeader& header)
    {
        name(Kind::Length, "record length", concat(m_in.varint(), " bytes follow"));
        fixed(Kind::Other, "record attributes",
              m_in.rest().empty() ? std::uint8_t(0) : intAt<std::uint8_t>(m_in.rest(), 0), ", unused");
        name(Kind::Time, "timestamp delta", concat(m_in.varint(), " ms"));
        const std::int64_t delta = m_in.varint();
        const bool fits = delta >= 0 && delta <= header.lastOffsetDelta;
        name(Kind::Place, "offset delta", concat(delta, fits ? concat(", so offset ", header.baseOffset + delta) : ""));
        readBytes(Kind::Key, "key", "null");
        readBytes(Kind::Value, "value", "null: a tombstone");
        std::int64_t headers = m_in.varint();
        name(Kind::Length, "header count", concat(headers));
        for (; headers > 0 && wantsMore(); --headers) {
            readBytes(Kind::Key, "header key", "null");
            readBytes(Kind::Value, "header value", "null");
        }
    }

    void readBytes(Kind kind, const std::string& field, std::string_view ifNull)
    {
        const std::int64_t length = m_in.varint();
        name(Kind::Length, field + " length", length == -1 ? concat("-1, ", ifNull) : concat(length));
        name(kind, field, bytesText(m_in.take(length == -1 ? 0 : length)));
    }

    std::string_view m_batch;
    std::size_t m_maxBytes;
    ByteReader m_in;
    std::size_t m_position = 0;
    std::vector<BatchField> m_fields;
};

} // namespace

std::vector<BatchField> fieldsOf(std::string_view batch, std::size_t maxBytes)
{
    return Dissector(batch, maxBytes).run();
}

} // namespace minikafka

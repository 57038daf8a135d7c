#include "core/kafka/api/internal_records.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/kafka/record/bytes.h"

namespace minikafka {
namespace {

constexpr std::string_view clientHeader = "client";

// In version 1, a length n is the unsigned varint n + 1, and each structure ends with a count of tagged fields.

void putCompactLength(std::string& out, std::size_t length)
{
    putUnsignedVarint(out, length + 1);
}

void putPartitions(std::string& out, const std::set<TopicPartition>& partitions)
{
    std::map<std::string_view, std::vector<int>> byTopic;
    for (const TopicPartition& where : partitions)
        byTopic[where.topic].push_back(where.partition);
    putCompactLength(out, byTopic.size());
    for (const auto& [topic, numbers] : byTopic) {
        putCompactLength(out, topic.size());
        out += topic;
        putCompactLength(out, numbers.size());
        for (const int number : numbers)
            putInt<std::int32_t>(out, number);
        putUnsignedVarint(out, 0);
    }
}

/// Tag 0 is the previous producer id, and tag 1 is the next one.
void putProducerTags(std::string& out, const TransactionMetadata& it)
{
    const std::array ids{it.previousProducerId, it.nextProducerId};
    putUnsignedVarint(out, static_cast<std::uint64_t>(std::ranges::count_if(ids, [](auto id) { return id >= 0; })));
    for (std::size_t tag = 0; tag < ids.size(); ++tag) {
        if (ids.at(tag) < 0)
            continue;
        putUnsignedVarint(out, tag);
        putUnsignedVarint(out, sizeof(std::int64_t));
        putInt(out, ids.at(tag));
    }
}

std::set<TopicPartition> takePartitions(ByteReader& in, bool isCompact)
{
    const auto compactLength = [&] { return static_cast<std::int64_t>(in.unsignedVarint() - 1); };
    const auto count = [&] { return isCompact ? compactLength() : in.fixed<std::int32_t>(); };
    std::set<TopicPartition> partitions;
    for (auto topics = count(); topics > 0 && !in.hasFailed(); --topics) {
        const std::string topic = asUtf8(isCompact ? in.take(compactLength()) : in.string());
        for (auto left = count(); left > 0 && !in.hasFailed(); --left)
            partitions.insert({topic, in.fixed<std::int32_t>()});
        if (isCompact)
            takeTags(in);
    }
    return partitions;
}

Payload readableTransaction(const TransactionRecord& record, bool isBrief)
{
    if (!record.metadata)
        return {record.id, std::nullopt};
    const TransactionMetadata& it = *record.metadata;
    if (isBrief)
        return {record.id, std::string(nameOf(it.state))};
    const auto quoted
        = [](const TopicPartition& where) { return json::quote(concat(where.topic, "-", where.partition)); };
    return {record.id, concat(R"({"state":")", nameOf(it.state), R"(","producer_id":)", it.producer.id, R"(,"epoch":)",
                              it.producer.epoch, R"(,"partitions":[)", joined(it.partitions, ",", quoted),
                              R"(],"timeout_ms":)", it.timeout.count(), R"(,"client":)", json::quote(it.client), "}")};
}

} // namespace

Payload encodeTransaction(const TransactionRecord& record)
{
    std::string key;
    putInt<std::int16_t>(key, 0);
    putString(key, record.id);
    if (!record.metadata)
        return {key, std::nullopt};

    const TransactionMetadata& it = *record.metadata;
    std::string value;
    putInt<std::int16_t>(value, 1);
    putInt(value, it.producer.id);
    putInt(value, it.producer.epoch);
    putInt(value, static_cast<std::int32_t>(it.timeout.count()));
    putInt(value, static_cast<std::int8_t>(it.state));
    putPartitions(value, it.partitions);
    putInt(value, it.updateTime);
    putInt(value, it.startTime);
    putProducerTags(value, it);
    return {key, value, {{std::string(clientHeader), it.client}}};
}

std::optional<TransactionRecord> decodeTransaction(const Payload& payload)
{
    ByteReader key(payload.key ? std::string_view(*payload.key) : std::string_view());
    const auto kind = key.fixed<std::int16_t>();
    TransactionRecord record{asUtf8(key.string()), std::nullopt};
    if (key.hasFailed() || kind != 0)
        return std::nullopt;
    if (!payload.value)
        return record;

    ByteReader value(*payload.value);
    TransactionMetadata& it = record.metadata.emplace();
    const auto version = value.fixed<std::int16_t>();
    it.producer = {value.fixed<std::int64_t>(), value.fixed<std::int16_t>()};
    it.timeout = Milliseconds(value.fixed<std::int32_t>());
    const auto state = value.fixed<std::uint8_t>();
    it.partitions = takePartitions(value, version == 1);
    it.updateTime = value.fixed<TimestampMs>();
    it.startTime = value.fixed<TimestampMs>();
    for (const auto& [tag, field] : version == 1 ? takeTags(value) : std::map<std::uint64_t, std::string_view>()) {
        if (tag <= 1 && field.size() == sizeof(std::int64_t))
            (tag == 0 ? it.previousProducerId : it.nextProducerId) = intAt<std::int64_t>(field, 0);
    }
    if (value.hasFailed() || version < 0 || version > 1 || state >= transactionStateNames.size())
        return std::nullopt;

    it.state = static_cast<TransactionState>(state);
    if (const auto header = std::ranges::find(payload.headers, clientHeader, &Header::key);
        header != payload.headers.end())
        it.client = asUtf8(header->value.value_or(""));
    return record;
}

std::optional<Payload> readableRecord(std::string_view topic, const Payload& payload, bool isBrief)
{
    if (topic == shareStateTopicName)
        return readableShareRecord(payload, isBrief);
    if (const auto transaction = topic == transactionsTopicName ? decodeTransaction(payload) : std::nullopt)
        return readableTransaction(*transaction, isBrief);
    const auto commit = topic == offsetsTopicName ? decodeCommit(payload) : std::nullopt;
    if (!commit)
        return std::nullopt;
    Payload readable = readableCommit(*commit);
    if (isBrief && commit->commit && commit->commit->offset)
        readable.value = concat(R"({"offset":)", *commit->commit->offset, "}");
    return readable;
}

} // namespace minikafka

#include "core/kafka/api/share_records.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/kafka/record/bytes.h"

namespace minikafka {
namespace {

// A key starts with the kind of its record. Kafka has the kinds 0 and 1.
constexpr std::int16_t snapshotKind = 0;
constexpr std::int16_t settingsKind = 1'000;
constexpr std::string_view topicHeader = "topic";

ByteReader readerOf(const NullableBytes& bytes)
{
    return ByteReader(bytes ? std::string_view(*bytes) : std::string_view());
}

/// The only tagged field, number 0, counts the finished offsets from the start offset on.
void putFinishedCount(std::string& out, const ShareSnapshot& snapshot)
{
    std::int64_t count = 0;
    for (const StateBatch& it : snapshot.batches)
        count += isFinished(it.state) ? it.offsets.size() : 0;
    for (const std::uint64_t number : {1U, 0U, 4U}) // One field, its tag, and its size.
        putUnsignedVarint(out, number);
    putInt(out, static_cast<std::int32_t>(std::min<std::int64_t>(count, INT32_MAX)));
}

/// Returns false if the batches do not follow each other, or have an unknown state.
bool takeStateBatches(ByteReader& in, ShareSnapshot& snapshot)
{
    Offset end = snapshot.startOffset;
    for (auto left = in.unsignedVarint(); left > 1 && !in.hasFailed(); --left) {
        const auto first = in.fixed<Offset>();
        const auto last = in.fixed<Offset>();
        const auto state = static_cast<RecordState>(in.fixed<std::uint8_t>());
        const int deliveryCount = in.fixed<std::int16_t>();
        std::ignore = takeTags(in);
        if (first < end || last < first || last == INT64_MAX || deliveryCount < 0
            || (state != RecordState::Available && !isFinished(state)))
            return false;
        end = last + 1;
        snapshot.batches.push_back({{first, end}, state, deliveryCount});
    }
    return snapshot.startOffset >= 0 && !in.hasFailed();
}

std::string stateBatchJson(const StateBatch& it)
{
    return concat(R"({"first_offset":)", it.offsets.first, R"(,"last_offset":)", it.offsets.end - 1, R"(,"state":")",
                  nameOf(it.state), R"(","delivery_count":)", it.deliveryCount, "}");
}

} // namespace

Payload encodeShareState(const ShareStateRecord& record)
{
    Payload payload{"", std::nullopt, {{std::string(topicHeader), record.topicName}}};
    std::string key;
    putInt(key, snapshotKind);
    putString(key, record.key.group);
    key.append(record.key.topic.bytes.data(), record.key.topic.bytes.size());
    putInt<std::int32_t>(key, record.key.partition);
    payload.key = std::move(key);
    if (!record.snapshot)
        return payload;

    const ShareSnapshot& it = *record.snapshot;
    std::string& value = payload.value.emplace();
    putInt<std::int16_t>(value, 0); // The version.
    putInt<std::int32_t>(value, it.snapshotEpoch);
    putInt<std::int32_t>(value, 0); // The state epoch, with which Kafka fences a writer on another broker.
    putInt<std::int32_t>(value, it.leaderEpoch);
    putInt(value, it.startOffset);
    putInt(value, it.createTime);
    putInt(value, it.writeTime);
    putUnsignedVarint(value, it.batches.size() + 1);
    for (const StateBatch& batch : it.batches) {
        putInt(value, batch.offsets.first);
        putInt(value, batch.offsets.end - 1);
        putInt(value, static_cast<std::uint8_t>(batch.state));
        putInt(value, static_cast<std::int16_t>(batch.deliveryCount));
        putUnsignedVarint(value, 0); // No tagged fields.
    }
    putFinishedCount(value, it);
    return payload;
}

std::optional<ShareStateRecord> decodeShareState(const Payload& payload)
{
    ByteReader key = readerOf(payload.key);
    ShareStateRecord record;
    const auto kind = key.fixed<std::int16_t>();
    record.key.group = asUtf8(key.string());
    auto& id = record.key.topic.bytes;
    key.take(std::ssize(id)).copy(id.data(), id.size());
    record.key.partition = key.fixed<std::int32_t>();
    if (key.hasFailed() || kind != snapshotKind)
        return std::nullopt;
    const auto header = std::ranges::find(payload.headers, topicHeader, &Header::key);
    record.topicName = header == payload.headers.end() ? record.key.topic.text() : asUtf8(header->value.value_or(""));
    if (!payload.value)
        return record;

    ByteReader value(*payload.value);
    ShareSnapshot it;
    const auto version = value.fixed<std::int16_t>();
    it.snapshotEpoch = value.fixed<std::int32_t>();
    value.fixed<std::int32_t>(); // The state epoch.
    it.leaderEpoch = value.fixed<std::int32_t>();
    it.startOffset = value.fixed<Offset>();
    it.createTime = value.fixed<TimestampMs>();
    it.writeTime = value.fixed<TimestampMs>();
    if (version != 0 || !takeStateBatches(value, it))
        return std::nullopt;
    record.snapshot = std::move(it);
    return record;
}

Payload encodeShareSettings(const ShareSettingsRecord& record)
{
    std::string key;
    putInt(key, settingsKind);
    putString(key, record.group);
    if (record.settings.empty())
        return {key, std::nullopt};

    std::string value;
    putInt<std::int16_t>(value, 0); // The version.
    for (const auto& [name, setting] : record.settings) {
        putString(value, name);
        putString(value, setting);
    }
    return {key, value};
}

std::optional<ShareSettingsRecord> decodeShareSettings(const Payload& payload)
{
    ByteReader key = readerOf(payload.key);
    const auto kind = key.fixed<std::int16_t>();
    ShareSettingsRecord record{asUtf8(key.string()), {}};
    ByteReader value = readerOf(payload.value);
    if (key.hasFailed() || kind != settingsKind || value.fixed<std::int16_t>() != 0)
        return std::nullopt;

    SettingChanges found;
    while (!value.rest().empty() && !value.hasFailed()) {
        const std::string_view name = value.string();
        std::ignore = addShareSetting(found, name, value.string()); // A setting that is not valid keeps its default.
    }
    for (const auto& [name, setting] : found) {
        if (setting)
            record.settings[name] = *setting;
    }
    return record;
}

std::optional<Payload> readableShareRecord(const Payload& payload, bool isBrief)
{
    if (const auto it = decodeShareSettings(payload))
        return Payload{it->group + " settings",
                       payload.value ? NullableBytes(settingsJson(asChanges(it->settings))) : std::nullopt};
    const auto record = decodeShareState(payload);
    if (!record)
        return std::nullopt;
    Payload readable{concat(record->key.group, " ", record->topicName, "-", record->key.partition), std::nullopt};
    if (const auto& it = record->snapshot)
        readable.value
            = concat(R"({"start_offset":)", it->startOffset,
                     isBrief ? "" : concat(R"(,"records":[)", joined(it->batches, ",", stateBatchJson), "]"), "}");
    return readable;
}

} // namespace minikafka

#include "core/kafka/record/commit_record.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/kafka/record/bytes.h"

namespace minikafka {
namespace {

constexpr std::int16_t keyVersion = 1;
constexpr std::int16_t valueVersion = 3;
constexpr std::int16_t firstCompactVersion = 4; ///< From this version on, a length n is the unsigned varint n + 1.

/// A lost commit is stored with offset -1 (Kafka's "no offset") and with this text as its metadata.
constexpr std::string_view lostMark = "lost by damage";

} // namespace

void applyChanges(std::span<const CommitChange> changes, CommittedOffsets& offsets)
{
    for (const auto& [group, commit] : changes) {
        if (commit)
            offsets[group] = *commit;
        else
            offsets.erase(group);
    }
}

Payload encodeCommit(const CommitRecord& record)
{
    std::string key;
    putInt(key, keyVersion);
    putString(key, record.group);
    putString(key, record.topic);
    putInt<std::int32_t>(key, record.partition);
    if (!record.commit)
        return {key, std::nullopt};

    std::string value;
    putInt(value, valueVersion);
    putInt(value, record.commit->offset.value_or(-1));
    putInt<std::int32_t>(value, record.commit->leaderEpoch);
    putString(value, record.commit->isLost() ? lostMark : record.commit->metadata);
    putInt(value, record.commitTime);
    return {key, value};
}

std::optional<CommitRecord> decodeCommit(const Payload& payload)
{
    if (!payload.key)
        return std::nullopt;
    ByteReader key(*payload.key);
    const auto kind = key.fixed<std::int16_t>();
    CommitRecord record;
    record.group = asUtf8(key.string());
    record.topic = asUtf8(key.string());
    record.partition = key.fixed<std::int32_t>();
    if (key.hasFailed() || kind < 0 || kind > keyVersion)
        return std::nullopt;
    if (!payload.value)
        return record;

    ByteReader value(*payload.value);
    const auto version = value.fixed<std::int16_t>();
    const auto offset = value.fixed<Offset>();
    const int leaderEpoch = version >= valueVersion ? value.fixed<std::int32_t>() : -1;
    const auto metadata
        = value.take(version >= firstCompactVersion ? static_cast<std::int64_t>(value.unsignedVarint() - 1)
                                                    : value.fixed<std::int16_t>());
    record.commit = offset < 0 && metadata == lostMark ? CommittedOffset{}
                                                       : CommittedOffset{offset, asUtf8(metadata), leaderEpoch};
    record.commitTime = value.fixed<TimestampMs>();
    if (value.hasFailed() || version < 0 || version > firstCompactVersion)
        return std::nullopt;
    return record;
}

Payload readableCommit(const CommitRecord& record)
{
    std::string key = concat(record.group, " ", record.topic, "-", record.partition);
    if (!record.commit)
        return {std::move(key), std::nullopt};
    const auto& [offset, metadata, leaderEpoch] = *record.commit;
    return {std::move(key), concat(R"({"offset":)", offset ? concat(*offset) : "null", R"(,"commit_ms":)",
                                   record.commitTime, leaderEpoch < 0 ? "" : concat(R"(,"leader_epoch":)", leaderEpoch),
                                   metadata.empty() ? "" : R"(,"metadata":)" + json::quote(metadata), "}")};
}

} // namespace minikafka

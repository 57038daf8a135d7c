#include "core/record/commit_record.h"

#include "core/record/bytes.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

namespace minikafka {
namespace {

constexpr std::int16_t keyVersion = 1;
constexpr std::int16_t valueVersion = 3;
constexpr std::int16_t firstCompactVersion = 4; ///< From here on, a length is one more, as an unsigned varint.

std::string readString(ByteReader& in)
{
    return asUtf8(in.take(in.fixed<std::int16_t>()));
}

} // namespace

Payload encodeCommit(const CommitRecord& commit)
{
    std::string key;
    putInt(key, keyVersion);
    putString(key, commit.group);
    putString(key, commit.topic);
    putInt<std::int32_t>(key, commit.partition);
    if (!commit.offset)
        return {key, std::nullopt};

    std::string value;
    putInt(value, valueVersion);
    putInt(value, *commit.offset);
    putInt<std::int32_t>(value, -1); // The leader epoch: unknown.
    putString(value, "");            // A note that a consumer may keep with its commit.
    putInt(value, commit.commitTime);
    return {key, value};
}

std::optional<CommitRecord> decodeCommit(const Payload& payload)
{
    if (!payload.key)
        return std::nullopt;
    ByteReader key(*payload.key);
    const auto kind = key.fixed<std::int16_t>();
    CommitRecord commit;
    commit.group = readString(key);
    commit.topic = readString(key);
    commit.partition = key.fixed<std::int32_t>();
    if (key.hasFailed() || kind < 0 || kind > keyVersion)
        return std::nullopt;
    if (!payload.value)
        return commit;

    ByteReader value(*payload.value);
    const auto version = value.fixed<std::int16_t>();
    commit.offset = value.fixed<Offset>();
    if (version >= valueVersion)
        value.fixed<std::int32_t>();
    value.take(version >= firstCompactVersion ? static_cast<std::int64_t>(value.unsignedVarint() - 1)
                                              : value.fixed<std::int16_t>());
    commit.commitTime = value.fixed<TimestampMs>();
    if (value.hasFailed() || version < 0 || version > firstCompactVersion)
        return std::nullopt;
    return commit;
}

Payload readableCommit(const CommitRecord& commit)
{
    std::string key = concat(commit.group, " ", commit.topic, "-", commit.partition);
    if (!commit.offset)
        return {std::move(key), std::nullopt};
    return {std::move(key), concat(R"({"offset":)", *commit.offset, R"(,"commit_ms":)", commit.commitTime, "}")};
}

} // namespace minikafka

#include "core/adapters/transfer/import_rules.h"

#include "core/base/text/text.h"

#include <QDateTime>

namespace minikafka::transfer {
namespace {

constexpr std::string_view timesHint
    = " Say --times now to give every record the time of the import, or --times keep to store the times as they are.";

std::int64_t numberSetting(const TopicInfo& topic, const std::string& name, std::int64_t fallback)
{
    return topic.settings.contains(name) ? toInteger(topic.settings.at(name)).value_or(fallback) : fallback;
}

} // namespace

ImportRules::ImportRules(std::string topic, BatchRules batch, std::optional<bool> keepsTimes, TimestampMs now)
    : m_topic(std::move(topic))
    , m_batch(batch)
    , m_checksTimes(!keepsTimes)
    , m_now(now)
{
}

Result<void> ImportRules::check(const Row& row, int partition)
{
    const std::int64_t bytes = batchBytesAlone(row.payload);
    if (bytes > m_batch.maxBytes)
        return badRow(row.line,
                      concat("Its record of ", withCommas(bytes), " bytes is over max.message.bytes, which is ",
                             withCommas(m_batch.maxBytes), "."));
    if (m_batch.needsKeys && !row.payload.key)
        return badRow(row.line, concat("It has no key, and ", m_topic, " is compacted, so every record needs one."));
    constexpr std::int64_t mostPerRecord = 12; // Its length, time and offset.
    m_bytes[partition] += contentBytesOf(row.payload) + mostPerRecord;

    if (!row.timestamp || !m_checksTimes)
        return {};
    if (*row.timestamp - m_now > furthestTimestampAhead.count())
        return badRow(row.line, concat("Its time, ", *row.timestamp,
                                       ", is more than an hour in the future. It should count milliseconds since 1970.",
                                       timesHint));
    if (*row.timestamp == noTimestamp)
        m_lineWithNoTime = m_lineWithNoTime.value_or(row.line);
    else if (*row.timestamp < m_oldest.time)
        m_oldest = {*row.timestamp, row.line};
    return {};
}

Result<void> ImportRules::checkRetention(const TopicInfo& topic) const
{
    if (m_lineWithNoTime && topic.needsTimestamps)
        return badRow(*m_lineWithNoTime,
                      "It has no time, and librdkafka would give it one. Say --times now to allow that.");
    if (topic.settings.contains("cleanup.policy")
        && topic.settings.at("cleanup.policy").find("delete") == std::string::npos)
        return {};

    constexpr std::int64_t hour = 3'600'000;
    const std::int64_t retention = numberSetting(topic, "retention.ms", topic.defaultRetentionMs);
    // A record that expires very soon is refused too, because it would be gone before anybody could read it.
    if (retention >= 0 && m_oldest.time < m_now - (retention - std::min(retention / 2, hour)))
        return badRow(m_oldest.line,
                      concat("Its time is ",
                             QDateTime::fromMSecsSinceEpoch(m_oldest.time).toUTC().toString(Qt::ISODate).toStdString(),
                             ", and ", m_topic, " has retention.ms=", retention, ", so it would expire at once.",
                             timesHint));
    if (retention >= 0 && m_lineWithNoTime && topic.total().recordCount > 0)
        return badRow(*m_lineWithNoTime,
                      concat("It has no time, so it would expire with the older records of ", m_topic, ".", timesHint));

    const std::int64_t room = numberSetting(topic, "retention.bytes", -1);
    for (const auto& [partition, bytes] : m_bytes) {
        if (room >= 0 && bytes > room)
            return fail(ErrorCode::Conflict, concat("It has about ", byteSize(bytes), " for one partition, and ",
                                                    m_topic, " has retention.bytes=", room,
                                                    ", so its first records could expire at once. Raise that "
                                                    "setting first. You can lower it again afterwards."));
    }
    return {};
}

} // namespace minikafka::transfer

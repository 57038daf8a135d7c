// Reading for a Kafka client, which wants batches and not records. From segments they go out as they are stored. A
// plain log has none, so its lines are packed into one on the way.
#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"

namespace minikafka {
namespace {

Result<FetchedBatches> storedBatches(SegmentedLog& log, OffsetRange offsets, BatchLimit limit)
{
    FetchedBatches fetched{{}, offsets.first};
    const auto walked = log.walk(offsets.first, [&](const StoredBatch& batch) -> Result<bool> {
        if (batch.offsets.end > offsets.end)
            return false;
        if (!batch.isSound()) // What lies before the damage is served. The next fetch gets the error.
            return fetched.bytes.empty() ? fail(log.errorFor(batch)) : Result<bool>(false);
        // Compaction can leave a batch with no record, and some clients cannot bear an answer that has only those.
        const bool isOwed = limit.mustProgress && fetched.records == 0;
        if (fetched.hasMore = !isOwed && std::ssize(fetched.bytes) + batch.sizeBytes > limit.maxBytes; fetched.hasMore)
            return false;
        fetched.bytes += batch.bytes;
        fetched.nextOffset = batch.offsets.end;
        fetched.records += std::max<std::int64_t>(batch.header.recordCount
                                                      - std::max<Offset>(offsets.first - batch.offsets.first, 0),
                                                  batch.header.recordCount > 0 ? 1 : 0);
        return true;
    });
    return walked ? Result<FetchedBatches>(std::move(fetched)) : fail(walked.error());
}

Result<FetchedBatches> packedLines(Log& log, OffsetRange offsets, BatchLimit limit)
{
    constexpr std::int64_t mostRecords = 10'000;
    const auto read = log.read(offsets.first, {mostRecords, limit.maxBytes, offsets.end});
    if (!read)
        return fail(read.error());
    FetchedBatches fetched{{}, offsets.first};
    BatchBuilder batch;
    for (const Record& record : read->records.records()) {
        const bool fits = record.offset - read->records.firstOffset() < INT32_MAX
                          && batch.sizeWith(record.offset, record.timestamp, record.payload) <= limit.maxBytes;
        if (!fits && (batch.count() > 0 || !limit.mustProgress))
            break;
        batch.add(record.offset, record.timestamp, record.payload);
        fetched.nextOffset = record.offset + 1;
    }
    fetched.records = batch.count();
    fetched.hasMore = read->records.count() > 0 && fetched.nextOffset < offsets.end;
    const auto packed = batch.count() > 0 ? batch.finish(Codec::None, fetched.bytes) : Result<void>{};
    return packed ? Result<FetchedBatches>(std::move(fetched)) : fail(packed.error());
}

} // namespace

std::optional<PartitionInfo> Broker::knownPartition(const TopicPartition& where) const
{
    const auto partition = where.partition >= 0 ? m_topics.knownPartition(where) : nullptr;
    return partition ? std::optional(partition->partition()) : std::nullopt;
}

BatchRules Broker::batchRulesOf(const TopicPartition& where) const
{
    const auto topic = std::dynamic_pointer_cast<SegmentedTopic>(m_topics.knownPartition(where));
    if (!topic || !topic->segments())
        return {};
    const LogConfig& config = topic->segments()->config();
    return {config.maxMessageBytes, config.compacts, config.compression};
}

Result<FetchedBatches> Broker::fetchPacked(const TopicPartition& where, Offset from, BatchLimit limit)
{
    const auto topic = m_topics.findServed(where, {}, Needs::Log);
    if (!topic)
        return fail(topic.error());
    const PartitionInfo partition = (*topic)->partition();
    if (from < partition.logStartOffset || from > partition.logEndOffset)
        return fail(ErrorCode::OffsetOutOfRange,
                    concat("The log goes from ", partition.logStartOffset, " to ", partition.logEndOffset, "."));
    if (from >= partition.highWatermark || (limit.maxBytes <= 0 && !limit.mustProgress))
        return FetchedBatches{{}, from};
    if (const auto segmented = std::dynamic_pointer_cast<SegmentedTopic>(*topic))
        return storedBatches(*segmented->segments(), {from, partition.highWatermark}, limit);
    return packedLines((*topic)->log(), {from, partition.highWatermark}, limit);
}

Result<std::optional<Record>> Broker::firstRecordAt(const TopicPartition& where, std::optional<TimestampMs> time)
{
    const auto topic = m_topics.findServed(where, {}, Needs::Log);
    if (!topic || !time)
        return topic ? Result<std::optional<Record>>() : fail(topic.error());
    const PartitionInfo partition = (*topic)->partition();
    const auto found = (*topic)->log().offsetForTime(*time);
    if (!found)
        return fail(found.error());

    // That one may have been deleted, and times need not rise, so the search goes on from the log start.
    for (Offset from = std::max(*found, partition.logStartOffset); from < partition.highWatermark;) {
        constexpr std::int64_t stride = 1'000;
        const auto read
            = (*topic)->log().read(from, {from == *found ? 1 : stride, limits::maxFetchBytes, partition.highWatermark});
        if (!read)
            return fail(read.error());
        for (Record& record : read->records.records()) {
            if (record.timestamp >= *time)
                return std::optional(std::move(record));
        }
        from = std::max(read->nextOffset, from + 1);
    }
    return std::nullopt;
}

bool Broker::noteFetchedBy(Caller caller, const std::string& client, const TopicPartition& where, OffsetRange offsets,
                           std::int64_t count)
{
    const auto group = m_groups.ownerNamed(client, where);
    if (const auto partition = m_topics.knownPartition(where); partition && group)
        partition->noteFetch(*group, offsets);
    announce({caller.origin, where, group, event::Fetched{offsets, count, count, false, true}});
    return group.has_value();
}

} // namespace minikafka

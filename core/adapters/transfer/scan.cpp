#include "core/adapters/transfer/scan.h"

namespace minikafka::transfer {
namespace {

/// The error advises a consumer to continue after the damaged batch. A scan cannot, so this replaces the advice.
Error withAdviceForScans(Error error)
{
    if (const std::size_t advice = error.message.find(" To read on"); advice != std::string::npos)
        error.message.replace(advice, std::string::npos, " `minikafka dump` prints the records around it.");
    return error;
}

} // namespace

void Scan::step(Reply<Outcome> done)
{
    const auto finishStep = [alive = shared_from_this(), done](const Result<void>& outcome) {
        done(outcome ? Result<Outcome>() : fail(outcome.error()));
    };
    if (!m_info) {
        return m_cluster.describeTopic(m_where.topic, [this, finishStep](const Result<TopicInfo>& info) {
            finishStep(info ? plan(*info) : fail(info.error()));
        });
    }
    if (m_remaining.empty()) {
        const auto summary = finish();
        if (m_info->format == "plain" && m_seen < m_offsets)
            append(m_notes, ". There is no record at ", counted(m_offsets - m_seen, "offset"),
                   ": lines of log.jsonl are damaged, or were removed");
        return done(summary ? Result<Outcome>(*summary + m_notes) : fail(summary.error()));
    }

    const auto& [partition, offsets] = *m_remaining.begin();
    FetchRequest request = fetchForOneStep({m_where.topic, partition}, offsets.first);
    request.isolation = m_isolation;
    m_cluster.peek(request, [this, finishStep](const Result<FetchResponse>& read) {
        finishStep(read ? advance(*read) : fail(withAdviceForScans(read.error())));
    });
}

Result<void> Scan::plan(const TopicInfo& topic)
{
    if (topic.offlineReason)
        return fail(ErrorCode::Unavailable, *topic.offlineReason);
    if (m_where.partition >= std::ssize(topic.partitions))
        return refuse(topic.name, " has no partition ", m_where.partition, ".");
    m_info = topic;
    for (const PartitionInfo& it : topic.partitions) {
        if (m_where.partition != anyPartition && m_where.partition != it.partition)
            continue;
        if (it.isOffline)
            return fail(ErrorCode::Unavailable, "Partition ", it.partition, " of ", topic.name, " is offline.");
        m_remaining[it.partition] = {it.logStartOffset, it.highWatermark};
    }
    m_offsets = offsetsLeft();
    return begin();
}

Result<void> Scan::advance(const FetchResponse& read)
{
    const int partition = m_remaining.begin()->first;
    OffsetRange& left = m_remaining.begin()->second;
    // Retention has moved the start of the log past us, or its end has been cut.
    const OffsetRange expired{left.first, std::min(read.startOffset, left.end)};
    for (const OffsetRange gone : {expired, OffsetRange{std::max(read.highWatermark, left.first), left.end}}) {
        if (auto accepted = gone.isEmpty() ? Result<void>{} : reportRemoved(partition, gone); !accepted)
            return accepted;
    }

    std::vector<Record> records = read.records.records();
    // Compaction may just have removed a record, because its key has a newer record after the planned end. So the scan
    // reads on to the new end.
    if (m_info->isCompacted() && std::ssize(records) < read.nextOffset - left.first && read.highWatermark > left.end)
        m_offsets += read.highWatermark - std::exchange(left.end, read.highWatermark);
    if (read.lastStableOffset && *read.lastStableOffset <= read.nextOffset && read.nextOffset < left.end) {
        append(m_notes, ". Partition ", partition, " stops before offset ", read.nextOffset,
               ", where a transaction is still open");
        left.end = read.nextOffset;
    }
    if (read.nextOffset <= left.first && left.first < std::min(left.end, read.highWatermark))
        return fail(ErrorCode::Unavailable, "Offset ", left.first, " of partition ", partition, " could not be read.");
    std::erase_if(records, [&](const Record& it) { return !left.contains(it.offset); });
    m_seen += std::ssize(records);
    if (std::exchange(left.first, read.nextOffset) >= read.nextOffset || left.isEmpty())
        m_remaining.erase(m_remaining.begin());
    return take(partition, records);
}

std::int64_t Scan::offsetsLeft() const
{
    std::int64_t left = 0;
    for (const auto& [partition, offsets] : m_remaining)
        left += offsets.end - offsets.first;
    return left;
}

double Scan::share() const
{
    return m_offsets == 0 ? 0 : 1 - (static_cast<double>(offsetsLeft()) / static_cast<double>(m_offsets));
}

} // namespace minikafka::transfer

// ListOffsets: the offset at which a log starts or ends, or of its first record at or after a time. A consumer uses it
// to turn `auto.offset.reset` or "from the beginning" into an offset.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

/// The first record below the high watermark whose timestamp is `time` or later.
Result<std::optional<Record>> firstRecordAt(Partition& partition, TimestampMs time)
{
    const auto found = partition.offsetForTime(time);
    if (!found)
        return fail(found.error());
    // The log's answer may have been a deleted record. Timestamps need not rise, so we may have to search on.
    for (Offset from = *found; from < partition.info().highWatermark;) {
        constexpr std::int64_t stride = 1'000;
        const auto read = partition.read(from, {from == *found ? 1 : stride, limits::maxFetchBytes});
        if (!read)
            return fail(read.error());
        for (Record& record : read->records.records()) {
            if (record.timestamp >= time)
                return std::optional(std::move(record));
        }
        from = std::max(read->nextOffset, from + 1);
    }
    return std::nullopt;
}

/// The first record with the highest timestamp. The time index makes each try cheap, so we search by halves.
Result<std::optional<Record>> newestRecord(Partition& partition)
{
    auto best = firstRecordAt(partition, 0);
    for (TimestampMs highest = INT64_MAX; best && *best && (*best)->timestamp < highest;) {
        const TimestampMs middle = (*best)->timestamp + 1 + ((highest - (*best)->timestamp - 1) / 2);
        if (auto later = firstRecordAt(partition, middle); !later || *later)
            best = std::move(later);
        else
            highest = middle - 1;
    }
    return best;
}

/// The version that brought each special timestamp, from -1 down.
bool isKnownIn(int version, TimestampMs time)
{
    constexpr std::array firstVersions{0, 0, 7, 8, 9, 11};
    return time >= 0
           || (time >= ListOffsets::earliestPendingUpload
               && version >= firstVersions.at(static_cast<std::size_t>(-time - 1)));
}

Fault find(const Exchange& exchange, const TopicPartition& where, TimestampMs time, Isolation isolation,
           ListOffsets::Found& found)
{
    if (!isKnownIn(exchange.version, time))
        return {Code::UnsupportedVersion, "That kind of offset needs a later version of this request."};
    const auto served = exchange.broker.logs().findServed(where);
    if (!served)
        return faultOf(served);

    const PartitionInfo partition = (*served)->info();
    if (time == ListOffsets::latest) {
        found.offset = partition.readableEnd(isolation);
    } else if (time == ListOffsets::earliest || time == ListOffsets::earliestLocal) {
        found.offset = partition.logStartOffset;
    } else if (time >= 0 || time == ListOffsets::maxTimestamp) {
        const auto record = time >= 0 ? firstRecordAt(**served, time) : newestRecord(**served);
        if (!record)
            return faultOf(record);
        if (*record && (*record)->offset < partition.readableEnd(isolation))
            found = {found.index, Code::None, (*record)->timestamp, (*record)->offset};
    }
    if (found.offset >= 0)
        found.leaderEpoch
            = time == ListOffsets::latest ? partition.leaderEpoch : (*served)->epochs().epochAt(found.offset);
    return {};
}

} // namespace

void handle(const ExchangePtr& exchange, const ListOffsets::Request& request)
{
    std::map<TopicPartition, int> mentions;
    for (const auto& [topic, questions, id] : request.topics) {
        for (const ListOffsets::Question& question : questions)
            ++mentions[{topic, question.index}];
    }

    ListOffsets::Response response;
    answerEachPartition(request.topics, response.topics, [&](const auto& where, const auto& question, auto& found) {
        const Fault fault = mentions[where] > 1
                                ? Fault{Code::InvalidRequest, "It is named twice."}
                                : exchange->checkLeads(exchange->knownPartition(where), question.leaderEpoch);
        found.error = exchange->report(
            fault ? fault : find(*exchange, where, question.timestamp, isolationOf(request.isolationLevel), found),
            where);
    });
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

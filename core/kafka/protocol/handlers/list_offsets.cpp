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

Fault find(Broker& broker, const TopicPartition& where, TimestampMs time, ListOffsets::Found& found)
{
    if (time < ListOffsets::earliest)
        return {Code::UnsupportedVersion, "That kind of offset needs a later version of this request."};
    const auto served = broker.logs().findServed(where);
    if (!served)
        return faultOf(served);
    const PartitionInfo partition = (*served)->info();
    if (time < 0)
        found.offset = time == ListOffsets::latest ? partition.highWatermark : partition.logStartOffset;
    else if (const auto record = firstRecordAt(**served, time); !record)
        return faultOf(record);
    else if (*record)
        found = {found.index, Code::None, (*record)->timestamp, (*record)->offset};
    if (time == ListOffsets::latest || (found.offset >= 0 && partition.leaderEpoch == 0))
        found.leaderEpoch = partition.leaderEpoch;
    return {};
}

} // namespace

void handle(const ExchangePtr& exchange, const ListOffsets::Request& request)
{
    std::map<TopicPartition, int> mentions;
    for (const auto& [topic, questions] : request.topics) {
        for (const ListOffsets::Question& question : questions)
            ++mentions[{topic, question.index}];
    }

    ListOffsets::Response response;
    answerEachPartition(request.topics, response.topics, [&](const auto& where, const auto& question, auto& found) {
        const Fault fault = mentions[where] > 1
                                ? Fault{Code::InvalidRequest, "It is named twice."}
                                : exchange->checkLeads(exchange->knownPartition(where), question.leaderEpoch);
        found.error = exchange->report(fault ? fault : find(exchange->broker, where, question.timestamp, found), where);
    });
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

// Fetch: returns whole batches as they are stored, starting with the batch that holds the requested offset. The
// consumer decompresses them and skips the earlier records. If there is too little data, the request waits for more.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

struct Part {
    TopicPartition where;
    TopicId topicId;
    Fetch::Data data;
    Fault fault = {};
    Outcome::Read read = {};
};

/// What one look at the partitions has found.
struct Reading {
    std::vector<Part> parts;
    std::int64_t bytes = 0;
    bool isFull = false;
};

/// Set if the client has read records that this log does not have. It must go back to where the two logs agree.
std::optional<Fetch::DivergingEpoch> divergenceOf(Partition& partition, const Fetch::Place& place)
{
    const auto end = partition.epochs().lookUp(place.lastFetchedEpoch, partition.log().logEndOffset());
    if (!end || (end->epoch == place.lastFetchedEpoch && end->offset >= place.offset))
        return std::nullopt;
    return Fetch::DivergingEpoch{end->epoch, end->offset};
}

Result<void> readFrom(Broker& broker, const Fetch::Place& place, std::int64_t maxBytes, Isolation isolation, Part& part,
                      Reading& reading)
{
    const auto partition = broker.logs().findServed(part.where);
    if (!partition)
        return fail(partition.error());
    const PartitionInfo info = (*partition)->info();
    part.data.divergingEpoch = place.lastFetchedEpoch < 0 ? std::nullopt : divergenceOf(**partition, place);
    reading.isFull = reading.isFull || part.data.divergingEpoch;
    const Offset from = part.data.divergingEpoch ? info.logEndOffset : place.offset;
    if (from < info.logStartOffset || from > info.logEndOffset)
        return fail(ErrorCode::OffsetOutOfRange, "The log goes from ", info.logStartOffset, " to ", info.logEndOffset,
                    ".");

    // The answer's first batch goes out even if it is too large. Otherwise its consumer would be stuck for ever.
    const bool isFirst = reading.bytes == 0;
    if (from < info.readableEnd(isolation) && (maxBytes > 0 || isFirst)) {
        auto read = (*partition)->read(from, {std::nullopt, maxBytes, INT64_MAX, isolation});
        if (!read)
            return fail(read.error());
        std::string batches = read->records.takeBatches();
        const bool fits = isFirst || std::ssize(batches) <= maxBytes;
        reading.isFull
            = reading.isFull || !fits || (!batches.empty() && read->nextOffset < info.readableEnd(isolation));
        part.data.records.data = fits ? std::move(batches) : "";
        part.read = {{from, read->nextOffset}, std::min(read->records.count(), read->nextOffset - from)};
        reading.bytes += std::ssize(part.data.records.data);
    }
    if (isolation == Isolation::ReadCommitted) {
        part.data.aborted.emplace();
        const OffsetRange sent = part.data.records.data.empty() ? OffsetRange{} : part.read.offsets;
        for (const AbortedTransaction& it :
             sent.isEmpty() ? std::vector<AbortedTransaction>() : (*partition)->log().transactions().abortedIn(sent))
            part.data.aborted->push_back({it.producerId, it.firstOffset});
    }
    part.data.highWatermark = info.highWatermark;
    part.data.lastStableOffset = info.lastStableOffset();
    part.data.logStartOffset = info.logStartOffset;
    return {};
}

Reading readPartitions(Exchange& exchange, const Fetch::Request& request)
{
    constexpr std::int64_t brief = 64 << 10;
    const auto most = std::min<std::int64_t>(request.maxBytes,
                                             exchange.peer->mustBeBrief ? brief : exchange.user().maxFetchBytes());
    Reading reading;
    for (const auto& [topic, places, id] : request.topics) {
        for (const Fetch::Place& place : places) {
            Part& part = reading.parts.emplace_back(Part{{topic, place.index}, id, {place.index}});
            const auto maxBytes = std::min<std::int64_t>(place.maxBytes, most - reading.bytes);
            part.fault = exchange.checkLeads(exchange.knownPartition(part.where), place.leaderEpoch);
            if (!part.fault)
                part.fault = faultOf(
                    readFrom(exchange.broker, place, maxBytes, isolationOf(request.isolationLevel), part, reading));
            if (part.fault.code == Code::UnknownTopicOrPartition)
                part.data.aborted.emplace(); // In this case Kafka sends an empty list, not null.
        }
    }
    return reading;
}

/// Responds, or else waits for records and then tries again.
void tryFetch(const ExchangePtr& exchange, const std::shared_ptr<const Fetch::Request>& request, Milliseconds deadline)
{
    Reading reading = readPartitions(*exchange, *request);
    const bool isEnough = reading.bytes >= request->minBytes || reading.isFull || reading.parts.empty()
                          || std::ranges::any_of(reading.parts, [](const Part& it) { return bool(it.fault); });
    if (const Milliseconds left = deadline - exchange->service.clock.uptime(); !isEnough && left > Milliseconds(0)) {
        WaitRequest wait{{}, left, [peer = exchange->peer] { return !peer->isOpen; }};
        for (const Part& part : reading.parts)
            wait.partitions.push_back(part.where);
        if (exchange->broker.awaitRecords(std::move(wait), [=] { tryFetch(exchange, request, deadline); }))
            return;
    }

    Fetch::Response response;
    for (auto& [where, id, data, fault, read] : reading.parts) {
        data.error = data.records.data.empty() ? exchange->report(fault, where) : exchange->report(fault, where, read);
        if (!data.records.data.empty())
            exchange->broker.counters().countRead(where.topic, read.count, std::ssize(data.records.data));
        if (exchange->version >= 16)
            data.currentLeader = exchange->hintAtLeader(where, fault.code, response.leaders);
        entriesFor(where.topic, response.topics, id).push_back(std::move(data));
    }
    exchange->respond(std::move(response));
}

} // namespace

void handle(const ExchangePtr& exchange, Fetch::Request request)
{
    if (request.sessionId != 0 && request.sessionEpoch > 0)
        return exchange->respond(Fetch::Response{.error = exchange->report({Code::FetchSessionIdNotFound})});
    const Milliseconds maxWait = std::min(Milliseconds(request.maxWaitMs), limits::maxWait);
    tryFetch(exchange, std::make_shared<Fetch::Request>(std::move(request)),
             exchange->service.clock.uptime() + maxWait);
}

} // namespace minikafka::wire

// Fetch: returns whole batches as they are stored, starting with the batch that holds the requested offset. The
// consumer decompresses them and skips the earlier records. If there is too little data, the request waits for more.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

class Fetching : public std::enable_shared_from_this<Fetching> {
public:
    Fetching(ExchangePtr exchange, Fetch::Request request)
        : m_exchange(std::move(exchange))
        , m_request(std::move(request))
        , m_deadline(now() + std::min(Milliseconds(m_request.maxWaitMs), limits::maxWait))
    {
    }

    void attempt()
    {
        read();
        const bool isEnough = m_bytes >= m_request.minBytes || m_isFull || m_hasFault || m_parts.empty();
        if (isEnough || now() >= m_deadline || !await())
            respond();
    }

private:
    struct Part {
        TopicPartition where;
        Offset from = 0;
        Fault fault = {};
        std::optional<PartitionInfo> partition = {};
        std::string batches = {};
        Offset nextOffset = 0;
        std::int64_t recordCount = 0;
    };

    [[nodiscard]] Milliseconds now() const { return m_exchange->service.clock.uptime(); }

    void read()
    {
        constexpr std::int64_t brief = 64 << 10;
        const std::int64_t most
            = std::min<std::int64_t>(m_request.maxBytes, m_exchange->peer->mustBeBrief ? brief : limits::maxFetchBytes);
        m_parts.clear();
        m_bytes = 0;
        m_isFull = m_hasFault = false;
        for (const auto& [topic, places] : m_request.topics) {
            for (const Fetch::Place& place : places) {
                Part& part = m_parts.emplace_back(Part{{topic, place.index}, place.offset});
                part.fault = m_exchange->checkLeads(m_exchange->knownPartition(part.where), place.leaderEpoch);
                if (!part.fault)
                    part.fault = faultOf(readPart(part, std::min<std::int64_t>(place.maxBytes, most - m_bytes)));
                m_hasFault = m_hasFault || part.fault;
            }
        }
    }

    Result<void> readPart(Part& part, std::int64_t maxBytes)
    {
        const auto partition = m_exchange->broker.logs().findServed(part.where);
        if (!partition)
            return fail(partition.error());
        const PartitionInfo info = (*partition)->info();
        if (part.from < info.logStartOffset || part.from > info.logEndOffset)
            return fail(ErrorCode::OffsetOutOfRange,
                        concat("The log goes from ", info.logStartOffset, " to ", info.logEndOffset, "."));

        // The answer's first batch goes out even if it is too large. Otherwise its consumer would be stuck for ever.
        const bool isFirst = m_bytes == 0;
        if (part.from < info.highWatermark && (maxBytes > 0 || isFirst)) {
            auto read = (*partition)->read(part.from, {std::nullopt, maxBytes});
            if (!read)
                return fail(read.error());
            std::string batches = read->records.takeBatches();
            const bool fits = isFirst || std::ssize(batches) <= maxBytes;
            m_isFull = m_isFull || !fits || (!batches.empty() && read->nextOffset < info.highWatermark);
            part.batches = fits ? std::move(batches) : "";
            part.nextOffset = read->nextOffset;
            part.recordCount = read->records.count();
            m_bytes += std::ssize(part.batches);
        }
        part.partition = info;
        return {};
    }

    bool await()
    {
        WaitRequest wait{{}, m_deadline - now(), [peer = m_exchange->peer] { return !peer->isOpen; }};
        for (const Part& part : m_parts)
            wait.partitions.push_back(part.where);
        const bool waits
            = m_exchange->broker.awaitRecords(std::move(wait), [self = shared_from_this()] { self->attempt(); })
                  .has_value();
        if (waits)
            m_parts.clear();
        return waits;
    }

    void respond()
    {
        Fetch::Response response;
        for (Part& part : m_parts) {
            if (response.topics.empty() || response.topics.back().name != part.where.topic)
                response.topics.push_back({part.where.topic});
            auto& data = response.topics.back().partitions.emplace_back(Fetch::Data{part.where.partition});
            const Outcome::Read read{{part.from, part.nextOffset},
                                     std::min(part.recordCount, part.nextOffset - part.from)};
            data.error = part.batches.empty() ? m_exchange->report(part.fault, part.where)
                                              : m_exchange->report(part.fault, part.where, read);
            if (data.error == Code::UnknownTopicOrPartition || (part.partition && m_request.isolationLevel != 0))
                data.aborted.emplace(); // In these cases Kafka sends an empty list, not null.
            if (!part.partition)
                continue;
            data.highWatermark = data.lastStableOffset = part.partition->highWatermark;
            data.logStartOffset = part.partition->logStartOffset;
            data.records.data = std::move(part.batches);
        }
        m_exchange->respond(std::move(response));
    }

    ExchangePtr m_exchange;
    Fetch::Request m_request;
    Milliseconds m_deadline;
    std::vector<Part> m_parts;
    std::int64_t m_bytes = 0;
    bool m_isFull = false;
    bool m_hasFault = false;
};

} // namespace

void handle(const ExchangePtr& exchange, Fetch::Request request)
{
    if (request.sessionId != 0 && request.sessionEpoch > 0)
        return exchange->respond(Fetch::Response{.error = exchange->report({Code::FetchSessionIdNotFound})});
    std::make_shared<Fetching>(exchange, std::move(request))->attempt();
}

} // namespace minikafka::wire

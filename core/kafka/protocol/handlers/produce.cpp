// Produce: the client sends one finished batch for each partition. Each batch is checked, given its offsets and
// appended separately. The response is sent when every batch is on as many replicas as `acks` requires.
#include "core/kafka/protocol/batch_check.h"
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/record/commit_record.h"

namespace minikafka::wire {
namespace {

/// Collects each partition's outcome. The destructor sends the response, after the last partition has released it.
class Receipt {
public:
    Receipt(ExchangePtr exchange, bool isAwaited) : m_exchange(std::move(exchange)), m_isAwaited(isAwaited) {}
    Receipt(const Receipt&) = delete;
    Receipt& operator=(const Receipt&) = delete;

    ~Receipt() // NOLINT(bugprone-exception-escape): only memory can run out.
    {
        if (m_isAwaited)
            m_exchange->respond(std::move(response));
        else if (m_fault) // With acks=0, only a closed connection signals an error. The client then reloads metadata.
            m_exchange->hangUp(
                concat("With acks=0 there is no other way to say ", nameOf(m_fault.code), ". ", m_fault.why));
        else
            m_exchange->respondWithNothing();
    }

    void refuse(Produce::Outcome& outcome, const TopicPartition& where, Fault fault)
    {
        outcome.error = m_exchange->report(fault, where);
        outcome.message = fault.message();
        m_fault = std::move(fault);
    }

    Produce::Response response;

private:
    ExchangePtr m_exchange;
    bool m_isAwaited;
    Fault m_fault;
};

void reportBatch(Exchange& exchange, const TopicPartition& where, const BatchHeader& header, Offset endBefore)
{
    ReceivedBatch batch{where, header.sizeBytes(), header};
    // Look at the log end offset, not at the reply: a change of leader may turn the reply into an error.
    if (const auto after = exchange.knownPartition(where); after && after->logEndOffset > endBefore)
        batch.newLogEndOffset = after->logEndOffset;
    exchange.observation->batches.push_back(std::move(batch));
}

} // namespace

void handle(const ExchangePtr& exchange, Produce::Request request)
{
    Broker& broker = exchange->broker;
    const auto acks = findAcks(concat(request.acks));
    const Milliseconds timeout = std::clamp(Milliseconds(request.timeoutMs), Milliseconds(0), limits::maxWait);
    const auto receipt = std::make_shared<Receipt>(exchange, request.acks != 0);
    BatchCheck check(exchange->version, exchange->service.clock.now());

    answerEachPartition(request.topics, receipt->response.topics, [&](const auto& where, auto& batch, auto& outcome) {
        std::string& bytes = batch.records.data;
        const auto partition = exchange->knownPartition(where);
        Fault fault = acks ? exchange->checkLeads(partition) : Fault{Code::InvalidRequiredAcks, "acks is 0, 1 or -1."};
        if (!fault)
            fault = where.topic == offsetsTopicName ? Fault{Code::InvalidTopic, "Only the broker writes there."}
                                                    : check(bytes, broker.batchRulesOf(where));
        if (fault && exchange->observation)
            exchange->observation->batches.push_back({where, std::ssize(bytes)});
        if (fault)
            return receipt->refuse(outcome, where, std::move(fault));

        const BatchHeader header = BatchHeader::read(bytes);
        const auto answer = [exchange, receipt, &outcome, where, partition](const Result<ProduceResponse>& stored) {
            if (!stored)
                return receipt->refuse(outcome, where, faultOf(stored, Code::InvalidRecord));
            outcome.baseOffset = stored->parts.front().baseOffset;
            outcome.logStartOffset = partition->logStartOffset;
            exchange->report({}, where, Outcome::Stored{outcome.baseOffset, stored->parts.front().isRepeat});
        };
        ProduceRequest one{where.topic, {}, *acks, timeout};
        one.parts.push_back({where.partition, std::move(bytes)});
        broker.produce(kafkaCaller, std::move(one), {}, answer);
        if (exchange->observation)
            reportBatch(*exchange, where, header, partition->logEndOffset);
    });
}

} // namespace minikafka::wire

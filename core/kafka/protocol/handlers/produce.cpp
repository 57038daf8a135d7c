// Produce: the client sends one finished batch for each partition. Each batch is checked, given its offsets and
// appended separately. The response is sent when every batch is on as many replicas as `acks` requires.
#include "core/kafka/protocol/batch_check.h"
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/transaction_check.h"
#include "core/kafka/record/commit_record.h"

#include <ranges>

namespace minikafka::wire {
namespace {

/// With acks=0 there is no response, so only a closed connection signals an error. The client then reloads metadata.
void respondToAcksZero(Exchange& exchange, const Produce::Response& response)
{
    for (const auto& topic : std::views::reverse(response.topics)) {
        for (const Produce::Outcome& outcome : std::views::reverse(topic.partitions)) {
            if (outcome.error != Code::None)
                return exchange.hangUp(concat("With acks=0 there is no other way to say ", nameOf(outcome.error), ". ",
                                              outcome.message.value_or("")));
        }
    }
    exchange.respondWithNothing();
}

/// A producer understands only some of the coordinator's errors in the answer to a write.
Fault forProducer(Fault fault, int version)
{
    if (fault.code == Code::ProducerFenced)
        fault.code = Code::InvalidProducerEpoch;
    else if (fault.code == Code::CoordinatorNotAvailable
             || (fault.code == Code::ConcurrentTransactions && version < Produce::firstToAddItself))
        fault.code = Code::NotEnoughReplicas; // It retries after this code.
    else if (fault.code == Code::InvalidTxnState && version >= 11)
        fault.code = Code::TransactionAbortable;
    return fault;
}

void refuse(Exchange& exchange, const TopicPartition& where, const Fault& fault, Produce::Outcome& outcome)
{
    outcome.error = exchange.report(forProducer(fault, exchange.version), where);
    outcome.message = fault.message();
}

Fault joinTransaction(Exchange& exchange, const NullableText& id, const BatchHeader& batch, const TopicPartition& where)
{
    if (!id)
        return {Code::TransactionalIdAuthorizationFailed,
                "The batch is transactional, but the request has no transactional id."};
    if (exchange.version < Produce::firstToAddItself)
        return checkOwns(exchange, *id);
    return addToTransaction(exchange, {*id, {batch.producerId, batch.producerEpoch}}, {where}, false);
}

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
    const auto response = request.acks == 0 ? sentWhenComplete<Produce::Response>(exchange, respondToAcksZero)
                                            : sentWhenComplete<Produce::Response>(exchange);
    BatchCheck check(exchange->version, exchange->service.clock.now(), exchange->user().maxUnpackedBytes());

    answerEachPartition(request.topics, response->topics, [&](const auto& where, auto& batch, auto& outcome) {
        std::string& bytes = batch.records.data;
        const auto partition = exchange->knownPartition(where);
        Fault fault = acks ? exchange->checkLeads(partition) : Fault{Code::InvalidRequiredAcks, "acks is 0, 1 or -1."};
        if (exchange->version >= 10)
            outcome.currentLeader = exchange->hintAtLeader(where, fault.code, response->leaders);
        if (!fault)
            fault = denial(exchange->user().mayProduceTo(where.topic), Code::TopicAuthorizationFailed);
        if (!fault)
            fault = broker.logs().known(where.topic)->isInternal()
                        ? Fault{Code::InvalidTopic, "Only the broker writes there."}
                        : check(bytes, broker.batchRulesOf(where));
        if (!fault && BatchHeader::read(bytes).isTransactional())
            fault = joinTransaction(*exchange, request.transactionalId, BatchHeader::read(bytes), where);
        if (fault && exchange->observation)
            exchange->observation->batches.push_back({where, std::ssize(bytes)});
        if (fault)
            return refuse(*exchange, where, fault, outcome);

        const BatchHeader header = BatchHeader::read(bytes);
        const auto answer = [exchange, response, &outcome, where, partition](const Result<ProduceResponse>& stored) {
            if (!stored)
                return refuse(*exchange, where, faultOf(stored, Code::InvalidRecord), outcome);
            outcome.baseOffset = stored->parts.front().baseOffset;
            outcome.logAppendTime = stored->parts.front().timestamp.value_or(-1);
            outcome.logStartOffset = partition->logStartOffset;
            exchange->report({}, where, Outcome::Stored{outcome.baseOffset, stored->parts.front().isRepeat});
        };
        ProduceRequest one{where.topic, {}, *acks, timeout, request.transactionalId.value_or("")};
        one.parts.push_back({where.partition, std::move(bytes)});
        WriteNotes notes;
        notes.appended.emplace_back().clientId = exchange->client;
        broker.produce(kafkaCaller, std::move(one), std::move(notes), answer);
        if (exchange->observation)
            reportBatch(*exchange, where, header, partition->logEndOffset);
    });
}

} // namespace minikafka::wire

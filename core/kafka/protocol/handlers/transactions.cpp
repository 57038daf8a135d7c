// AddPartitionsToTxn, AddOffsetsToTxn and EndTxn: a producer tells the coordinator where its transaction writes, and
// how it ends. WriteTxnMarkers is an operator's way to end one.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/transaction_check.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const AddPartitionsToTxn::Request& request)
{
    // Either all partitions are added or none.
    const group::Partitions partitions = partitionsIn(request.topics);
    const auto isKnown = [&](const TopicPartition& where) { return exchange->knownPartition(where).has_value(); };
    const Fault fault
        = std::ranges::all_of(partitions, isKnown)
              ? addToTransaction(*exchange, {request.transactionalId, {request.producerId, request.producerEpoch}},
                                 partitions, exchange->version >= 2)
              : Fault{Code::OperationNotAttempted};

    AddPartitionsToTxn::Response response;
    for (const TopicPartition& where : partitions)
        entriesFor(where.topic, response.topics)
            .push_back({where.partition,
                        exchange->report(isKnown(where) ? fault : Fault{Code::UnknownTopicOrPartition}, where)});
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const AddOffsetsToTxn::Request& request)
{
    const Fault fault
        = addToTransaction(*exchange, {request.transactionalId, {request.producerId, request.producerEpoch}},
                           {offsetsPartition()}, exchange->version >= 2);
    exchange->respond(AddOffsetsToTxn::Response{0, exchange->report(fault)});
}

void handle(const ExchangePtr& exchange, const EndTxn::Request& request)
{
    const std::string& id = request.transactionalId;
    if (const Fault denied = checkOwns(*exchange, id))
        return exchange->respond(EndTxn::Response{0, exchange->report(denied)});

    TransactionCoordinator& coordinator = *exchange->broker.transactionProtocol();
    const auto ended = coordinator.endTransaction(
        Origin::Kafka, {{id, {request.producerId, request.producerEpoch}},
                        request.commits ? TransactionResult::Commit : TransactionResult::Abort,
                        exchange->version >= EndTxn::firstToRaiseEpoch});
    const Code error = exchange->report(faultOfTransaction(ended, exchange->version >= 2));
    if (!ended)
        return exchange->respond(EndTxn::Response{0, error});

    // Kafka answers now, and refuses the next transaction until the markers are written. A short wait here saves that.
    constexpr Milliseconds patience{1'000};
    coordinator.awaitMarkers(id, patience, [exchange, next = *ended] {
        exchange->respond(EndTxn::Response{0, Code::None, next.id, next.epoch});
    });
}

void handle(const ExchangePtr& exchange, const WriteTxnMarkers::Request& request)
{
    const auto response = sentWhenComplete<WriteTxnMarkers::Response>(exchange);
    response->markers.reserve(request.markers.size());
    for (const WriteTxnMarkers::Marker& marker : request.markers) {
        auto& topics = response->markers.emplace_back(WriteTxnMarkers::Written{marker.producerId}).topics;
        for (const TopicPartition& where : partitionsIn(marker.topics))
            entriesFor(where.topic, topics).push_back({where.partition});

        const Fault denied = marker.commits
                                 ? Fault{Code::ClusterAuthorizationFailed, "Only the coordinator may commit."}
                                 : exchange->checkManages(Code::ClusterAuthorizationFailed);
        for (auto& topic : topics) {
            for (PartitionResult<>& outcome : topic.partitions) {
                const TopicPartition where{topic.name, outcome.index};
                if (const Fault fault = denied ? denied : exchange->checkLeads(exchange->knownPartition(where))) {
                    outcome.error = exchange->report(fault, where);
                    continue;
                }
                exchange->broker.transactionProtocol()->abortProducerOn(
                    Origin::Kafka, where, {marker.producerId, marker.producerEpoch},
                    [exchange, response, &outcome, where](const Result<void>& aborted) {
                        outcome.error = exchange->report(faultOf(aborted, Code::InvalidTxnState), where);
                    });
            }
        }
    }
}

} // namespace minikafka::wire

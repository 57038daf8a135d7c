// AlterPartitionReassignments starts or cancels the move of a partition's replicas, and is answered at once. A tool
// then asks ListPartitionReassignments until the move is no longer listed. broker/reassignments.h has the steps.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

Fault reassign(const Exchange& exchange, const TopicPartition& where, const std::optional<Assignment>& target,
               bool mayChangeFactor)
{
    const auto partition = exchange.knownPartition(where);
    if (!partition)
        return {Code::UnknownTopicOrPartition, "There is no such partition."};
    if (!target && !partition->isBeingReassigned())
        return {Code::NoReassignmentInProgress};
    if (Fault fault
        = target ? faultOf(exchange.broker.reassignments().checkBrokers(*target), Code::InvalidReplicaAssignment)
                 : Fault{})
        return fault;
    if (target && partition->replicas.empty() && *target == Assignment{exchange.controllerBroker().broker})
        return {}; // Metadata says that it is there already.

    const int factor = std::max(static_cast<int>(partition->replicas.size()) - partition->removing.size(), 1);
    if (target && !mayChangeFactor && std::ssize(*target) != factor)
        return {Code::InvalidReplicationFactor,
                concat("That would change the replication factor from ", factor, " to ", target->size(), ".")};
    const auto send = [&](auto reply) {
        exchange.broker.partitionAdmin()->reassign(kafkaCaller, where, target.value_or(Assignment{}), reply);
    };
    return faultOf(answerOf<void>(send), Code::InvalidReplicaAssignment);
}

} // namespace

void handle(const ExchangePtr& exchange, const AlterPartitionReassignments::Request& request)
{
    const Fault denied = exchange->checkManages(Code::ClusterAuthorizationFailed);
    AlterPartitionReassignments::Response response{.allowReplicationFactorChange
                                                   = request.allowReplicationFactorChange};
    answerEachPartition(request.topics, response.topics, [&](const auto& where, const auto& move, auto& outcome) {
        const Fault fault
            = denied ? denied : reassign(*exchange, where, move.replicas, request.allowReplicationFactorChange);
        outcome = {where.partition, exchange->report(fault, where), fault.message()};
    });
    exchange->respond(std::move(response));
}

void handle(const ExchangePtr& exchange, const ListPartitionReassignments::Request& request)
{
    ListPartitionReassignments::Response response;
    for (const TopicPartition& where : exchange->partitionsOrAll(request.topics)) {
        if (const auto it = exchange->knownPartition(where); it && it->isBeingReassigned())
            entriesFor(where.topic, response.topics)
                .push_back({where.partition, it->replicas, it->adding.list(), it->removing.list()});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

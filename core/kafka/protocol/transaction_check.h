// What all the requests of a transactional producer share: who may send them, and how their errors are named.
#pragma once

#include "core/kafka/protocol/exchange.h"

namespace minikafka::wire {

/// A user who has logged in may use only a transactional id that is new, or their own. Otherwise one student could
/// fence another's producer, or the teacher's.
[[nodiscard]] inline Fault checkOwns(const Exchange& exchange, const std::string& id)
{
    const auto known = exchange.user().id() == 0 ? std::nullopt : exchange.broker.transactionProtocol()->describe(id);
    if (!known || known->client == exchange.client)
        return {};
    return {Code::TransactionalIdAuthorizationFailed,
            concat("That transactional.id belongs to ", known->client, ". Choose another.")};
}

[[nodiscard]] inline Fault checkMayWriteAs(const Exchange& exchange, const std::string& id)
{
    const Fault denied = denial(exchange.user().mayProduce(), Code::TransactionalIdAuthorizationFailed);
    return denied ? denied : checkOwns(exchange, id);
}

/// Kafka's error for a failure in the coordinator. Old versions of a request have no PRODUCER_FENCED.
template <class T>
[[nodiscard]] Fault faultOfTransaction(const Result<T>& result, bool knowsFenced)
{
    Fault fault = faultOf(result);
    if (!result && result.error().code == ErrorCode::Conflict) // A plain topic.
        fault.code = Code::UnsupportedForMessageFormat;
    else if (fault.code == Code::ProducerFenced && !knowsFenced)
        fault.code = Code::InvalidProducerEpoch;
    else if (fault.code == Code::KafkaStorageError || fault.code == Code::NotLeaderOrFollower)
        fault.code = Code::CoordinatorNotAvailable; // A producer retries after this code.
    return fault;
}

/// Adds partitions to a transaction. Few responses can say why a plain topic is refused, so the window says it too.
[[nodiscard]] inline Fault addToTransaction(Exchange& exchange, const TransactionalIdentity& identity,
                                            const std::set<TopicPartition>& partitions, bool knowsFenced)
{
    if (Fault denied = checkMayWriteAs(exchange, identity.id))
        return denied;
    Fault fault
        = faultOfTransaction(exchange.broker.transactionProtocol()->addPartitions(identity, partitions), knowsFenced);
    if (fault.code == Code::UnsupportedForMessageFormat)
        exchange.service.events(
            {Origin::Kafka, {}, {}, event::Refused{"a transaction of " + exchange.client, fault.why}});
    return fault;
}

} // namespace minikafka::wire

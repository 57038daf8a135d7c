// InitProducerId: gives an idempotent producer its id. With the id and sequence numbers, the broker detects duplicates.
// A transactional producer gets the id that its `transactional.id` had before, with a higher epoch.
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/transaction_check.h"

namespace minikafka::wire {
namespace {

Fault checkTimeout(Milliseconds timeout, bool isGuest)
{
    // An open transaction holds back the whole class, so a guest may not keep one for longer than a client's default.
    const Milliseconds longest = isGuest ? InitProducerRequest::usualTimeout : InitProducerRequest::longestTimeout;
    if (timeout > Milliseconds(0) && timeout <= longest)
        return {};
    return {Code::InvalidTransactionTimeout,
            concat("transaction.timeout.ms is 1 to ", withCommas(longest.count()), ".")};
}

} // namespace

void handle(const ExchangePtr& exchange, const InitProducerId::Request& request)
{
    if (!request.transactionalId)
        return exchange->respond(
            InitProducerId::Response{.producerId = exchange->broker.newProducerId(), .producerEpoch = 0});

    const InitProducerRequest init{{*request.transactionalId, {request.producerId, request.producerEpoch}},
                                   Milliseconds(request.transactionTimeoutMs),
                                   exchange->client,
                                   exchange->user().id() != 0};
    Fault fault = checkMayWriteAs(*exchange, init.identity.id);
    fault = fault ? fault : checkTimeout(init.timeout, init.isGuest);
    if (fault) // The response has no room for the reason.
        return exchange->respond(InitProducerId::Response{.error = exchange->refuse("transactions for", fault)});

    const auto started = exchange->broker.transactionProtocol()->initProducer(Origin::Kafka, init);
    const ProducerIdAndEpoch producer = started.value_or(ProducerIdAndEpoch{});
    exchange->respond(InitProducerId::Response{0, exchange->report(faultOfTransaction(started, exchange->version >= 4)),
                                               producer.id, producer.epoch});
}

} // namespace minikafka::wire

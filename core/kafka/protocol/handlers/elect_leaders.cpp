// ElectLeaders: moves the leadership back to the preferred replica, or gives an offline partition a leader that may
// lack records. In Kafka the controller does this, and any broker passes the request on to it.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

Fault elect(const Exchange& exchange, const TopicPartition& where, bool isUnclean)
{
    const auto isAsWanted = [isUnclean](const PartitionInfo& it) {
        return it.replicas.empty() || (isUnclean ? it.leader.has_value() : it.leader == it.replicas.front());
    };
    const auto before = exchange.knownPartition(where);
    if (!before)
        return {Code::UnknownTopicOrPartition};
    if (isAsWanted(*before))
        return {Code::ElectionNotNeeded};

    const auto after = exchange.broker.partitionAdmin()->elect(kafkaCaller, where, isUnclean);
    if (!after || isAsWanted(*after))
        return faultOf(after);
    return isUnclean ? Fault{Code::EligibleLeadersNotAvailable, "None of its replicas is running."}
                     : Fault{Code::PreferredLeaderNotAvailable,
                             concat("Broker ", after->replicas.front(), " is not in the ISR.")};
}

} // namespace

void handle(const ExchangePtr& exchange, const ElectLeaders::Request& request)
{
    const bool isUnclean = request.electionType == ElectLeaders::unclean;
    Fault refusal = exchange->checkManages(Code::ClusterAuthorizationFailed);
    if (!isUnclean && request.electionType != ElectLeaders::preferred)
        refusal = {Code::InvalidRequest, "An election is preferred or unclean."};

    ElectLeaders::Response response{0, refusal ? exchange->report(refusal) : Code::None};
    for (const TopicPartition& where :
         refusal && !request.topics ? group::Partitions() : exchange->partitionsOrAll(request.topics)) {
        const Fault fault = refusal ? refusal : elect(*exchange, where, isUnclean);
        if (request.topics || fault.code != Code::ElectionNotNeeded)
            entriesFor(where.topic, response.topics)
                .push_back({where.partition, exchange->report(fault, where), fault.message()});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

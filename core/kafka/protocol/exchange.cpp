#include "core/kafka/protocol/exchange.h"

#include "core/base/text/encoding.h"

namespace minikafka::wire {
namespace {

std::string shownName(const NullableText& clientId)
{
    constexpr std::size_t longest = 80;
    return !clientId || clientId->empty() ? "(no client id)"
                                          : shortened(asUtf8(clientId->substr(0, 2 * longest)), longest);
}

} // namespace

Exchange::Exchange(Service& owner, std::shared_ptr<Peer> from, const Api& api, const RequestHeader& header,
                   Deliver deliver)
    : service(owner)
    , broker(owner.broker)
    , peer(std::move(from))
    , client(shownName(header.clientId))
    , version(header.version)
    , observation(owner.observer ? std::make_unique<Observation>(Observation{peer, client, api, version}) : nullptr)
    , m_api(api)
    , m_correlationId(header.correlationId)
    , m_deliver(std::move(deliver))
{
}

void Exchange::reportIfWaiting()
{
    if (!observation || !m_deliver)
        return;
    observation->isWaiting = true;
    service.observer(*observation);
    observation->isWaiting = false;
}

void Exchange::finish(Delivery delivery)
{
    const Deliver deliver = std::exchange(m_deliver, {});
    if (!deliver)
        return;
    if (observation)
        service.observer(*observation);
    deliver(std::move(delivery));
}

void Exchange::hangUp(const std::string& why)
{
    if (observation)
        observation->whyClosed = why;
    service.events({Origin::Kafka, {}, {}, event::Refused{concat(m_api.name, " v", version, " from ", client), why}});
    finish({.closes = true});
}

Endpoint Exchange::controllerBroker() const
{
    const auto all = endpoints();
    return all.empty() ? Endpoint{-1, {}, -1} : all.front();
}

std::optional<PartitionInfo> Exchange::knownPartition(const TopicPartition& where) const
{
    const auto partition = broker.logs().knownPartition(where);
    return partition ? std::optional(partition->info()) : std::nullopt;
}

Fault Exchange::checkLeads(const std::optional<PartitionInfo>& partition, int epoch) const
{
    if (!partition)
        return {Code::UnknownTopicOrPartition};
    if (epoch >= 0 && epoch != partition->leaderEpoch)
        return {epoch < partition->leaderEpoch ? Code::FencedLeaderEpoch : Code::UnknownLeaderEpoch,
                concat("The epoch is ", partition->leaderEpoch, ".")};
    if (partition->replicas.empty() || partition->leader == peer->broker)
        return {};
    return {Code::NotLeaderOrFollower,
            partition->leader ? concat("Broker ", *partition->leader, " leads it.") : "It has no leader."};
}

} // namespace minikafka::wire

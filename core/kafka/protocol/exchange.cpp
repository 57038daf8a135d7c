#include "core/kafka/protocol/exchange.h"

#include "core/base/text/encoding.h"

namespace minikafka::wire {
namespace {

/// Only a client that may write chooses the text that stands for it.
std::string shownName(const Peer& peer, const NullableText& clientId)
{
    constexpr std::size_t longest = 80;
    if (peer.logIn)
        return peer.isStranger() ? peer.address : peer.user->name();
    return !clientId || clientId->empty() ? "(no client id)"
                                          : shortened(asUtf8(clientId->substr(0, 2 * longest)), longest);
}

bool isObserved(const Service& service, const Peer& peer, const Api& api)
{
    return service.observer && (peer.isStranger() ? api.key == SaslAuthenticate::api.key : peer.user->isShown());
}

} // namespace

Exchange::Exchange(Service& owner, std::shared_ptr<Peer> from, const Api& api, const RequestHeader& header,
                   Deliver deliver)
    : service(owner)
    , broker(owner.broker)
    , peer(std::move(from))
    , client(shownName(*peer, header.clientId))
    , version(header.version)
    , observation(isObserved(owner, *peer, api) ? std::make_unique<Observation>(Observation{peer, client, api, version})
                                                : nullptr)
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

std::string Exchange::nameOfTopic(const TopicId& id) const
{
    const auto topic = broker.logs().known(id);
    return topic ? topic->name() : std::string(unknownTopicId);
}

std::optional<PartitionInfo> Exchange::knownPartition(const TopicPartition& where) const
{
    const auto partition = broker.logs().knownPartition(where);
    return partition ? std::optional(partition->info()) : std::nullopt;
}

group::Partitions Exchange::partitionsOrAll(const std::optional<ByTopic<std::int32_t>>& topics) const
{
    if (topics)
        return partitionsIn(*topics);
    group::Partitions all;
    for (const auto& partition : broker.logs().allPartitions())
        all.insert(partition->where());
    for (const auto& topic : broker.logs().internalTopics())
        all.insert({topic->name(), 0});
    return all;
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

std::optional<CurrentLeader> Exchange::hintAtLeader(const TopicPartition& where, Code error,
                                                    std::optional<std::vector<Node<>>>& addresses) const
{
    const bool isOutdated = error == Code::NotLeaderOrFollower || error == Code::FencedLeaderEpoch;
    const auto partition = isOutdated ? knownPartition(where) : std::nullopt;
    for (const Endpoint& it : partition ? endpoints() : std::vector<Endpoint>()) {
        if (it.broker != partition->leader)
            continue;
        if (!addresses || std::ranges::count(*addresses, it.broker, &Node<>::id) == 0)
            (addresses ? *addresses : addresses.emplace()).push_back({it.broker, it.host, it.port});
        return CurrentLeader{it.broker, partition->leaderEpoch};
    }
    return std::nullopt;
}

AuthorizedOperations AuthorizedOperations::of(const User& user)
{
    constexpr int read = 1 << 3, write = 1 << 4, create = 1 << 5, remove = 1 << 6, alter = 1 << 7, describe = 1 << 8;
    constexpr int clusterAction = 1 << 9, describeConfigs = 1 << 10, alterConfigs = 1 << 11, idempotentWrite = 1 << 12;

    const int look = describe | describeConfigs;
    const int manages = user.mayManage() ? ~0 : 0;
    const int produces = user.mayProduce() ? ~0 : 0;
    const int creates = user.mayCreateTopic({}) ? create : 0;
    return {look | read | creates | (produces & write) | (manages & (remove | alter | alterConfigs)),
            look | read | (manages & (remove | alterConfigs)),
            look | creates | (produces & idempotentWrite) | (manages & (alter | clusterAction | alterConfigs))};
}

} // namespace minikafka::wire

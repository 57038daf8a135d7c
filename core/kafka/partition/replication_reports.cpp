// What Replication tells others: the state of each replica, and an event for each change.
#include "core/kafka/partition/replication.h"

namespace minikafka {

BrokerSet Replication::lacking(Offset end) const
{
    const auto lacks = [&](int broker) { return broker != m_state.leader && m_leader->knownEndOf(broker) < end; };
    return m_leader ? m_state.inSync.where(lacks) : BrokerSet{};
}

Offset Replication::settledEndOf(int broker) const
{
    const Replica& replica = m_replicas.on(broker);
    return leader() && replica.isUsable() ? std::min(m_highWatermark, replica.agreedEndWith(*leader())) : 0;
}

std::vector<ReplicaInfo> Replication::describe() const
{
    std::vector<ReplicaInfo> all;
    for (const ReplicaFetcher& fetcher : m_fetchers) {
        const Replica& replica = fetcher.replica();
        const int broker = replica.broker();
        ReplicaInfo& info = all.emplace_back(replica.isUsable() ? fetcher.describeLoop() : ReplicaInfo{});
        info.broker = m_context.registry.at(broker);
        if (!replica.isUsable()) {
            info.problem = replica.log() ? replica.log()->offlineReason()->message : replica.problem();
            continue;
        }
        info.offsets = {replica.log()->logStartOffset(), replica.end()};
        info.agreedEnd = leader() ? replica.agreedEndWith(*leader()) : info.offsets.end;
        info.epochs = replica.epochs();
        info.knownEnd = m_leader ? m_leader->knownEndOf(broker) : std::nullopt;
        if (const auto lag = m_leader ? m_leader->lagOf(broker, now()) : std::nullopt;
            lag && m_state.inSync.contains(broker))
            info.timeLeft = m_context.settings.maxLag - *lag;
    }
    return all;
}

void Replication::announceChange(const Leadership& before, Offset watermarkBefore, Origin origin) const
{
    using Kind = event::Replicated::Kind;
    const auto chosen = m_state.leader;
    if (!chosen && before.leader) {
        announce(Kind::Leaderless, *before.leader, {}, origin);
    } else if (chosen && (m_state.epoch != before.epoch || chosen != before.leader)) {
        const Kind kind = origin != Origin::Broker                                      ? Kind::ElectedPreferred
                          : before.inSync.contains(*chosen)                             ? Kind::Elected
                          : before.eligible.contains(*chosen) || !rules().allowsUnclean ? Kind::ElectedEligible
                                                                                        : Kind::ElectedUnclean;
        m_context.counters.uncleanElections += kind == Kind::ElectedUnclean ? 1 : 0;
        announce(kind, *chosen, {m_highWatermark, watermarkBefore}, origin);
    } else {
        for (const int broker : (before.inSync - m_state.inSync).list())
            announce(origin == Origin::Paced ? Kind::FellBehind : Kind::Left, broker, {}, Origin::Broker);
        for (const int broker : (m_state.inSync - before.inSync).list())
            announce(Kind::Joined, broker, {}, Origin::Broker);
    }
}

void Replication::announce(event::Replicated::Kind kind, int broker, OffsetRange offsets, Origin origin) const
{
    event::Replicated news{kind, broker, offsets, m_state, rules().minInSync, {m_highWatermark}};
    for (const Replica& replica : m_replicas.all()) {
        if (replica.log())
            news.ends.byBroker.at(static_cast<std::size_t>(replica.broker())) = replica.end();
    }
    if (news.isElection())
        news.epochs = m_replicas.on(broker).epochs();
    m_context.announce(origin, m_where, std::move(news));
}

} // namespace minikafka

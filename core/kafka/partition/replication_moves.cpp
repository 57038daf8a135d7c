// What Replication does when a partition is reassigned to other brokers. broker/reassignments.h has the whole story.
#include "core/kafka/partition/replication.h"

namespace minikafka {

void Replication::matchAssignment()
{
    for (const Replica& replica : m_replicas.all()) {
        if (m_leader && !BrokerSet(m_replicas.assignment()).contains(replica.broker()))
            m_leader->forget(replica.broker());
    }
    matchFetchers();
    for (ReplicaFetcher& fetcher : m_fetchers) {
        if (!fetcher.replica().log())
            reopen(fetcher);
    }
    review();
    announce(event::Replicated::Kind::Noted, 0);
}

Result<void> Replication::handOverTo(const Assignment& brokers)
{
    const Leadership next = controller::withOnly(m_state, brokers, rules());
    const BrokerSet complete = next.inSync | next.eligible;
    if (complete.isEmpty())
        return fail(ErrorCode::Conflict, "No replica on ", brokersText(BrokerSet(brokers)),
                    " is sure to have every record of ", m_where.topic, "-", m_where.partition, ".");

    // The old replicas may have been on the disk for months. What replaces them must not be lost in a power cut.
    for (const int broker : complete.list()) {
        const Replica& replica = m_replicas.on(broker);
        if (!replica.isUsable())
            return fail(ErrorCode::Unavailable, replica.problem());
        if (auto synced = replica.log()->close(); !synced)
            return synced;
    }
    return m_file.store({next, m_highWatermark}, Durability::Synced).then([&] { return adopt(next, Origin::Broker); });
}

} // namespace minikafka

#include "core/kafka/partition/replica_set.h"

namespace minikafka {

void ReplicaSet::matchAssignment()
{
    const BrokerSet wanted(assignment());
    m_replicas.remove_if([&](const Replica& it) { return !wanted.contains(it.broker()); });
    m_damaged = m_damaged & wanted;
    for (const int broker : wanted.list()) {
        const auto next = std::ranges::lower_bound(m_replicas, broker, {}, &Replica::broker);
        if (next == m_replicas.end() || next->broker() != broker)
            m_replicas.emplace(next, m_partition, broker);
    }
}

BrokerSet ReplicaSet::available() const
{
    const BrokerSet running = BrokerSet(assignment()) & m_context.registry.running();
    return running.where([this](int broker) { return on(broker).isUsable(); });
}

const Replica* ReplicaSet::mostComplete() const
{
    const Replica* best = nullptr;
    const auto rank = [](const Replica& it) { return std::pair(it.lastEpoch(), it.end()); };
    for (const int broker : assignment()) {
        if (const Replica& replica = on(broker); replica.isUsable() && (!best || rank(replica) > rank(*best)))
            best = &replica;
    }
    return best;
}

bool ReplicaSet::reopen(Replica& replica, const LogConfig& config, bool mayWrite)
{
    const int broker = replica.broker();
    const bool wasOpen = replica.log() != nullptr;
    replica.crash();

    FileSystem& disk = m_context.disk;
    const Path folder = findPartitionFolder(disk, m_partition.topicFolder(), broker, m_partition.where().partition);
    const bool isGone = !disk.state(folder);
    const bool startsAfresh = isGone && mayWrite && !m_context.registry.at(broker).isStopped && isTopicThere();
    const auto created = startsAfresh ? SegmentedLog::createFiles(disk, folder) : Result<void>{};
    const auto done = created.then([&] { return replica.open(folder, config, mayWrite); });

    const std::string name = concat("Broker ", broker, "'s replica");
    if (done)
        replica.noteProblem(isGone ? name + " was gone. It starts again, empty, and fetches from the leader." : "");
    else
        replica.noteProblem(isGone ? name + " is gone." : concat(name, " cannot be read. ", done.error().message));
    if (done && (isGone || replica.hasShrunk()))
        m_damaged.add(broker);
    return wasOpen || done;
}

void ReplicaSet::close()
{
    for (const Replica& replica : m_replicas) {
        if (replica.isUsable() && replica.log()->isWritable() && !replica.log()->isStale())
            std::ignore = replica.log()->close(); // If this fails, the next start has more to read.
    }
}

BrokerSet ReplicaSet::findDamage(const Leadership& state, Offset highWatermark)
{
    BrokerSet mustRestart;
    const Replica* leader = state.leader ? &on(*state.leader) : nullptr;
    for (Replica& replica : m_replicas) {
        const int broker = replica.broker();
        if (!replica.isUsable())
            continue;
        // Records are missing from the start or the middle of its log, and another in-sync replica has them.
        const auto hasMore = [&](int other) {
            return !m_context.registry.at(other).isPaused && on(other).end() >= highWatermark
                   && replica.hasLostSomeOf(on(other));
        };
        if (state.inSync.contains(broker) && !(state.inSync & available()).where(hasMore).isEmpty()) {
            mustRestart.add(broker);
            replica.noteProblem(concat(
                "Broker ", broker, "'s replica lacks records that another has. It is set aside, and fetched again."));
        }
        // Records are missing from its end.
        if (replica.end() < highWatermark && (state.inSync | state.eligible).contains(broker))
            m_damaged.add(broker);
        // No replica can have more records of an epoch than that epoch's leader, unless the leader has lost some.
        if (leader && leader->isUsable() && replica.lastEpoch() >= state.epoch && replica.end() > leader->end())
            m_damaged.add(leader->broker());
    }
    m_damaged = m_damaged | mustRestart;
    return mustRestart;
}

Leadership ReplicaSet::withoutDamaged(Leadership state) const
{
    BrokerSet doubtful = m_damaged;
    if (state.leader && doubtful.contains(*state.leader)) {
        // The stored high watermark may be old. So only the longest log is sure to have every acknowledged record.
        const auto endOf = [this](int broker) { return on(broker).isUsable() ? on(broker).end() : 0; };
        Offset longest = 0;
        for (const int broker : (state.inSync - m_damaged).list())
            longest = std::max(longest, endOf(broker));
        doubtful = doubtful | state.inSync.where([&](int broker) { return endOf(broker) < longest; });
        state.leader.reset();
    }
    state.inSync = state.inSync - doubtful;
    state.eligible = state.eligible - doubtful;
    if ((state.inSync | state.eligible).isEmpty() && mostComplete())
        state.eligible = {mostComplete()->broker()};
    return state;
}

} // namespace minikafka

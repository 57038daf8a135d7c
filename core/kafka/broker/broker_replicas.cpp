// The requests that concern the numbered brokers: breaking them, mending them, and moving leaders among them.
#include "core/base/text/text.h"
#include "core/kafka/broker/broker.h"
#include "core/kafka/partition/replica_set.h"

#include <tuple>

namespace minikafka {
namespace {

Result<BrokerInfo> after(BrokerInfo broker, BrokerAct act, Milliseconds delay)
{
    if (act == BrokerAct::Stop)
        return BrokerInfo{broker.id, true};
    if (act == BrokerAct::Start)
        return broker.isStopped ? BrokerInfo{broker.id} : broker;
    if (broker.isStopped)
        return fail(ErrorCode::Conflict, concat("Broker ", broker.id, " is stopped. Start it first."));
    if (delay < Milliseconds(0) || delay > BrokerInfo::longestDelay)
        return fail(ErrorCode::InvalidArgument,
                    concat("A broker can be slowed by up to ", durationText(BrokerInfo::longestDelay.count()), "."));
    broker.isPaused = act == BrokerAct::Pause || (broker.isPaused && act == BrokerAct::Slow);
    broker.delay = act == BrokerAct::Slow ? delay : act == BrokerAct::Resume ? Milliseconds(0) : broker.delay;
    return broker;
}

} // namespace

void Broker::actOnBroker(Caller caller, int id, BrokerAct act, Milliseconds delay, Reply<BrokerInfo> reply)
{
    BrokerRegistry& registry = m_topics.replication().registry;
    const bool isNew = act == BrokerAct::Start && id == registry.count() + 1 && id <= maxBrokers;
    if (!isNew && (id < 1 || id > registry.count()))
        return reply(fail(
            ErrorCode::NotFound,
            concat("There is no Broker ", id, ": this cluster has ", counted(registry.count(), "broker"), ".",
                   registry.count() == maxBrokers ? " That is the limit."
                                                  : concat(" Starting Broker ", registry.count() + 1, " adds one."))));

    const auto changed = after(isNew ? BrokerInfo{id} : registry.at(id), act, delay);
    if (!changed || (!isNew && *changed == registry.at(id)))
        return reply(changed);
    m_pending.flush(); // Those syncs are the present leaders' to make.
    auto stored = folder().checkWritable();
    if (stored = stored ? registry.change(*changed) : stored; !stored)
        return reply(fail(stored.error()));

    announce({caller.origin, {}, {}, event::BrokerChanged{act, *changed, isNew}});
    for (const auto& partition : m_topics.segmented())
        partition->noticeBroker(id);
    settleReplicas();
    reply(changed);
}

void Broker::electPreferredLeaders(Caller caller, const std::string& topic, Reply<std::int64_t> reply)
{
    m_pending.flush();
    const auto writable = folder().checkWritable();
    const auto partitions = !writable       ? fail(writable.error())
                            : topic.empty() ? Result<Partitions>(m_topics.allPartitions())
                                            : m_topics.findPartitions(topic);
    if (!partitions)
        return reply(fail(partitions.error()));

    Result<std::int64_t> moved = 0;
    BrokerSet notReady;
    for (const auto& partition : *partitions) {
        if (!moved || !partition->replicas())
            continue;
        std::dynamic_pointer_cast<SegmentedTopic>(partition)->allowWriting();
        const auto elected = partition->replicas()->electPreferred(caller.origin);
        moved = elected ? Result<std::int64_t>(*moved + (*elected ? 1 : 0)) : fail(elected.error());
        if (const PartitionInfo info = partition->partition(); info.leader != info.replicas.front())
            notReady.add(info.replicas.front());
    }
    if (moved == 0 && !notReady.isEmpty())
        moved
            = fail(ErrorCode::Conflict, concat("No leader was moved: ", brokersText(notReady),
                                               notReady.size() == 1 ? " is" : " are", " preferred, but not in sync."));
    settleReplicas();
    reply(moved);
}

void Broker::configureBrokers(Caller caller, const ReplicationSettings& settings, Reply<void> reply)
{
    using Limits = ReplicationSettings;
    if (settings.pace < Milliseconds(0) || settings.pace > Limits::slowestPace || settings.maxLag < Limits::shortestLag
        || settings.maxLag > Limits::longestLag)
        return reply(
            fail(ErrorCode::InvalidArgument, "The pace is 0 to 5s, and replica.lag.time.max.ms is 1s to 1 hour."));

    const ReplicationSettings before = std::exchange(m_topics.replication().settings, settings);
    if (before != settings)
        announce({caller.origin, {}, {}, event::BrokersConfigured{before, settings}});
    for (const auto& partition : m_topics.allPartitions()) {
        if (partition->replicas())
            partition->replicas()->review();
    }
    settleReplicas();
    reply({});
}

BrokersResponse Broker::describeBrokers() const
{
    return {m_topics.replication().registry.brokers(), m_topics.replication().settings};
}

int Broker::replicaCount(const std::string& topic) const
{
    const auto known = std::dynamic_pointer_cast<SegmentedTopic>(m_topics.known(topic));
    return known ? static_cast<int>(known->assignment().size()) : 1;
}

/// Kafka takes any number, and quietly needs no more than there are replicas. Whoever asks for two copies would then be
/// told that a write is safe when it has one. A sandbox keeps nothing, so it does as Kafka does, and says so.
Result<void> Broker::checkMinInSync(const std::string& topic, const TopicOptions& options)
{
    const auto settings = withChanges({}, options.settings);
    const std::int64_t wanted = settings ? LogConfig(*settings).minInSyncReplicas : 1;
    const int replicas = options.replicas.value_or(replicaCount(topic));
    if (wanted <= replicas || replicas < 1)
        return {};
    const std::string problem = concat("min.insync.replicas cannot be ", wanted, ", since ", topic, " has only ",
                                       counted(replicas, "replica"), ".");
    if (!m_isSandbox)
        return fail(ErrorCode::InvalidArgument, problem + " Ask for more replicas too, or for a lower minimum.");
    announce(
        {Origin::Broker, {topic}, {}, event::Problem{concat(problem, " As in Kafka, it counts as ", replicas, ".")}});
    return {};
}

Result<void> Broker::addReplicas(Caller caller, SegmentedTopic& topic, int count)
{
    const int before = replicaCount(topic.name());
    if (count == before)
        return {};
    m_pending.flush();
    auto added = topic.addReplicas(count);
    if (added)
        announce({caller.origin, {topic.name()}, {}, event::ReplicasAdded{before, count}});
    return added;
}

void Broker::noteReplicasChanged(const TopicPartition& where)
{
    if (m_unsettled.empty())
        m_settleTimer = m_clock.after(Milliseconds(0), [this] { settleReplicas(); });
    m_unsettled.insert(where);
}

/// A client that is answered may ask again at once, so this happens only when the replicas are at rest.
void Broker::settleReplicas()
{
    while (!m_unsettled.empty()) {
        const TopicPartition where = std::move(m_unsettled.extract(m_unsettled.begin()).value());
        m_acks.settle(where);

        const auto partition = m_topics.knownPartition(where);
        if (!partition)
            continue;
        // A fetch that waits need not hear of a new leader. It is woken by records, or by there being no leader.
        const PartitionInfo info = partition->partition();
        const std::optional readable = info.isOffline ? std::nullopt : std::optional(info.highWatermark);
        if (std::exchange(partition->lastReadableEnd, readable) != readable || !partition->replicas())
            m_waiting.wake(where);
    }
    m_settleTimer = {};
}

std::vector<ReplicaInfo> Broker::describeReplicas(const TopicPartition& where) const
{
    const auto partition = m_topics.knownPartition(where);
    return partition && partition->replicas() ? partition->replicas()->describe() : std::vector<ReplicaInfo>{};
}

} // namespace minikafka

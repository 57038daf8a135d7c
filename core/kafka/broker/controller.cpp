#include "core/kafka/broker/controller.h"

#include "core/kafka/partition/replication.h"

namespace minikafka {
namespace {

Result<BrokerInfo> changedBy(BrokerInfo broker, BrokerAct act, Milliseconds delay)
{
    if (act == BrokerAct::Stop)
        return BrokerInfo{broker.id, true};
    if (act == BrokerAct::Start)
        return broker.isStopped ? BrokerInfo{broker.id} : broker;
    if (broker.isStopped)
        return fail(ErrorCode::Conflict, "Broker ", broker.id, " is stopped. Start it first.");
    if (delay < Milliseconds(0) || delay > BrokerInfo::longestDelay)
        return refuse("A broker can be slowed by up to ", durationText(BrokerInfo::longestDelay.count()), ".");
    broker.isPaused = act == BrokerAct::Pause || (broker.isPaused && act == BrokerAct::Slow);
    broker.delay = act == BrokerAct::Slow ? delay : act == BrokerAct::Resume ? Milliseconds(0) : broker.delay;
    return broker;
}

} // namespace

void Controller::actOnBroker(Caller caller, int id, BrokerAct act, Milliseconds delay, Reply<BrokerInfo> reply)
{
    BrokerRegistry& registry = m_context.registry;
    const bool isNew = act == BrokerAct::Start && id == registry.count() + 1 && id <= maxBrokers;
    if (!isNew && (id < 1 || id > registry.count()))
        return reply(fail(ErrorCode::NotFound, "There is no Broker ", id, ": this cluster has ",
                          counted(registry.count(), "broker"), ".",
                          registry.count() == maxBrokers
                              ? " That is the limit."
                              : concat(" Starting Broker ", registry.count() + 1, " adds one.")));

    const auto changed = changedBy(isNew ? BrokerInfo{id} : registry.at(id), act, delay);
    if (!changed || (!isNew && *changed == registry.at(id)))
        return reply(changed);
    m_replicas.flush(); // The present leaders must sync their own writes.
    if (auto stored = m_logs.folder().checkWritable().then([&] { return registry.change(*changed); }); !stored)
        return reply(fail(stored.error()));

    m_context.announce(caller.origin, {}, event::BrokerChanged{act, *changed, isNew});
    for (const auto& partition : m_logs.allPartitions()) {
        if (!BrokerSet(partition->assignment()).contains(id))
            continue;
        if (Replication* replication = partition->startReplicating(); replication && !replication->refresh())
            replication->review();
        m_replicas.noteChange(partition->where());
    }
    m_replicas.answerWaiting();
    reply(changed);
}

void Controller::configureBrokers(Caller caller, const BrokerSettings& settings, Reply<void> reply)
{
    using Limits = BrokerSettings;
    if (settings.pace < Milliseconds(0) || settings.pace > Limits::slowestPace || settings.maxLag < Limits::shortestLag
        || settings.maxLag > Limits::longestLag)
        return reply(refuse("The pace is 0 to 5s, and replica.lag.time.max.ms is 1s to 1 hour."));

    if (settings.numPartitions < 1 || settings.numPartitions > limits::maxPartitionsInTopic)
        return reply(refuse("num.partitions is 1 to ", withCommas(limits::maxPartitionsInTopic), "."));

    const BrokerSettings before = std::exchange(m_context.settings, settings);
    if (before != settings)
        m_context.announce(caller.origin, {}, event::BrokersConfigured{before, settings});
    for (const auto& partition : m_logs.allPartitions()) {
        if (partition->replication())
            partition->replication()->review();
    }
    m_replicas.answerWaiting();
    reply({});
}

std::int64_t Controller::newProducerId()
{
    // The id comes from the clock, so it differs from the ids in any log, even one copied from another data folder.
    return m_lastProducerId = std::max(m_lastProducerId + 1, m_context.clock.now());
}

} // namespace minikafka

// The commands that concern brokers and acknowledgements.
#include "core/teaching/commands/runner.h"

namespace minikafka {

void CommandRunner::perform(const command::ActOnBroker& action, const Job& job)
{
    m_cluster.actOnBroker({job.origin}, action.broker, action.act, action.delay, onlyOutcome<BrokerInfo>(job.done));
}

void CommandRunner::perform(const command::ElectPreferred&, const Job& job)
{
    m_cluster.electPreferredLeaders({job.origin}, job.topic, onlyOutcome<std::int64_t>(job.done));
}

void CommandRunner::perform(const command::ConfigureBrokers& change, const Job& job)
{
    const ReplicationSettings before = m_cluster.describeBrokers().settings;
    m_cluster.configureBrokers({job.origin}, {change.pace.value_or(before.pace), change.maxLag.value_or(before.maxLag)},
                               job.done);
}

void CommandRunner::perform(const command::LoseAck&, const Job& job)
{
    withProducer(job, [=](TeachingProducer& producer) { job.done(producer.loseNextAck(job.origin)); });
}

} // namespace minikafka

#include "core/teaching/session/reset_proposal.h"

namespace minikafka {

void ResetProposal::propose(const Command& command, Cluster& cluster, const Result<void>& writable, Reply<void> done)
{
    const auto finish = [this, command, done = std::move(done)](Result<ResetPlan> planned) {
        if (!planned) {
            m_events({Origin::Window, {command.topic}, {}, refusalOf(command, planned.error())});
            return done(fail(planned.error()));
        }
        m_plan = std::make_shared<const ResetPlan>(std::move(*planned));
        done({});
    };
    if (!writable)
        return finish(fail(writable.error()));
    planReset(cluster, command, finish);
}

void ResetProposal::confirm(const std::shared_ptr<const ResetPlan>& confirmed, const Cluster& cluster,
                            CommandRunner& runner) const
{
    if (confirmed != m_plan)
        return;
    const bool hasSeveral = cluster.partitionCount(m_plan->topic) > 1;
    for (const ResetPlan::Move& move : m_plan->moves)
        runner.run(
            {command::Commit{move.to}, m_plan->topic, m_plan->group, hasSeveral ? move.partition : anyPartition},
            Origin::Window, [](const RecordBatches&) {}, [](const Result<void>&) {});
}

} // namespace minikafka

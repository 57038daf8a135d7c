#include "core/kafka/broker/reassignments.h"

#include "core/kafka/partition/replication.h"

namespace minikafka {

using MoveNews = event::Reassigned::Kind;

Result<void> Reassignments::checkBrokers(const Assignment& brokers) const
{
    const int count = m_context.registry.count();
    for (const int broker : brokers) {
        if (broker < 1 || broker > count)
            return refuse("There is no Broker ", broker, ": this cluster has ", counted(count, "broker"), ".",
                          broker == count + 1 && broker <= maxBrokers ? " Start it first." : "");
    }
    if (brokers.empty())
        return refuse("A partition needs at least one broker.");
    if (BrokerSet(brokers).size() != std::ssize(brokers))
        return refuse("A broker is named twice. It can hold only one replica of a partition.");
    return {};
}

Result<void> Reassignments::begin(Caller caller, const TopicPartition& where, const Assignment& target)
{
    m_replicas.flush();
    const auto found = m_logs.findWritable(where);
    if (!found)
        return fail(found.error());
    const TopicPartition moved = (*found)->where();
    const auto topic = m_logs.known(moved.topic);
    if ((*found)->assignment().empty())
        return topic->isInternal() ? refuse(moved.topic, " belongs to no single broker here, so it cannot be moved.")
                                   : isPlainTopic(moved.topic);
    if (auto valid = checkBrokers(target); !valid)
        return valid;

    const ReplicaPlacement before = (*found)->placement();
    if (target == (before.isMoving() ? before.target : before.current))
        return {};
    // With fewer replicas, acks=all would promise more than it keeps.
    if (const std::int64_t minimum = LogConfig(topic->info().settings).minInSyncReplicas;
        std::ssize(target) < std::min<std::int64_t>(minimum, std::ssize(before.current)))
        return refuse(moved.topic, " has min.insync.replicas=", minimum,
                      ", so a partition needs at least that many brokers.");

    // A new target replaces the old one, so cancelling always leads back to the replicas from before both.
    if (before.isMoving())
        return end(caller.origin, **found, MoveNews::Cancelled).then([&] { return begin(caller, moved, target); });
    (*found)->startReplicating();
    auto begun = topic->beginMove(moved.partition, target);
    if (begun)
        m_context.announce(caller.origin, moved,
                           event::Reassigned{MoveNews::Began, topic->partition(moved.partition)->placement()});
    m_replicas.answerWaiting();
    return begun;
}

Result<void> Reassignments::cancel(Caller caller, const TopicPartition& where)
{
    m_replicas.flush();
    const auto found = m_logs.findWritable(where);
    if (!found)
        return fail(found.error());
    if (!(*found)->placement().isMoving())
        return fail(ErrorCode::Conflict, where.topic, "-", (*found)->where().partition, " is not being reassigned.");
    return end(caller.origin, **found, MoveNews::Cancelled);
}

void Reassignments::noteProgress(const TopicPartition& where)
{
    // At a slow pace, a class sees the new replica in the ISR for a moment before the old one goes.
    const Milliseconds delay = 2 * m_context.settings.pace;
    Clock& clock = delay > Milliseconds(0) ? m_context.pacedClock : m_context.clock;
    m_timers[where] = clock.after(delay, [this, where] { finishIfReady(where); });
}

void Reassignments::finishIfReady(const TopicPartition& where)
{
    constexpr Milliseconds retryDelay{1'000};
    m_replicas.flush();
    const auto partition = m_logs.findWritable(where).value_or(nullptr);
    m_timers.erase(where);
    const Replication* replication = partition ? partition->replication() : nullptr;
    if (!replication || !replication->mayWrite() || !replication->leader()
        || !controller::mayFinish(partition->placement(), replication->state(), replication->rules()))
        return;

    const auto finished = end(Origin::Broker, *partition, MoveNews::Finished);
    m_context.reportOnce(where, finished ? "" : "The reassignment cannot finish. " + finished.error().message,
                         partition->reassignmentProblem);
    if (!finished)
        m_timers[where] = m_context.clock.routinely(retryDelay, [this, where] { finishIfReady(where); });
}

Result<void> Reassignments::end(Origin origin, Partition& partition, MoveNews how)
{
    const TopicPartition& where = partition.where();
    const event::Reassigned news{how, partition.placement()};
    const Assignment& kept = how == MoveNews::Finished ? news.placement.target : news.placement.current;
    auto ended = m_logs.known(where.topic)->endMove(where.partition, kept);
    if (ended)
        m_context.announce(origin, where, news);
    m_replicas.answerWaiting();
    return ended;
}

} // namespace minikafka

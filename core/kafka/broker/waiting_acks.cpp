#include "core/kafka/broker/waiting_acks.h"

#include "core/kafka/partition/replication.h"

namespace minikafka {
namespace {

Error timedOut(const std::shared_ptr<Partition>& partition, Offset end, Milliseconds timeout)
{
    const Replication* replication = partition ? partition->replication() : nullptr;
    const BrokerSet late = replication ? replication->lacking(end) : BrokerSet{};
    return {ErrorCode::TimedOut,
            concat("After ", durationText(timeout.count()), ", ",
                   late.isEmpty() ? "too few replicas were in sync" : brokersText(late) + " had not fetched it",
                   " (REQUEST_TIMED_OUT). The leader has it all the same, and it may yet become visible.")};
}

} // namespace

Result<void> WaitingAcks::checkRoom(std::size_t more) const
{
    if (m_count + more <= limits::maxWaitingAcks)
        return {};
    return fail(ErrorCode::LimitReached, "The limit is ", withCommas(limits::maxWaitingAcks),
                " writes that wait for followers.");
}

void WaitingAcks::add(const std::shared_ptr<Partition>& partition, int epoch, Offset end, Clock& clock,
                      Milliseconds timeout, Reply<void> done)
{
    const TopicPartition where = partition->where();
    Waiter waiter{partition, epoch, end, std::move(done)};
    if (const auto outcome = outcomeOf(waiter))
        return waiter.done(*outcome);

    // Keep the queue sorted: a retry may wait for a lower offset than the writes that arrived before it.
    Queue& queue = m_queues[where];
    const auto earlier = std::find_if(queue.rbegin(), queue.rend(),
                                      [&](const Waiter& it) { return it.epoch < epoch || it.end <= end; });
    const auto added = queue.insert(earlier.base(), std::move(waiter));
    ++m_count;
    added->deadline = clock.after(timeout, [=, this] {
        finish(where, added, outcomeOf(*added).value_or(fail(timedOut(added->partition.lock(), end, timeout))));
    });
}

std::optional<Result<void>> WaitingAcks::outcomeOf(const Waiter& waiter)
{
    const auto partition = waiter.partition.lock();
    const Replication* replication = partition ? partition->replication() : nullptr;
    if (!replication)
        return fail(ErrorCode::NotFound, "The topic was deleted or changed while the write waited for the followers.");
    if (replication->state().epoch != waiter.epoch || !replication->leader())
        return fail(ErrorCode::NotLeader, "The leader changed before the whole ISR had it (NOT_LEADER_OR_FOLLOWER). It "
                                          "may or may not be in the log.");
    if (replication->highWatermark() >= waiter.end)
        return Result<void>{};
    return std::nullopt;
}

void WaitingAcks::settle(const TopicPartition& where)
{
    for (auto queue = m_queues.find(where); queue != m_queues.end(); queue = m_queues.find(where)) {
        const auto outcome = outcomeOf(queue->second.front());
        if (!outcome)
            return;
        finish(where, queue->second.begin(), *outcome);
    }
}

void WaitingAcks::settle(const std::string& topic)
{
    std::vector<TopicPartition> waiting;
    for (auto it = m_queues.lower_bound({topic}); it != m_queues.end() && it->first.topic == topic; ++it)
        waiting.push_back(it->first);
    for (const TopicPartition& where : waiting)
        settle(where);
}

void WaitingAcks::failAll(const Error& cause)
{
    while (!m_queues.empty())
        finish(m_queues.begin()->first, m_queues.begin()->second.begin(), fail(cause));
}

/// Removes the waiter before answering it, because the producer may send a retry from inside its callback.
void WaitingAcks::finish(const TopicPartition& where, Queue::iterator waiter, const Result<void>& outcome)
{
    const Reply<void> done = std::move(waiter->done);
    Queue& queue = m_queues.at(where);
    queue.erase(waiter);
    --m_count;
    if (queue.empty())
        m_queues.erase(where);
    done(outcome);
}

} // namespace minikafka

// How a transaction ends: the decision, the markers, and the transactions that nobody ends.
#include "core/kafka/txn/transaction_coordinator.h"

namespace minikafka {
namespace {

constexpr Milliseconds retryDelay{500};

} // namespace

void TransactionCoordinator::armTimeout(const std::string& id, Entry& entry, Milliseconds delay)
{
    entry.timer = clockOf(entry).after(delay, [this, id, &entry] {
        // The epoch rises, so that the slow producer cannot write more and then commit only that part.
        if (!decide(isOwn(entry) ? Origin::Paced : Origin::Broker, id, Change::TimedOut, true))
            armTimeout(id, entry, retryDelay);
    });
}

/// Phase one.
Result<void> TransactionCoordinator::decide(Origin origin, const std::string& id, Change change, bool raisesEpoch)
{
    Entry& entry = m_entries.at(id);
    const std::int16_t epoch = entry.stored.producer.epoch;
    TransactionMetadata next = entry.stored;
    next.state = change == Change::Committed ? TransactionState::PrepareCommit : TransactionState::PrepareAbort;
    if (raisesEpoch && epoch < INT16_MAX)
        ++next.producer.epoch;
    if (next.producer.epoch == INT16_MAX)
        next.nextProducerId = unusedProducerId();
    if (auto stored = store(id, entry, std::move(next)); !stored)
        return stored;

    if (raisesEpoch)
        entry.lastEpoch = change == Change::Replaced ? std::nullopt : std::optional(epoch);
    entry.timer = {};
    announce(origin, change, id, entry.stored);
    writeMarkers(id, false);
    return {};
}

/// Phase two. It cannot fail for good: it is tried again until every partition has its marker.
void TransactionCoordinator::writeMarkers(const std::string& id, bool isRetry)
{
    Entry& entry = m_entries.at(id);
    const TransactionMetadata decided = entry.stored;
    const TransactionMarker marker{decided.producer, decided.state == TransactionState::PrepareCommit
                                                         ? TransactionResult::Commit
                                                         : TransactionResult::Abort};

    const auto joint = std::make_shared<JointReply>([this, id, &entry](const Result<void>& written) {
        if (!written.then([&] { return complete(id); }))
            entry.timer = m_with.context.clock.routinely(retryDelay, [this, id] { writeMarkers(id, true); });
    });
    // A guest's empty transactions leave no markers, since those would fill the disk outside the guest's quota.
    for (const TopicPartition& where : decided.partitions)
        m_with.participants.writeMarker({where, marker, isRetry || entry.isGuest, entry.origin}, joint->part());
}

Result<void> TransactionCoordinator::complete(const std::string& id)
{
    Entry& entry = m_entries.at(id);
    TransactionMetadata next = entry.stored;
    next.state = next.state == TransactionState::PrepareCommit ? TransactionState::CompleteCommit
                                                               : TransactionState::CompleteAbort;
    next.partitions.clear();
    if (next.nextProducerId >= 0)
        next.previousProducerId = std::exchange(next.producer, {std::exchange(next.nextProducerId, -1), 0}).id;
    if (auto stored = store(id, entry, std::move(next)); !stored)
        return stored;
    for (const Waiter& waiter : std::exchange(entry.waiters, {}))
        waiter.done();
    return {};
}

void TransactionCoordinator::awaitMarkers(const std::string& id, Milliseconds maxWait, std::function<void()> done)
{
    const auto found = m_entries.find(id);
    if (found == m_entries.end() || !found->second.stored.isEnding())
        return done();
    std::list<Waiter>& waiters = found->second.waiters;
    const auto waiter = waiters.insert(waiters.end(), {std::move(done)});
    waiter->deadline = m_with.context.clock.after(maxWait, [&waiters, waiter] {
        const auto late = std::move(waiter->done);
        waiters.erase(waiter);
        late();
    });
}

std::optional<std::string> TransactionCoordinator::unfinishedIdOf(std::int64_t producerId,
                                                                  const TopicPartition& where) const
{
    for (const auto& [id, entry] : m_entries) {
        if (entry.stored.producer.id == producerId && entry.stored.partitions.contains(where))
            return id;
    }
    return std::nullopt;
}

void TransactionCoordinator::lookForOrphans(const TopicPartition& where)
{
    m_mayHaveOrphans.insert(where);
    if (!m_orphanTimer.isPending())
        m_orphanTimer = m_with.context.clock.routinely(retryDelay, [this] { abortOrphans(); });
}

void TransactionCoordinator::abortOrphans()
{
    m_orphanTimer = {};
    for (const TopicPartition& where : m_loaded ? std::exchange(m_mayHaveOrphans, {}) : std::set<TopicPartition>()) {
        for (const ProducerIdAndEpoch producer : m_with.participants.openProducersOn(where)) {
            if (unfinishedIdOf(producer.id, where))
                continue;
            abortOrphan(where, producer, [this, where](const Result<void>& aborted) {
                if (!aborted)
                    lookForOrphans(where);
            });
        }
    }
}

void TransactionCoordinator::abortOrphan(const TopicPartition& where, ProducerIdAndEpoch producer, Reply<void> reply)
{
    m_with.participants.writeMarker({where, {producer, TransactionResult::Abort}, true},
                                    [this, where, producer, reply = std::move(reply)](const Result<void>& written) {
                                        if (written)
                                            announce(Origin::Broker, Change::Orphaned, {},
                                                     {producer, {}, TransactionState::CompleteAbort, {where}});
                                        reply(written);
                                    });
}

void TransactionCoordinator::abortProducerOn(Origin origin, const TopicPartition& where, ProducerIdAndEpoch producer,
                                             Reply<void> reply)
{
    // Kafka would write a marker to this one partition, and the producer could still commit in all the others.
    if (const auto id = unfinishedIdOf(producer.id, where))
        return reply(abortTransaction(origin, *id));
    if (std::ranges::count(m_with.participants.openProducersOn(where), producer.id, &ProducerIdAndEpoch::id) == 0)
        return reply({});
    abortOrphan(where, producer, std::move(reply));
}

} // namespace minikafka

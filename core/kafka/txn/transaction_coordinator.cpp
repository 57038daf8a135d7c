#include "core/kafka/txn/transaction_coordinator.h"

#include "core/base/text/encoding.h"
#include "core/kafka/api/limits.h"

namespace minikafka {
namespace {

/// The highest epoch is kept for the markers that abort the last transaction.
constexpr std::int16_t lastUsableEpoch = INT16_MAX - 1;

tl::unexpected<Error> fenced(const std::string& id, const TransactionMetadata& now, std::int16_t epoch)
{
    return fail(ErrorCode::ProducerFenced, "This producer has epoch ", epoch, ", but ", shortened(id, 60),
                " is at epoch ", now.producer.epoch,
                " (PRODUCER_FENCED). A newer producer has started, or its transaction has timed out or was aborted.");
}

tl::unexpected<Error> stillEnding(const std::string& id)
{
    return fail(ErrorCode::TransactionEnding, "The markers of the last transaction of ", shortened(id, 60),
                " are not on all in-sync replicas yet (CONCURRENT_TRANSACTIONS). Try again in a moment.");
}

/// What the producer uses after the transaction.
ProducerIdAndEpoch producerAfter(const TransactionMetadata& it)
{
    return it.nextProducerId < 0 ? it.producer : ProducerIdAndEpoch{it.nextProducerId, 0};
}

/// Whether `producer` is what the producer had just before the last rise of its epoch.
bool isOneEpochBehind(const TransactionMetadata& it, ProducerIdAndEpoch producer)
{
    return (producer.id == it.producer.id && producer.epoch + 1 == it.producer.epoch)
           || (producer.id == it.previousProducerId && producer.epoch == lastUsableEpoch && it.producer.epoch == 0);
}

} // namespace

void TransactionCoordinator::load()
{
    const auto found = readTransactions(m_with.log);
    if (!found) {
        m_loaded = fail(found.error().code, "No transaction's state is known. " + found.error().message);
        return;
    }
    for (const auto& [id, stored] : *found) {
        Entry& entry = m_entries[id] = {stored};
        m_loadedProducerIds.insert(stored.producer.id);
        const Milliseconds timeout = std::clamp(stored.timeout, Milliseconds(0), InitProducerRequest::longestTimeout);
        const TimestampMs now = m_with.context.clock.now();
        const Milliseconds age(now - std::clamp(stored.startTime, now - timeout.count(), now));
        entry.openedAt = clockOf(entry).uptime() - age;
        if (stored.state == TransactionState::Ongoing)
            armTimeout(id, entry, timeout - age);
    }
    for (const auto& [id, stored] : *found) {
        if (stored.isEnding())
            writeMarkers(id, true);
    }
    abortOrphans();
}

/// Producer ids come from the clock, and somebody may have set the clock back.
std::int64_t TransactionCoordinator::unusedProducerId() const
{
    for (;;) {
        if (const std::int64_t id = m_with.newProducerId(); !m_loadedProducerIds.contains(id))
            return id;
    }
}

Result<void> TransactionCoordinator::checkInit(const InitProducerRequest& request) const
{
    const auto& [id, had] = request.identity;
    if (id.empty() || id.size() > limits::maxTransactionalIdBytes || !isUtf8(id))
        return refuse("A transactional.id is text of 1 to ", limits::maxTransactionalIdBytes, " bytes.");
    if (request.timeout <= Milliseconds(0) || request.timeout > InitProducerRequest::longestTimeout)
        return refuse("A transaction's timeout is at most 15 minutes.");

    const auto found = m_entries.find(id);
    if (found == m_entries.end() || had.id < 0)
        return m_loaded;
    const Entry& entry = found->second;
    const bool isPresent
        = had == entry.stored.producer || (entry.lastEpoch == had.epoch && isOneEpochBehind(entry.stored, had));
    return isPresent ? Result<void>{} : fenced(id, entry.stored, had.epoch);
}

/// Forgets the ids that have expired. At a limit, it forgets the one that has been idle for longest.
Result<void> TransactionCoordinator::makeRoomFor(const InitProducerRequest& request)
{
    const TimestampMs now = m_with.context.clock.now();
    const auto isClients = [&](const auto& it) { return it.second.stored.client == request.client; };
    const bool isGuestFull
        = request.isGuest
          && std::ranges::count_if(m_entries, isClients) >= std::int64_t(limits::maxTransactionalIdsOfGuest);
    bool isFull = isGuestFull || m_entries.size() >= limits::maxTransactionalIds;
    if (!isFull && now < m_nextExpiryCheck)
        return {};
    m_nextExpiryCheck = now + expiryCheckInterval.count();

    std::multimap<TimestampMs, std::string> idle;
    for (const auto& it : m_entries) {
        const TransactionMetadata& stored = it.second.stored;
        if (!stored.isUnfinished() && (!isGuestFull || isClients(it))
            && (isFull || stored.updateTime < now - idLifetime.count()))
            idle.emplace(stored.updateTime, it.first);
    }
    for (const auto& [lastUsed, id] : idle) {
        if (!std::exchange(isFull, false) && lastUsed >= now - idLifetime.count())
            break;
        if (auto deleted = appendTransaction(m_with.log, {id, std::nullopt}, Durability::Written); !deleted)
            return deleted;
        m_entries.erase(id);
    }
    if (!isFull)
        return {};
    return fail(
        ErrorCode::LimitReached, "The limit is ",
        withCommas(std::int64_t(isGuestFull ? limits::maxTransactionalIdsOfGuest : limits::maxTransactionalIds)),
        " open transactions", isGuestFull ? " for a guest." : ".");
}

Result<ProducerIdAndEpoch> TransactionCoordinator::initProducer(Origin origin, const InitProducerRequest& request)
{
    const auto& [id, had] = request.identity;
    const bool isNew = !m_entries.contains(id);
    if (auto ready = checkInit(request).then([&] { return isNew ? makeRoomFor(request) : Result<void>{}; }); !ready)
        return fail(ready.error());

    // 1. End what the last producer of this name has left open.
    Entry& entry = m_entries[id];
    if (entry.stored.state == TransactionState::Ongoing) {
        if (auto aborted = decide(origin, id, had.id < 0 ? Change::Replaced : Change::Aborted, true); !aborted)
            return fail(aborted.error());
    }
    if (entry.stored.isEnding())
        return stillEnding(id);

    // 2. Raise the epoch. A producer that goes on after an abort takes the epoch that the abort has made.
    TransactionMetadata next{entry.stored.producer, request.timeout};
    next.client = request.client;
    next.previousProducerId = entry.stored.previousProducerId;
    const bool rises = had.id < 0 || had == next.producer;
    if (isNew || (rises && next.producer.epoch >= lastUsableEpoch))
        next.previousProducerId = std::exchange(next.producer, {unusedProducerId(), 0}).id;
    else if (rises)
        ++next.producer.epoch;
    if (auto stored = store(id, entry, next); !stored) {
        if (isNew)
            m_entries.erase(id);
        return fail(stored.error());
    }
    entry.lastEpoch = had.id < 0 ? std::nullopt : std::optional(had.epoch);
    entry.origin = origin;
    entry.isGuest = request.isGuest;
    return next.producer;
}

Result<void> TransactionCoordinator::checkProducer(const TransactionalIdentity& identity) const
{
    const auto found = m_entries.find(identity.id);
    if (found != m_entries.end() && found->second.stored.producer == identity.producer)
        return {};
    if (found != m_entries.end()
        && (found->second.stored.producer.id == identity.producer.id
            || found->second.stored.previousProducerId == identity.producer.id))
        return fenced(identity.id, found->second.stored, identity.producer.epoch);
    return m_loaded.then([&]() -> Result<void> {
        return fail(ErrorCode::UnknownProducer, "Producer ", identity.producer.id,
                    " does not have the transactional id ", shortened(asUtf8(identity.id), 60), ".");
    });
}

Result<void> TransactionCoordinator::addPartitions(const TransactionalIdentity& identity,
                                                   const std::set<TopicPartition>& partitions)
{
    if (auto known = checkProducer(identity); !known)
        return known;
    Entry& entry = m_entries.at(identity.id);
    if (entry.stored.isEnding())
        return stillEnding(identity.id);
    const auto isAdded = [&](const TopicPartition& where) { return entry.stored.partitions.contains(where); };
    if (std::ranges::all_of(partitions, isAdded))
        return {};

    TransactionMetadata next = entry.stored;
    for (const TopicPartition& where : partitions) {
        if (auto fits = m_with.participants.checkTakesPart(where); !fits)
            return fits;
        next.partitions.insert(where);
    }
    const bool begins = std::exchange(next.state, TransactionState::Ongoing) != TransactionState::Ongoing;
    next.startTime = begins ? m_with.context.clock.now() : next.startTime;
    if (auto stored = store(identity.id, entry, std::move(next)); !stored || !begins)
        return stored;

    entry.openedAt = clockOf(entry).uptime();
    armTimeout(identity.id, entry, entry.stored.timeout);
    return {};
}

Result<void> TransactionCoordinator::checkWrite(const TransactionalIdentity& identity,
                                                const TopicPartition& where) const
{
    return checkProducer(identity).then([&]() -> Result<void> {
        const TransactionMetadata& stored = m_entries.at(identity.id).stored;
        if (stored.isEnding())
            return stillEnding(identity.id);
        if (stored.partitions.contains(where))
            return {};
        return fail(ErrorCode::WrongTransactionState, where.topic, "-", where.partition,
                    " is not part of an open transaction of ", shortened(identity.id, 60), ".");
    });
}

Result<ProducerIdAndEpoch> TransactionCoordinator::endTransaction(Origin origin, const EndTransactionRequest& request)
{
    const auto& [id, producer] = request.identity;
    const bool commits = request.result == TransactionResult::Commit;
    const auto found = m_entries.find(id);

    // A producer that has not heard the answer asks again. If the epoch has risen meanwhile, it still has the old one.
    const bool mayRepeat = found != m_entries.end() && found->second.stored.state >= TransactionState::PrepareCommit
                           && (request.raisesEpoch ? isOneEpochBehind(found->second.stored, producer)
                                                   : found->second.stored.producer == producer);
    if (auto known = mayRepeat ? Result<void>{} : checkProducer(request.identity); !known)
        return fail(known.error());

    const TransactionMetadata& stored = found->second.stored;
    const bool wasCommitted
        = stored.state == TransactionState::PrepareCommit || stored.state == TransactionState::CompleteCommit;
    if (mayRepeat && wasCommitted == commits)
        return producerAfter(stored);
    if (!mayRepeat && stored.isEnding())
        return stillEnding(id);
    // A producer that adds its partitions by writing to them cannot know whether a failed write has begun a
    // transaction.
    if (mayRepeat || (stored.state != TransactionState::Ongoing && (commits || !request.raisesEpoch)))
        return fail(ErrorCode::WrongTransactionState, shortened(id, 60), " has no open transaction to ",
                    commits ? "commit" : "abort", ". Its state is ", nameOf(stored.state), ".");

    const auto decided = decide(origin, id, commits ? Change::Committed : Change::Aborted, request.raisesEpoch);
    return decided ? Result<ProducerIdAndEpoch>(producerAfter(stored)) : fail(decided.error());
}

Result<void> TransactionCoordinator::abortTransaction(Origin origin, const std::string& id)
{
    const auto found = m_entries.find(id);
    if (found != m_entries.end() && found->second.stored.isEnding())
        return fail(ErrorCode::Conflict, "The transaction of ", shortened(id, 60),
                    " is decided already: ", nameOf(found->second.stored.state),
                    ". Its markers wait for a leader or for replicas.");
    if (found == m_entries.end() || found->second.stored.state != TransactionState::Ongoing)
        return fail(ErrorCode::NotFound, "No transaction with the id \"", shortened(asUtf8(id), 60), "\" is open.");
    return decide(origin, id, Change::AbortedByOperator, true);
}

Result<void> TransactionCoordinator::store(const std::string& id, Entry& entry, TransactionMetadata next)
{
    next.updateTime = m_with.context.clock.now();
    // If a power cut loses a Complete record, the coordinator only checks the markers again. So it needs no sync.
    const bool isComplete = next.state >= TransactionState::CompleteCommit;
    auto stored
        = appendTransaction(m_with.log, {id, next}, isComplete ? Durability::Written : m_with.context.durability);
    if (stored)
        entry.stored = std::move(next);
    return stored;
}

void TransactionCoordinator::announce(Origin origin, Change change, const std::string& id,
                                      const TransactionMetadata& transaction) const
{
    const auto first = std::ranges::find_if_not(transaction.partitions, isInternalName, &TopicPartition::topic);
    m_with.context.announce(origin, first == transaction.partitions.end() ? TopicPartition{} : *first,
                            event::TransactionChanged{change, id, transaction});
}

TransactionInfo TransactionCoordinator::infoOf(const std::string& id, const Entry& entry) const
{
    return {entry.stored, id, !isOwn(entry),
            entry.stored.isUnfinished() ? clockOf(entry).uptime() - entry.openedAt : Milliseconds(0)};
}

std::optional<TransactionInfo> TransactionCoordinator::describe(const std::string& id) const
{
    const auto found = m_entries.find(id);
    return found == m_entries.end() ? std::nullopt : std::optional(infoOf(id, found->second));
}

std::vector<TransactionInfo> TransactionCoordinator::describeAll() const
{
    std::vector<TransactionInfo> all;
    all.reserve(m_entries.size());
    for (const auto& [id, entry] : m_entries)
        all.push_back(infoOf(id, entry));
    return all;
}

std::vector<TransactionInfo> TransactionCoordinator::unfinishedTransactions() const
{
    std::vector<TransactionInfo> found;
    for (const auto& [id, entry] : m_entries) {
        if (entry.stored.isUnfinished())
            found.push_back(infoOf(id, entry));
    }
    return found;
}

} // namespace minikafka

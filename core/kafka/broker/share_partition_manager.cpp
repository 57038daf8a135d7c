#include "core/kafka/broker/share_partition_manager.h"

namespace minikafka {

using share::SharePartition;

namespace {

Result<Offset> firstOffsetFor(const ShareConfig& config, Partition& log, TimestampMs now)
{
    if (config.startsAgo)
        return log.offsetForTime(now - config.startsAgo->count());
    return config.startsAtEarliest ? log.info().logStartOffset : log.info().highWatermark;
}

event::Delivery::Kind kindOf(AcknowledgeType type)
{
    using enum event::Delivery::Kind;
    constexpr std::array kinds{Rejected, Accepted, Released, Rejected, Renewed}; // In the order of the types.
    return kinds.at(static_cast<std::size_t>(type));
}

} // namespace

std::vector<Acquired> SharePartitionManager::acquire(Origin origin, const AcquireRequest& request)
{
    const ShareConfig& config = m_coordinator.configOf(request.group);
    const share::Lock lock{std::make_shared<const ShareWorker>(request.worker),
                           now().of(request.worker) + config.lockDuration};
    share::Allowance allowance{request.maxRecords, request.maxBytes};
    std::vector<Acquired> all;
    const std::size_t count = request.partitions.size();
    const std::size_t first = m_turn;
    for (std::size_t i = 0; i < count && !allowance.isUsedUp(); ++i) {
        const TopicPartition& where = request.partitions[(first + i) % count];
        const auto place = findOrOpen(request.group, where);
        if (!place) {
            all.push_back({.where = where, .error = place.error()});
            continue;
        }
        Acquired acquired = acquireFrom(*place->log, place->entry->state, config, request.mode, lock, allowance);
        SharePartition::Changes changes;
        for (const AcquiredRange& it : acquired.ranges)
            changes.push_back({it.offsets, RecordState::Acquired, it.deliveryCount, lock});
        announce(origin, *place, Kind::Acquired, changes);
        if (!changes.empty()) {
            m_context.counters.countRead(where.topic, acquired.count(), std::ssize(acquired.batches));
            m_turn = first + i + 1;
        }
        if (!changes.empty() || acquired.error)
            all.push_back(std::move(acquired));
    }
    return all;
}

Result<void> SharePartitionManager::acknowledge(Origin origin, const AcknowledgeRequest& request)
{
    const auto place = find(request.group, request.where);
    if (place && !place->entry)
        return fail(ErrorCode::Conflict, "This worker holds no record there, because no share group \"",
                    shortened(request.group, 60), "\" has read that partition.");
    if (auto ready = place.then([&] { return catchUp(*place); }); !ready)
        return ready;

    const ShareConfig& config = m_coordinator.configOf(request.group);
    const auto lockEnd = [&](const ShareWorker& holder) { return now().of(holder) + config.lockDuration; };
    SharePartition next = place->entry->state;
    const bool wasFull = next.endOffset() - next.startOffset() >= config.maxInFlight;
    bool onlyRenews = true;
    std::vector<std::pair<Kind, SharePartition::Changes>> changes;
    for (Acknowledgement it : request.acknowledgements) {
        if (it.type == AcknowledgeType::Renew && !config.allowsRenewal)
            return fail(ErrorCode::Conflict,
                        "This group does not let a worker renew a lock: share.renew.acknowledge.enable=false.");
        if (origin == Origin::Kafka) // Kafka ignores an answer for a record that the start offset has passed.
            it.offsets.first = std::max(it.offsets.first, next.startOffset());
        if (it.offsets.isEmpty())
            continue;
        if (origin == Origin::Kafka && !next.runs().empty()
            && it.offsets.end > next.endOffset()) // It has an error of its own.
            return refuse("Offset ", it.offsets.end - 1, " is past the records that have been acquired.");
        auto changed = next.acknowledge(request.memberId, it, config.deliveryLimit, lockEnd);
        if (!changed)
            return fail(changed.error());
        changes.emplace_back(kindOf(it.type), std::move(*changed));
        onlyRenews = onlyRenews && it.type == AcknowledgeType::Renew;
    }

    if (onlyRenews)
        place->entry->state = std::move(next);
    else if (auto stored = store(*place, std::move(next), m_context.durability); !stored)
        return stored;
    for (const auto& [kind, runs] : changes)
        announce(origin, *place, kind, runs);
    if (wasFull)
        m_replicas.waitingFetches().wakeShareGroupSoon(request.group);
    return {};
}

void SharePartitionManager::releaseAll(Origin origin, const std::string& group, const std::string& memberId,
                                       const TopicPartition& where)
{
    if (const auto place = find(group, where); place && place->entry && catchUp(*place))
        release(origin, *place, Kind::Released, [&](const share::Lock& it) { return it.holder->memberId == memberId; });
}

void SharePartitionManager::release(Origin origin, const Place& place, Kind kind,
                                    const std::function<bool(const share::Lock&)>& isOver)
{
    SharePartition& state = place.entry->state;
    if (std::ranges::none_of(state.runs(), [&](const share::Run& it) { return it.lock.holder && isOver(it.lock); }))
        return;
    // The locks end even if that cannot be stored. A crash would then only allow the records one more delivery.
    const auto changes = state.releaseIf(isOver, m_coordinator.configOf(place.key.group).deliveryLimit);
    std::ignore = store(place, state, m_context.durability);
    announce(origin, place, kind, changes);
}

Result<void> SharePartitionManager::resetStartOffset(Origin origin, const std::string& group,
                                                     const TopicPartition& where, Offset offset)
{
    auto place = find(group, where);
    if (!place)
        return fail(place.error());
    if (const PartitionInfo log = place->log->info(); !log.isInRange(offset))
        return fail(ErrorCode::OffsetOutOfRange, "A start offset must be between ", log.logStartOffset, " and ",
                    log.highWatermark, ".");
    if (auto stored = store(*place, SharePartition(offset), m_context.durability); !stored)
        return stored;
    m_context.events({origin, place->log->where(), group,
                      event::Delivery{.kind = Kind::Reset, .offsets = {offset, offset}, .startOffset = offset}});
    m_replicas.waitingFetches().wakeShareGroupSoon(group);
    return {};
}

Result<void> SharePartitionManager::open(const std::string& group, const TopicPartition& where)
{
    return findOrOpen(group, where).then([] { return Result<void>{}; });
}

Result<SharePartitionManager::Place> SharePartitionManager::find(const std::string& group, const TopicPartition& where)
{
    if (isInternalName(where.topic))
        return refuse("A share group cannot read ", where.topic, ", which belongs to the broker.");
    const auto log = m_coordinator.checkLoaded().then([&] { return m_logs.findServed(where); });
    if (!log)
        return fail(log.error());
    Place place{*log, {m_logs.lookUp(where.topic).id, (*log)->where().partition, group}};
    if (const auto found = m_coordinator.entries().find(place.key); found != m_coordinator.entries().end())
        place.entry = &found->second;
    return place;
}

Result<SharePartitionManager::Place> SharePartitionManager::findOrOpen(const std::string& group,
                                                                       const TopicPartition& where)
{
    auto place = find(group, where);
    if (place && !place->entry) {
        // This must be stored now. If the group starts at the end of the log, that end will soon be somewhere else.
        const auto start = firstOffsetFor(m_coordinator.configOf(group), *place->log, m_context.clock.now());
        if (auto stored = start.then([&] { return store(*place, SharePartition(*start), m_context.durability); });
            !stored)
            return fail(stored.error());
        place->entry = &m_coordinator.entries().at(place->key);
    }
    const auto ready = place.then([&] { return catchUp(*place); });
    return ready ? place : fail(ready.error());
}

Result<void> SharePartitionManager::catchUp(const Place& place)
{
    if (auto cut = cutToLog(place); !cut)
        return cut;
    const PartitionInfo log = place.log->info();
    if (std::exchange(place.entry->leaderEpoch, log.leaderEpoch) != log.leaderEpoch)
        announce(Origin::Paced, place, Kind::LockLost, place.entry->state.dropLocks());
    release(Origin::Paced, place, Kind::LockExpired,
            [time = now()](const share::Lock& it) { return it.end <= time.of(*it.holder); });
    place.entry->state.skip({place.entry->state.startOffset(), log.logStartOffset});
    return {};
}

Result<void> SharePartitionManager::cutToLog(const Place& place)
{
    const Offset end = place.log->log().logEndOffset();
    if (place.entry->state.endOffset() <= end)
        return {};
    SharePartition next = place.entry->state;
    next.cutAt(end);
    // Without the sync, a power cut could keep the new records and bring back the old state.
    return store(place, std::move(next), Durability::Synced);
}

Result<void> SharePartitionManager::forgetLostRecords(Partition& partition)
{
    auto& entries = m_coordinator.entries();
    if (entries.empty())
        return {};
    const SharePartitionKey first{m_logs.lookUp(partition.where().topic).id, partition.where().partition};
    Result<void> cut;
    for (auto it = entries.lower_bound(first);
         cut && it != entries.end() && it->first.topic == first.topic && it->first.partition == first.partition; ++it)
        cut = cutToLog({m_logs.knownPartition(partition.where()), it->first, &it->second});
    return cut;
}

std::optional<Milliseconds> SharePartitionManager::expireLocks(bool ofOutsiders)
{
    const share::Now time = now();
    const auto isOnThisClock
        = [&](const share::Run& it) { return it.lock.holder && it.lock.holder->client.isOutside == ofOutsiders; };
    std::optional<Milliseconds> next;
    for (auto& [key, entry] : m_coordinator.entries()) {
        const auto topic = std::ranges::any_of(entry.state.runs(), isOnThisClock) ? m_logs.known(key.topic) : nullptr;
        const Place place{topic ? topic->partition(key.partition) : nullptr, key, &entry};
        if (!place.log)
            continue;
        if (!place.log->checkLeader() || !catchUp(place))
            release(Origin::Paced, place, Kind::LockExpired,
                    [&](const share::Lock& it) { return it.end <= time.of(*it.holder); });
        for (const share::Run& run : entry.state.runs()) {
            if (isOnThisClock(run))
                next = std::min(next.value_or(Milliseconds::max()), run.lock.end - time.of(*run.lock.holder));
        }
    }
    return next;
}

Result<void> SharePartitionManager::store(const Place& place, SharePartition state, Durability durability)
{
    const int epoch = place.entry ? place.entry->leaderEpoch : place.log->info().leaderEpoch;
    return m_logs.folder().checkWritable().then([&] {
        return m_coordinator.store(place.key, {place.log->where().topic, std::move(state), epoch}, durability);
    });
}

void SharePartitionManager::announce(Origin origin, const Place& place, Kind kind,
                                     const SharePartition::Changes& changes)
{
    const Milliseconds lockDuration = m_coordinator.configOf(place.key.group).lockDuration;
    for (const share::Run& run : changes) {
        m_context.events({origin, place.log->where(), place.key.group,
                          event::Delivery{kind, run.offsets, run.lock.holder->client.id, run.state, run.deliveryCount,
                                          place.entry->state.startOffset(), lockDuration}});
        if (run.state == RecordState::Available || (run.state == RecordState::Archived && kind != Kind::Rejected))
            m_replicas.waitingFetches().wakeShareGroupSoon(place.key.group);
    }
}

std::optional<SharePartitionInfo> SharePartitionManager::describe(const SharePartitionKey& key,
                                                                  const share::ShareCoordinator::Entry& entry) const
{
    const auto topic = m_logs.known(key.topic);
    const auto partition = topic ? topic->partition(key.partition) : nullptr;
    if (!partition)
        return std::nullopt;

    // The state catches up only when it is used. This shows what it will be then.
    const PartitionInfo log = partition->info();
    SharePartition state = entry.state;
    if (!log.isOffline) {
        state.cutAt(log.logEndOffset);
        state.skip({state.startOffset(), log.logStartOffset});
    }
    SharePartitionInfo info{partition->where(), state.startOffset(), {}, log.leaderEpoch};
    if (!log.isOffline)
        info.lag = state.unfinishedIn({0, log.highWatermark});
    for (const share::Run& run : state.runs()) {
        InFlightInfo& it = info.inFlight.emplace_back(InFlightInfo{run.offsets, run.state, run.deliveryCount});
        if (run.lock.holder) {
            it.holder = *run.lock.holder;
            it.lockLeft = std::max(run.lock.end - now().of(it.holder), Milliseconds(0));
        }
    }
    return info;
}

} // namespace minikafka

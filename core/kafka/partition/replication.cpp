#include "core/kafka/partition/replication.h"

namespace minikafka {

using ReplicationEvent = event::Replicated::Kind;

Replication::Replication(SegmentedPartition& partition) : m_partition(partition)
{
    matchFetchers();
}

void Replication::matchFetchers()
{
    const BrokerSet wanted(m_replicas.assignment());
    m_fetchers.remove_if([&](const ReplicaFetcher& it) { return !wanted.contains(it.replica().broker()); });
    m_replicas.matchAssignment();

    auto next = m_fetchers.begin();
    for (Replica& replica : m_replicas.all()) {
        if (next != m_fetchers.end() && &next->replica() == &replica)
            ++next;
        else
            m_fetchers.emplace(next, *this, replica);
    }
}

Result<void> Replication::load(const LogConfig& config, bool mayWrite)
{
    m_config = config;
    m_mayWrite = mayWrite;
    for (ReplicaFetcher& fetcher : m_fetchers) {
        if (const auto& log = fetcher.replica().log(); !log || (mayWrite && !log->isWritable()))
            reopen(fetcher);
    }
    if (!m_replicas.mostComplete())
        return fail(ErrorCode::Unavailable, "None of its replicas can be read. " + m_replicas.all().front().problem());
    if (!m_isLoaded) {
        const auto stored = m_file.load();
        if (!stored)
            return fail(stored.error());
        m_state = stored->state;
        m_highWatermark = stored->highWatermark;
        m_isLoaded = true;
        resume();
    }
    review();
    std::ignore = m_file.isStored() ? Result<void>{} : storeWatermark();
    return {};
}

bool Replication::refresh()
{
    bool hasChanged = false;
    for (ReplicaFetcher& fetcher : m_fetchers) {
        if (const auto& log = fetcher.replica().log(); !log || (!log->offlineReason() && log->isStale()))
            hasChanged = reopen(fetcher) || hasChanged;
    }
    if (!hasChanged && m_replicas.available() == m_lastAvailable)
        return false;
    review();
    announce(ReplicationEvent::Noted, 0);
    return true;
}

bool Replication::reopen(ReplicaFetcher& fetcher)
{
    Replica& replica = fetcher.replica();
    fetcher.stop();
    const bool hasChanged = m_replicas.reopen(replica, m_config, m_mayWrite);
    const bool leads = m_leader && replica.broker() == m_state.leader;
    if (leads && replica.log() && !m_replicas.damaged().contains(replica.broker()))
        beginEpoch(); // It is the same epoch, but the followers must show again how far they are.
    return hasChanged;
}

/// After a start, goes on in the stored epoch as if each in-sync follower had just fetched.
void Replication::resume()
{
    findDamage();
    if (!m_state.leader || m_replicas.damaged().contains(*m_state.leader) || !m_replicas.on(*m_state.leader).isUsable())
        return;
    // The leader's broker may have been stopped just before a crash. Its log still shows where the watermark was.
    const Replica& led = m_replicas.on(*m_state.leader);
    if (m_replicas.available().contains(led.broker()))
        beginEpoch();
    Offset lowest = led.end();
    const BrokerSet inSyncFollowers = (m_state.inSync - m_replicas.damaged()) - BrokerSet{led.broker()};
    for (ReplicaFetcher& fetcher : m_fetchers) {
        const Replica& follower = fetcher.replica();
        if (!inSyncFollowers.contains(follower.broker()))
            continue;
        const Offset agreed = follower.isUsable() ? follower.agreedEndWith(led) : 0;
        lowest = std::min(lowest, agreed);
        if (m_leader)
            m_leader->noteFetch(follower.broker(), agreed, now());
        if (m_leader && agreed == led.end() && follower.isUsable() && agreed == follower.end())
            fetcher.setStep({FetchPhase::Waiting});
    }
    if (mayWatermarkMove())
        m_highWatermark = std::max(m_highWatermark, lowest);
    m_highWatermark = std::max(m_highWatermark, led.log()->logStartOffset());
    announce(ReplicationEvent::Noted, 0);
}

void Replication::findDamage()
{
    const BrokerSet mustRestart = m_replicas.findDamage(m_state, m_highWatermark);
    for (ReplicaFetcher& fetcher : m_fetchers) {
        if (mustRestart.contains(fetcher.replica().broker()))
            fetcher.stop();
    }
}

void Replication::setConfig(const LogConfig& config)
{
    const int minInSyncBefore = rules().minInSync;
    m_config = config;
    for (const Replica& replica : m_replicas.all()) {
        if (replica.log())
            replica.log()->setConfig(config);
    }
    if (rules().minInSync != minInSyncBefore)
        std::ignore = storeWatermark(); // It may stand still from now on, and then the logs do not show where it is.
    review();
}

void Replication::close()
{
    m_replicas.close();
    if (m_isLoaded && m_replicas.isTopicThere())
        std::ignore = storeWatermark();
}

void Replication::crashLeader()
{
    if (leader())
        m_replicas.on(*m_state.leader).crash();
}

// Who leads.

void Replication::review()
{
    m_lastAvailable = m_replicas.available();
    findDamage();
    const Leadership next = controller::withRunning(m_replicas.withoutDamaged(m_state), m_lastAvailable,
                                                    m_replicas.assignment(), rules());
    m_retryTimer = {};
    if (adopt(next, Origin::Broker))
        m_replicas.clearDamage();
    else
        m_retryTimer = m_context.clock.routinely(Milliseconds(1'000), [this] { review(); });
    if (m_state.leader && !m_leader && (m_lastAvailable - m_replicas.damaged()).contains(*m_state.leader))
        beginEpoch();

    // Clients use the leader's log or, with no leader, the most complete one.
    const Replica* served = leader() ? leader() : m_replicas.mostComplete();
    m_partition.setLog(served ? served->log() : nullptr);
    steerFollowers();
    m_context.changed(m_where);
    if (m_partition.placement().isMoving())
        m_context.reassignmentAdvanced(m_where);
}

Result<bool> Replication::electPreferred(Origin origin)
{
    const Leadership next = controller::withPreferredLeader(m_state, m_replicas.assignment());
    if (next == m_state || !leader())
        return false;
    if (const auto adopted = adopt(next, origin); !adopted)
        return fail(adopted.error());
    review();
    return true;
}

void Replication::electUnclean()
{
    m_isUncleanElectionAsked = true;
    review();
    m_isUncleanElectionAsked = false;
}

/// Stores a decision of the controller, and then acts on it.
Result<void> Replication::adopt(const Leadership& next, Origin origin)
{
    if (next == m_state)
        return {};
    // Only a leader that was not in sync can have less than the watermark. What it lacks is lost.
    const bool isElection = next.epoch != m_state.epoch || next.leader != m_state.leader;
    const Offset watermark
        = isElection && next.leader ? std::min(m_highWatermark, m_replicas.on(*next.leader).end()) : m_highWatermark;
    if (auto stored = store(next, watermark); !stored)
        return stored;

    const Leadership before = std::exchange(m_state, next);
    const Offset watermarkBefore = std::exchange(m_highWatermark, watermark);
    if (isElection)
        beginEpoch();
    for (const int broker : m_leader ? (before.inSync - next.inSync).list() : Assignment{})
        m_leader->forget(broker);
    m_context.counters.isrShrinks += (before.inSync - next.inSync).isEmpty() ? 0 : 1;
    m_context.counters.isrExpands += isElection || (next.inSync - before.inSync).isEmpty() ? 0 : 1;
    announceChange(before, watermarkBefore, origin);
    return {};
}

Result<void> Replication::store(const Leadership& state, Offset highWatermark)
{
    const Durability durability = m_config.flushMessages == 1 ? Durability::Synced : m_context.durability;
    return m_mayWrite ? m_file.store({state, highWatermark}, durability) : Result<void>{};
}

void Replication::beginEpoch()
{
    m_leader.reset();
    m_lagTimer = {};
    for (ReplicaFetcher& fetcher : m_fetchers) {
        fetcher.stop(); // Whatever was on its way from the old leader is lost.
        fetcher.forgetLastCut();
    }
    if (!m_state.leader || !m_replicas.on(*m_state.leader).isUsable())
        return;
    Replica& elected = m_replicas.on(*m_state.leader);
    std::ignore = elected.lead(m_state.epoch); // If the epoch cannot be stored now, the first append tries again.
    m_leader.emplace(elected.epochs().entries().back().start, elected.end(),
                     m_state.inSync - BrokerSet{elected.broker()}, now());
}

const Replica* Replication::leader() const
{
    const bool isFit = m_leader && (m_replicas.available() - m_replicas.damaged()).contains(*m_state.leader);
    return isFit ? &m_replicas.on(*m_state.leader) : nullptr;
}

Result<void> Replication::checkLeader() const
{
    if (leader())
        return {};
    if (!m_file.problem().empty())
        return fail(ErrorCode::Unavailable, m_file.problem());
    const BrokerSet wanted = m_state.inSync | m_state.eligible;
    const BrokerSet stale = m_replicas.available() - wanted;
    const bool areStopped = (wanted & m_context.registry.running()).isEmpty();
    std::string why
        = concat("It has no leader: only ", brokersText(wanted), " may lead, and ",
                 wanted.size() == 1 ? "it is " : "they are ", areStopped ? "stopped." : "stopped or cannot be read.");
    if (!stale.isEmpty())
        append(why, " ", brokersText(stale), stale.size() == 1 ? " runs" : " run",
               ", but may lack records, and unclean.leader.election.enable is false.");
    return fail(ErrorCode::Unavailable, std::move(why));
}

// Writing, and the high watermark.

Result<void> Replication::checkEnoughInSync() const
{
    if (m_state.inSync.size() >= rules().minInSync)
        return {};
    return fail(ErrorCode::NotEnoughReplicas, "Only ", brokersText(m_state.inSync),
                m_state.inSync.size() == 1 ? " is" : " are", " in sync for ", m_where.topic, "-", m_where.partition,
                ", and acks=all needs min.insync.replicas, which is ", rules().minInSync,
                " (NOT_ENOUGH_REPLICAS). Nothing was stored there.");
}

Result<int> Replication::prepareLeader()
{
    const auto ready = leader() ? m_replicas.on(*m_state.leader).lead(m_state.epoch) : checkLeader();
    return ready ? Result<int>(m_state.epoch) : fail(ready.error());
}

void Replication::wakeFollowers(std::string_view fresh)
{
    if (!leader())
        return;
    m_leader->noteAppend(leader()->end(), now());
    announce(ReplicationEvent::Noted, *m_state.leader);
    for (ReplicaFetcher& fetcher : m_fetchers) {
        if (fetcher.phase() != FetchPhase::Waiting)
            continue;
        fetcher.setStep(answerFetch(fetcher.replica()));
        fetcher.run(fresh);
    }
    advanceWatermark();
}

/// Starts the followers that can fetch, and stops those that cannot.
void Replication::steerFollowers()
{
    const auto isPaused = [this](int broker) { return m_context.registry.at(broker).isPaused; };
    for (ReplicaFetcher& fetcher : m_fetchers) {
        const int broker = fetcher.replica().broker();
        const bool follows = followers().contains(broker);
        if (m_leader && !m_replicas.available().contains(broker) && !m_state.inSync.contains(broker))
            m_leader->forget(broker);
        if (!follows)
            fetcher.forgetLastCut();
        if (follows && m_mayWrite && !isPaused(broker) && !isPaused(*m_state.leader))
            fetcher.start();
        else
            fetcher.stop();
    }
    advanceWatermark();
}

Result<FetchStep> Replication::serveFetch(Replica& follower)
{
    const int broker = follower.broker();
    const Offset offset = follower.end();
    if (const Offset agreed = follower.agreedEndWith(*leader()); agreed < offset)
        return FetchStep{FetchPhase::Cutting, {agreed, offset}};
    if (follower.hasLostSomeOf(*leader())) { // A log grows only at its end, so the follower must start again.
        const Offset start = std::min(follower.log()->logStartOffset(), leader()->log()->logStartOffset());
        return FetchStep{FetchPhase::Cutting, {start, offset}};
    }

    m_leader->noteFetch(broker, offset, now());
    if (!m_state.inSync.contains(broker) && m_leader->mayJoin(broker, m_highWatermark)) {
        const Leadership grown = controller::withInSync(m_state, m_state.inSync | BrokerSet{broker}, rules());
        if (auto adopted = adopt(grown, Origin::Paced); !adopted)
            return fail(adopted.error());
        m_leader->noteJoin(broker, now());
        m_context.changed(m_where);
        if (m_partition.placement().isMoving())
            m_context.reassignmentAdvanced(m_where);
    }
    return answerFetch(follower);
}

FetchStep Replication::answerFetch(Replica& follower)
{
    if (follower.end() < leader()->end()) {
        m_leader->noteAnswer(follower.broker(), now());
        return {FetchPhase::Receiving, {follower.end(), leader()->end()}};
    }
    std::ignore = follower.matchSegments(*leader());
    return {FetchPhase::Waiting};
}

/// As in Kafka 4, the high watermark stands still while too few replicas are in sync, whatever acks the producers use.
/// If the minimum was just lowered, it also waits until the controller has stored that no other replica is eligible.
bool Replication::mayWatermarkMove() const
{
    return m_state.inSync.size() >= rules().minInSync && m_state.eligible.isEmpty();
}

void Replication::advanceWatermark()
{
    watchLag();
    const auto lowest = leader() && mayWatermarkMove() ? m_leader->lowestEnd() : std::nullopt;
    if (!lowest || *lowest <= m_highWatermark)
        return;
    const Offset before = std::exchange(m_highWatermark, *lowest);
    announce(ReplicationEvent::WatermarkMoved, *m_state.leader, {before, m_highWatermark});
    m_context.changed(m_where);
}

/// While a follower is behind, this looks once a second, so that the window can count down.
void Replication::watchLag()
{
    constexpr Milliseconds second{1'000};
    std::optional<Milliseconds> longest;
    for (const int broker : m_replicas.assignment())
        longest = std::max(longest, leader() && m_mayWrite ? m_leader->lagOf(broker, now()) : std::nullopt);
    if (!longest) {
        m_lagTimer = {};
    } else if (!m_lagTimer.isPending()) {
        const Milliseconds left = m_context.settings.maxLag - *longest;
        m_lagTimer = m_context.pacedClock.routinely(left > Milliseconds(0) ? std::min(left, second) : second,
                                                    [this] { dropLaggingFollowers(); });
    }
}

void Replication::dropLaggingFollowers()
{
    const auto isLate = [this](int broker) { return m_leader->lagOf(broker, now()) >= m_context.settings.maxLag; };
    const BrokerSet late = leader() ? BrokerSet(m_replicas.assignment()).where(isLate) : BrokerSet{};
    if (!late.isEmpty() && adopt(controller::withInSync(m_state, m_state.inSync - late, rules()), Origin::Paced)) {
        for (const int broker : late.list())
            m_leader->forget(broker);
    }
    advanceWatermark();
}

} // namespace minikafka

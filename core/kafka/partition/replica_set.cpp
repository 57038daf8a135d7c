// Who leads and who is in sync: asking the controller, storing its decision, and acting on it.
#include "core/kafka/partition/replica_set.h"

#include "core/base/text/text.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/partition/state_file.h"

#include <algorithm>
#include <tuple>

namespace minikafka {

void ReplicaSet::review()
{
    m_available = available();
    noticeLosses();
    const Leadership next = controller::withRunning(withoutLosses(), m_available, m_assignment, rules());
    m_retryTimer = {};
    if (adopt(next, Origin::Broker))
        m_damaged = {};
    else
        m_retryTimer = m_context.clock.routinely(Milliseconds(1'000), [this] { review(); });
    if (m_state.leader && !m_leader && (m_available - m_damaged).contains(*m_state.leader))
        beginEpoch();

    showFront();
    steerFollowers();
    m_context.changed(m_where);
}

Result<bool> ReplicaSet::electPreferred(Origin origin)
{
    const Leadership next = controller::withPreferredLeader(m_state, m_assignment);
    if (next == m_state || !leader())
        return false;
    if (const auto adopted = adopt(next, origin); !adopted)
        return fail(adopted.error());
    review();
    return true;
}

Result<void> ReplicaSet::adopt(const Leadership& next, Origin origin)
{
    if (next == m_state)
        return {};
    // Only a leader that was not in sync can have less than the watermark. What it lacks is lost.
    const bool isElection = next.epoch != m_state.epoch || next.leader != m_state.leader;
    const Offset watermark
        = isElection && next.leader ? std::min(m_highWatermark, copyOn(*next.leader).replica.end()) : m_highWatermark;
    if (auto stored = store(next, watermark); !stored)
        return stored;

    const Leadership before = std::exchange(m_state, next);
    const Offset watermarkBefore = std::exchange(m_highWatermark, watermark);
    if (isElection)
        beginEpoch();
    for (const int broker : m_leader ? (before.inSync - next.inSync).list() : Assignment{})
        m_leader->forget(broker);
    tellOfChange(before, watermarkBefore, origin);
    return {};
}

Result<void> ReplicaSet::store(const Leadership& state, Offset highWatermark)
{
    if (!m_mayWrite || m_stored == std::pair(state, highWatermark))
        return {};
    const Path folder = controllerFolderOf(m_topicFolder);
    FileSystem& disk = m_context.disk;
    Result<void> done = isTopicThere() ? Result<void>{} : fail(ErrorCode::NotFound, "Its topic.json is gone.");
    if (done && !disk.state(folder)) {
        done = disk.makeFolder(folder);
        done = done ? disk.syncFolder(m_topicFolder) : done;
    }
    m_stored.reset();
    if (done)
        done = StateFile::store(disk, statePath(),
                                {{"leader", state.leader ? json::Tree(*state.leader) : json::Tree()},
                                 {"leader_epoch", state.epoch},
                                 {"isr", StateFile::listOf(state.inSync)},
                                 {"eligible", StateFile::listOf(state.eligible)},
                                 {"high_watermark", highWatermark}},
                                m_config.flushMessages == 1 ? Durability::Synced : m_context.durability);
    if (done)
        m_stored = {state, highWatermark};
    report(m_problem, done ? "" : "The controller cannot store who leads. " + done.error().message);
    return done;
}

Result<void> ReplicaSet::storeWatermark()
{
    return store(m_state, m_highWatermark);
}

/// Whatever was on its way between the old leader and its followers is lost.
void ReplicaSet::beginEpoch()
{
    m_leader.reset();
    m_lagTimer = {};
    for (Copy& copy : m_copies) {
        setPhase(copy, FetchPhase::Idle);
        copy.lastCut = {};
    }
    if (!m_state.leader || !copyOn(*m_state.leader).replica.isUsable())
        return;
    Replica& elected = copyOn(*m_state.leader).replica;
    std::ignore = elected.lead(m_state.epoch); // If the epoch cannot be stored now, the first append tries again.
    m_leader.emplace(elected.epochs().entries().back().start, elected.end(),
                     m_state.inSync - BrokerSet{*m_state.leader}, now());
}

void ReplicaSet::showFront()
{
    const Copy* front = leader() ? &copyOn(*m_state.leader) : mostComplete();
    m_show(front ? front->replica.log() : nullptr);
}

void ReplicaSet::setConfig(const LogConfig& config)
{
    const int minInSyncBefore = rules().minInSync;
    m_config = config;
    for (const Copy& copy : m_copies) {
        if (copy.replica.log())
            copy.replica.log()->setConfig(config);
    }
    if (rules().minInSync != minInSyncBefore)
        std::ignore = storeWatermark(); // It may stand still from now on, and then the logs do not say where.
    review();
}

Result<void> ReplicaSet::checkLeader() const
{
    if (leader())
        return {};
    const BrokerSet wanted = m_state.inSync | m_state.eligible;
    const BrokerSet stale = available() - wanted;
    const bool areStopped = (wanted & m_context.registry.running()).isEmpty();
    std::string why = !m_problem.empty() ? m_problem
                                         : concat("It has no leader: only ", brokersText(wanted), " may lead, and ",
                                                  wanted.size() == 1 ? "it is " : "they are ",
                                                  areStopped ? "stopped." : "stopped or cannot be read.");
    if (m_problem.empty() && !stale.isEmpty())
        append(why, " ", brokersText(stale), stale.size() == 1 ? " runs" : " run",
               ", but may lack records, and unclean.leader.election.enable is false.");
    return fail(ErrorCode::Unavailable, std::move(why));
}

Result<void> ReplicaSet::checkEnoughInSync() const
{
    if (m_state.inSync.size() >= rules().minInSync)
        return {};
    return fail(ErrorCode::NotEnoughReplicas,
                concat("Only ", brokersText(m_state.inSync), m_state.inSync.size() == 1 ? " is" : " are",
                       " in sync for ", m_where.topic, "-", m_where.partition,
                       ", and acks=all needs min.insync.replicas, which is ", rules().minInSync,
                       " (NOT_ENOUGH_REPLICAS). Nothing was stored there."));
}

Result<void> ReplicaSet::prepareLeader()
{
    return leader() ? copyOn(*m_state.leader).replica.lead(m_state.epoch) : checkLeader();
}

controller::Rules ReplicaSet::rules() const
{
    return {static_cast<int>(std::min(m_config.minInSyncReplicas, std::ssize(m_assignment))),
            m_config.allowsUncleanElection};
}

BrokerSet ReplicaSet::lacking(Offset end) const
{
    BrokerSet found;
    for (const int broker : m_state.inSync.list()) {
        if (m_leader && broker != m_state.leader && m_leader->knownEndOf(broker) < end)
            found.add(broker);
    }
    return found;
}

BrokerSet ReplicaSet::followers() const
{
    return leader() ? available() - BrokerSet{*m_state.leader} : BrokerSet{};
}

Offset ReplicaSet::settledEndOf(int broker) const
{
    const Replica& replica = copyOn(broker).replica;
    return leader() && replica.isUsable() ? std::min(m_highWatermark, replica.agreedEndWith(*leader())) : 0;
}

std::vector<ReplicaInfo> ReplicaSet::describe() const
{
    std::vector<ReplicaInfo> all;
    for (const Copy& copy : m_copies) {
        ReplicaInfo& it = all.emplace_back(ReplicaInfo{m_context.registry.at(copy.broker)});
        if (!copy.replica.isUsable()) {
            it.problem = copy.replica.log() ? copy.replica.log()->offlineReason()->message : copy.problem;
            continue;
        }
        it.offsets = {copy.replica.log()->logStartOffset(), copy.replica.end()};
        it.agreedEnd = leader() ? copy.replica.agreedEndWith(*leader()) : it.offsets.end;
        it.epochs = copy.replica.epochs();
        it.knownEnd = m_leader ? m_leader->knownEndOf(copy.broker) : std::nullopt;
        if (const auto lag = m_leader ? m_leader->lagOf(copy.broker, now()) : std::nullopt;
            lag && m_state.inSync.contains(copy.broker))
            it.timeLeft = m_context.settings.maxLag - *lag;
        it.phase = copy.phase;
        it.carried = copy.carried;
        it.tripTime = copy.tripTime;
        it.trips = copy.trips;
        it.lastCut = copy.lastCut;
        it.cuts = copy.cuts;
    }
    return all;
}

const ReplicaSet::Copy& ReplicaSet::copyOn(int broker) const
{
    return *std::ranges::find(m_copies, broker, &Copy::broker);
}

ReplicaSet::Copy& ReplicaSet::copyOn(int broker)
{
    return *std::ranges::find(m_copies, broker, &Copy::broker);
}

BrokerSet ReplicaSet::available() const
{
    BrokerSet usable;
    for (const Copy& copy : m_copies) {
        if (copy.replica.isUsable())
            usable.add(copy.broker);
    }
    return usable & m_context.registry.running();
}

const Replica* ReplicaSet::leader() const
{
    return m_leader && (available() - m_damaged).contains(*m_state.leader) ? &copyOn(*m_state.leader).replica : nullptr;
}

void ReplicaSet::tellOfChange(const Leadership& before, Offset watermarkBefore, Origin origin) const
{
    const auto chosen = m_state.leader;
    if (!chosen && before.leader) {
        tell(Kind::Leaderless, *before.leader, {}, origin);
    } else if (chosen && (m_state.epoch != before.epoch || chosen != before.leader)) {
        const Kind kind = origin != Origin::Broker                                      ? Kind::ElectedPreferred
                          : before.inSync.contains(*chosen)                             ? Kind::Elected
                          : before.eligible.contains(*chosen) || !rules().allowsUnclean ? Kind::ElectedEligible
                                                                                        : Kind::ElectedUnclean;
        tell(kind, *chosen, {m_highWatermark, watermarkBefore}, origin);
    } else {
        for (const int broker : (before.inSync - m_state.inSync).list())
            tell(origin == Origin::Paced ? Kind::FellBehind : Kind::Left, broker, {}, Origin::Broker);
        for (const int broker : (m_state.inSync - before.inSync).list())
            tell(Kind::Joined, broker, {}, Origin::Broker);
    }
}

void ReplicaSet::tell(Kind kind, int broker, OffsetRange offsets, Origin origin) const
{
    event::Replicated told{kind, broker, offsets, m_state, rules().minInSync, {m_highWatermark}};
    for (const Copy& copy : m_copies) {
        if (copy.replica.log())
            told.ends.byBroker.at(static_cast<std::size_t>(copy.broker)) = copy.replica.end();
    }
    if (told.isElection())
        told.epochs = copyOn(broker).replica.epochs();
    m_context.events({origin, m_where, {}, std::move(told)});
}

/// A problem is reported once, however often it is met. An empty one says that it is over.
void ReplicaSet::report(std::string& last, std::string problem) const
{
    if (std::exchange(last, problem) != problem && !problem.empty())
        m_context.events({Origin::Broker, m_where, {}, event::Problem{std::move(problem)}});
}

} // namespace minikafka

// Opening the copies, and what to do when one of them has less than it should: after a power cut, or because somebody
// has removed its files to see what happens. Such a copy must not lead, nor count as in sync, until it has caught up.
#include "core/base/text/text.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/partition/replica_set.h"
#include "core/kafka/partition/state_file.h"

#include <algorithm>
#include <tuple>

namespace minikafka {

ReplicaSet::ReplicaSet(ReplicationContext& context, Path topicFolder, TopicPartition where, Assignment assignment,
                       ShowLog show)
    : m_context(context)
    , m_topicFolder(std::move(topicFolder))
    , m_where(std::move(where))
    , m_assignment(std::move(assignment))
    , m_show(std::move(show))
{
    for (const int broker : BrokerSet(m_assignment).list()) {
        const auto report = [&events = context.events, partition = m_where, broker](const std::string& problem) {
            events({Origin::Broker, partition, {}, event::Problem{concat("On Broker ", broker, ": ", problem)}});
        };
        m_copies.push_back({broker, Replica(context.disk, context.durability, report)});
    }
}

Result<void> ReplicaSet::load(const LogConfig& config, bool mayWrite)
{
    m_config = config;
    m_mayWrite = mayWrite;
    for (Copy& copy : m_copies) {
        if (!copy.replica.log() || (mayWrite && !copy.replica.log()->isWritable()))
            reopen(copy);
    }
    if (!mostComplete()) {
        m_show(nullptr);
        return fail(ErrorCode::Unavailable, "None of its copies can be read. " + m_copies.front().problem);
    }
    if (!m_isLoaded) {
        if (auto loaded = loadState(); !loaded)
            return loaded;
        m_isLoaded = true;
        resume();
    }
    review();
    std::ignore = m_stored ? Result<void>{} : storeWatermark();
    return {};
}

bool ReplicaSet::refresh()
{
    bool hasChanged = false;
    for (Copy& copy : m_copies) {
        if (const auto& log = copy.replica.log(); !log || (!log->offlineReason() && log->isStale()))
            hasChanged = reopen(copy) || hasChanged;
    }
    if (!hasChanged && available() == m_available)
        return false;
    review();
    tell(Kind::Noted, 0);
    return true;
}

/// Returns false if it was not open before and is not now.
bool ReplicaSet::reopen(Copy& copy)
{
    const bool wasOpen = copy.replica.log() != nullptr;
    copy.endBeforeCrash = wasOpen ? copy.replica.end() : copy.endBeforeCrash;
    setPhase(copy, FetchPhase::Idle);

    FileSystem& disk = m_context.disk;
    const Path folder = findPartitionFolder(disk, m_topicFolder, copy.broker, m_where.partition);
    const bool isGone = !disk.state(folder);
    const bool startsAfresh = isGone && m_mayWrite && !m_context.registry.at(copy.broker).isStopped && isTopicThere();
    auto done = startsAfresh ? SegmentedLog::createFiles(disk, folder) : Result<void>{};
    copy.replica.crash();
    if (done)
        done = copy.replica.open(folder, m_config, m_mayWrite);

    const std::string name = concat("Broker ", copy.broker, "'s copy");
    report(copy.problem, done && !isGone ? ""
                         : done          ? name + " was gone. It starts again, empty, and fetches from the leader."
                         : isGone        ? name + " is gone."
                                         : concat(name, " cannot be read. ", done.error().message));
    if (done && (isGone || copy.replica.end() < copy.endBeforeCrash))
        m_damaged.add(copy.broker);
    if (done && m_leader && copy.broker == m_state.leader && !m_damaged.contains(copy.broker))
        beginEpoch(); // The same epoch again. The followers say afresh how far they are.
    return wasOpen || done;
}

Result<void> ReplicaSet::loadState()
{
    const auto file = StateFile::load(m_context.disk, statePath());
    if (!file && file.error().code != ErrorCode::NotFound && file.error().code != ErrorCode::Corrupt)
        return fail(file.error());

    constexpr std::int64_t lastEpoch = INT32_MAX / 2;
    const BrokerSet assigned(m_assignment);
    int newestEpoch = -1;
    for (const Copy& copy : m_copies)
        newestEpoch = std::max(newestEpoch, copy.replica.log() ? copy.replica.lastEpoch() : -1);
    const auto epoch = file ? file->number("leader_epoch", std::max(newestEpoch, 0), lastEpoch) : std::nullopt;
    const auto watermark = file ? file->number("high_watermark", 0, INT64_MAX) : std::nullopt;

    if (epoch && watermark) {
        m_state = {{}, static_cast<int>(*epoch), file->brokers("isr") & assigned, file->brokers("eligible") & assigned};
        if (const auto id = static_cast<int>(file->number("leader", 1, maxBrokers).value_or(0));
            m_state.inSync.contains(id))
            m_state.leader = id;
        m_highWatermark = *watermark;
        m_stored = {m_state, m_highWatermark};
    } else if (mostComplete()->replica.end() == 0) {
        m_state = {m_assignment.front(), 0, assigned}; // A new partition.
    } else {
        // Nobody knows who was in sync, so the most complete copy is taken for the truth.
        m_state = {{}, static_cast<int>(std::min<std::int64_t>(newestEpoch, lastEpoch)), {}, {mostComplete()->broker}};
        m_highWatermark = mostComplete()->replica.end();
        if (file || file.error().code == ErrorCode::Corrupt)
            report(m_problem, concat(file ? "The controller's file does not fit the logs." : file.error().message,
                                     " The most complete copy will lead."));
        m_problem.clear();
    }
    return {};
}

/// Carries on in the stored epoch, as though each follower in sync had just fetched.
void ReplicaSet::resume()
{
    noticeLosses();
    if (!m_state.leader || m_damaged.contains(*m_state.leader) || !copyOn(*m_state.leader).replica.isUsable())
        return;
    // Its broker may have been stopped just before a crash. Its log still says where the watermark was.
    const Replica& led = copyOn(*m_state.leader).replica;
    if (available().contains(*m_state.leader))
        beginEpoch();
    Offset lowest = led.end();
    for (const int broker : ((m_state.inSync - m_damaged) - BrokerSet{*m_state.leader}).list()) {
        Copy& copy = copyOn(broker);
        const Offset agreed = copy.replica.isUsable() ? copy.replica.agreedEndWith(led) : 0;
        lowest = std::min(lowest, agreed);
        if (m_leader)
            m_leader->noteFetch(broker, agreed, now());
        if (m_leader && agreed == led.end() && copy.replica.isUsable() && agreed == copy.replica.end())
            setPhase(copy, FetchPhase::Waiting);
    }
    if (mayWatermarkMove())
        m_highWatermark = std::max(m_highWatermark, lowest);
    m_highWatermark = std::max(m_highWatermark, led.log()->logStartOffset());
    tell(Kind::Noted, 0);
}

void ReplicaSet::noticeLosses()
{
    const Replica* led = m_state.leader ? &copyOn(*m_state.leader).replica : nullptr;
    for (Copy& copy : m_copies) {
        if (!copy.replica.isUsable())
            continue;
        for (const int other : (m_state.inSync & available()).list()) {
            const Replica& whole = copyOn(other).replica;
            if (!m_state.inSync.contains(copy.broker) || m_context.registry.at(other).isPaused
                || whole.end() < m_highWatermark || !copy.replica.hasLostSomeOf(whole))
                continue;
            m_damaged.add(copy.broker);
            setPhase(copy, FetchPhase::Idle);
            report(copy.problem, concat("Broker ", copy.broker,
                                        "'s copy lacks records that another has. It is set aside, and fetched again."));
        }
        if (copy.replica.end() < m_highWatermark && (m_state.inSync | m_state.eligible).contains(copy.broker))
            m_damaged.add(copy.broker);
        // Nobody can have more of an epoch than its leader, unless the leader has lost some.
        if (led && led->isUsable() && copy.replica.lastEpoch() >= m_state.epoch && copy.replica.end() > led->end())
            m_damaged.add(*m_state.leader);
    }
}

Leadership ReplicaSet::withoutLosses() const
{
    Leadership next = m_state;
    BrokerSet doubtful = m_damaged;
    if (next.leader && doubtful.contains(*next.leader)) {
        // The stored watermark may be old, so of the others only the longest is sure to have all that was promised.
        const auto endOf
            = [this](int broker) { return copyOn(broker).replica.isUsable() ? copyOn(broker).replica.end() : 0; };
        Offset longest = 0;
        for (const int broker : (next.inSync - m_damaged).list())
            longest = std::max(longest, endOf(broker));
        for (const int broker : next.inSync.list())
            doubtful = endOf(broker) < longest ? doubtful | BrokerSet{broker} : doubtful;
        next.leader.reset();
    }
    next.inSync = next.inSync - doubtful;
    next.eligible = next.eligible - doubtful;
    if ((next.inSync | next.eligible).isEmpty() && mostComplete())
        next.eligible = {mostComplete()->broker};
    return next;
}

const ReplicaSet::Copy* ReplicaSet::mostComplete() const
{
    const Copy* best = nullptr;
    const auto rank = [](const Copy& it) { return std::pair(it.replica.lastEpoch(), it.replica.end()); };
    for (const int broker : m_assignment) {
        if (const Copy& copy = copyOn(broker); copy.replica.isUsable() && (!best || rank(copy) > rank(*best)))
            best = &copy;
    }
    return best;
}

/// While somebody is removing the topic's folder, nothing may be made in it.
bool ReplicaSet::isTopicThere() const
{
    return m_context.disk.state(m_topicFolder / "topic.json").has_value();
}

Path ReplicaSet::statePath() const
{
    return controllerFolderOf(m_topicFolder) / concat("partition-", m_where.partition, ".json");
}

void ReplicaSet::close()
{
    for (const Copy& copy : m_copies) {
        const auto& log = copy.replica.log();
        if (copy.replica.isUsable() && log->isWritable() && !log->isStale())
            std::ignore = log->close(); // If this fails, the next start has more to read.
    }
    if (m_isLoaded && isTopicThere())
        std::ignore = storeWatermark();
}

void ReplicaSet::crashLeader()
{
    if (!leader())
        return;
    Copy& copy = copyOn(*m_state.leader);
    copy.endBeforeCrash = copy.replica.end();
    copy.replica.crash();
}

} // namespace minikafka

// The followers' round, and what follows from it: the high watermark moves, and the in-sync set grows and shrinks.
#include "core/base/text/text.h"
#include "core/kafka/partition/replica_set.h"

#include <algorithm>
#include <tuple>

namespace minikafka {
namespace {

constexpr Milliseconds second{1'000};

} // namespace

void ReplicaSet::followLeader(std::string_view fresh)
{
    if (!leader())
        return;
    m_leader->noteAppend(leader()->end(), now());
    tell(Kind::Noted, *m_state.leader);
    for (Copy& copy : m_copies) {
        if (copy.phase != FetchPhase::Waiting)
            continue;
        answerFetch(copy);
        travel(copy, fresh);
    }
    advanceWatermark();
}

/// Starts those that can fetch, and stops those that cannot.
void ReplicaSet::steerFollowers()
{
    const auto isPaused = [this](int broker) { return m_context.registry.at(broker).isPaused; };
    for (Copy& copy : m_copies) {
        const bool follows = followers().contains(copy.broker);
        if (m_leader && !available().contains(copy.broker) && !m_state.inSync.contains(copy.broker))
            m_leader->forget(copy.broker);
        if (!follows)
            copy.lastCut = {};

        if (!follows || !m_mayWrite || isPaused(copy.broker) || isPaused(*m_state.leader))
            setPhase(copy, FetchPhase::Idle);
        else if (copy.phase == FetchPhase::Idle)
            setPhase(copy, FetchPhase::Asking);
        else if (copy.tripTime != tripTimeOf(copy))
            copy.arrival = {}; // It sets out again, at the new pace.
        travel(copy);
    }
    advanceWatermark();
}

void ReplicaSet::setPhase(Copy& copy, FetchPhase phase, OffsetRange carried)
{
    copy.phase = phase;
    copy.carried = carried;
    copy.arrival = {};
}

Milliseconds ReplicaSet::tripTimeOf(const Copy& copy) const
{
    if (copy.phase == FetchPhase::Asking)
        return m_context.settings.pace / 2;
    return m_context.settings.pace + m_context.registry.at(copy.broker).delay
           + m_context.registry.at(*m_state.leader).delay;
}

/// At full speed a follower goes round here and now, but only so often: requests wait while it does.
void ReplicaSet::travel(Copy& copy, std::string_view fresh)
{
    constexpr int mostTripsAtOnce = 5;
    const auto hasSomewhereToGo = [&] {
        return copy.phase != FetchPhase::Idle && copy.phase != FetchPhase::Waiting && !copy.arrival.isPending();
    };
    for (int trips = 0; hasSomewhereToGo(); ++trips) {
        copy.tripTime = tripTimeOf(copy);
        ++copy.trips;
        if (copy.tripTime > Milliseconds(0) || trips == mostTripsAtOnce)
            arriveLater(copy, copy.tripTime);
        else if (!arrive(copy, fresh))
            arriveLater(copy, second);
    }
}

void ReplicaSet::arriveLater(Copy& copy, Milliseconds delay)
{
    Clock& clock = delay > Milliseconds(0) ? m_context.pacedClock : m_context.clock;
    copy.arrival = clock.after(delay, [this, &copy] {
        if (!isTopicThere() || (!refresh() && !arrive(copy, {})))
            arriveLater(copy, second);
        travel(copy);
        advanceWatermark();
    });
}

/// After a failure the follower asks again, as it would after any other trip.
Result<void> ReplicaSet::arrive(Copy& copy, std::string_view fresh)
{
    if (!leader() || !copy.replica.isUsable())
        return fail(ErrorCode::Unavailable, {}); // A disk has just failed. The next refresh acts on it.
    if (copy.phase == FetchPhase::Asking)
        return serveFetch(copy);

    const bool cuts = copy.phase == FetchPhase::Cutting;
    const OffsetRange carried = copy.carried;
    setPhase(copy, FetchPhase::Asking);
    auto done = cuts ? copy.replica.cutAt(carried.first) : copy.replica.copyFrom(*leader(), carried.end, fresh);
    report(copy.problem, done ? "" : concat("Broker ", copy.broker, " cannot follow. ", done.error().message));
    if (done && cuts) {
        copy.lastCut = {copy.replica.end(), carried.end};
        ++copy.cuts;
        tell(Kind::Cut, copy.broker, copy.lastCut, Origin::Broker);
    } else if (done) {
        const Offset first = std::max(carried.first, copy.replica.log()->logStartOffset());
        tell(Kind::Copied, copy.broker, {first, copy.replica.end()});
    }
    return done;
}

/// The leader's side.
Result<void> ReplicaSet::serveFetch(Copy& copy)
{
    const Offset offset = copy.replica.end();
    if (const Offset agreed = copy.replica.agreedEndWith(*leader()); agreed < offset) {
        setPhase(copy, FetchPhase::Cutting, {agreed, offset});
        return {};
    }

    if (copy.replica.hasLostSomeOf(*leader())) { // A log grows only at its end, so it must start again.
        const Offset start = std::min(copy.replica.log()->logStartOffset(), leader()->log()->logStartOffset());
        setPhase(copy, FetchPhase::Cutting, {start, offset});
        return {};
    }

    m_leader->noteFetch(copy.broker, offset, now());
    if (!m_state.inSync.contains(copy.broker) && m_leader->mayJoin(copy.broker, m_highWatermark)) {
        const Leadership grown = controller::withInSync(m_state, m_state.inSync | BrokerSet{copy.broker}, rules());
        if (auto adopted = adopt(grown, Origin::Paced); !adopted)
            return adopted;
        m_leader->noteJoin(copy.broker, now());
        m_context.changed(m_where);
    }
    answerFetch(copy);
    return {};
}

void ReplicaSet::answerFetch(Copy& copy)
{
    if (copy.replica.end() < leader()->end()) {
        m_leader->noteAnswer(copy.broker, now());
        return setPhase(copy, FetchPhase::Receiving, {copy.replica.end(), leader()->end()});
    }
    std::ignore = copy.replica.matchSegments(*leader());
    setPhase(copy, FetchPhase::Waiting);
}

/// As in Kafka 4, it stands still while too few are in sync, whatever acks the producers ask for. If the minimum has
/// just been lowered, it also waits until the controller has stored that nobody else is eligible.
bool ReplicaSet::mayWatermarkMove() const
{
    return m_state.inSync.size() >= rules().minInSync && m_state.eligible.isEmpty();
}

void ReplicaSet::advanceWatermark()
{
    watchLag();
    const auto lowest = leader() && mayWatermarkMove() ? m_leader->lowestEnd() : std::nullopt;
    if (!lowest || *lowest <= m_highWatermark)
        return;
    const Offset before = std::exchange(m_highWatermark, *lowest);
    tell(Kind::WatermarkMoved, *m_state.leader, {before, m_highWatermark});
    m_context.changed(m_where);
}

/// It looks each second, so that the window can count down, and only while somebody is behind.
void ReplicaSet::watchLag()
{
    std::optional<Milliseconds> longest;
    for (const Copy& copy : m_copies)
        longest = std::max(longest, leader() && m_mayWrite ? m_leader->lagOf(copy.broker, now()) : std::nullopt);
    if (!longest) {
        m_lagTimer = {};
    } else if (!m_lagTimer.isPending()) {
        const Milliseconds left = m_context.settings.maxLag - *longest;
        m_lagTimer = m_context.pacedClock.routinely(left > Milliseconds(0) ? std::min(left, second) : second,
                                                    [this] { dropLaggards(); });
    }
}

void ReplicaSet::dropLaggards()
{
    BrokerSet late;
    for (const Copy& copy : m_copies) {
        if (leader() && m_leader->lagOf(copy.broker, now()) >= m_context.settings.maxLag)
            late.add(copy.broker);
    }
    if (!late.isEmpty() && adopt(controller::withInSync(m_state, m_state.inSync - late, rules()), Origin::Paced)) {
        for (const int broker : late.list())
            m_leader->forget(broker);
    }
    advanceWatermark();
}

} // namespace minikafka

#include "core/kafka/partition/replica_fetcher.h"

#include "core/kafka/partition/replication.h"

namespace minikafka {

void ReplicaFetcher::setStep(FetchStep step)
{
    m_loop.phase = step.phase;
    m_loop.carried = step.offsets;
    m_arrival = {};
}

void ReplicaFetcher::start()
{
    if (phase() == FetchPhase::Idle)
        setStep({FetchPhase::Asking});
    else if (m_loop.tripTime != tripTime())
        m_arrival = {};
    run();
}

Milliseconds ReplicaFetcher::tripTime() const
{
    if (phase() == FetchPhase::Asking)
        return m_context.settings.pace / 2;
    return m_context.settings.pace + m_context.registry.at(m_replica.broker()).delay
           + m_context.registry.at(*m_replication.state().leader).delay;
}

void ReplicaFetcher::run(std::string_view fresh)
{
    // At full speed the trips happen inside this call. Other requests wait meanwhile, so there is a limit.
    constexpr int mostTripsAtOnce = 5;
    for (int trips = 0; phase() != FetchPhase::Idle && phase() != FetchPhase::Waiting && !m_arrival.isPending();
         ++trips) {
        m_loop.tripTime = tripTime();
        ++m_loop.trips;
        if (m_loop.tripTime > Milliseconds(0) || trips == mostTripsAtOnce)
            arriveAfter(m_loop.tripTime);
        else if (!arrive(fresh))
            arriveAfter(retryDelay);
    }
}

void ReplicaFetcher::arriveAfter(Milliseconds delay)
{
    Clock& clock = delay > Milliseconds(0) ? m_context.pacedClock : m_context.clock;
    m_arrival = clock.after(delay, [this] {
        if (!m_replication.replicas().isTopicThere() || (!m_replication.refresh() && !arrive({})))
            arriveAfter(retryDelay);
        run();
        m_replication.advanceWatermark();
    });
}

/// The end of a trip: the fetch reaches the leader, or the answer reaches the follower.
Result<void> ReplicaFetcher::arrive(std::string_view fresh)
{
    const Replica* leader = m_replication.leader();
    if (!leader || !m_replica.isUsable())
        return fail(ErrorCode::Unavailable, {}); // A disk has just failed. The next refresh acts on that.

    if (phase() == FetchPhase::Asking) {
        const auto answer = m_replication.serveFetch(m_replica);
        if (answer)
            setStep(*answer);
        return answer ? Result<void>{} : fail(answer.error());
    }

    const bool cuts = phase() == FetchPhase::Cutting;
    const OffsetRange offsets = m_loop.carried;
    const int broker = m_replica.broker();
    setStep({FetchPhase::Asking}); // Even after a failure, the next step is to ask again.
    auto done = cuts ? m_replica.cutAt(offsets.first) : m_replica.copyFrom(*leader, offsets.end, fresh);
    m_replica.noteProblem(done ? "" : concat("Broker ", broker, " cannot follow. ", done.error().message));
    if (done && cuts) {
        m_loop.lastCut = {m_replica.end(), offsets.end};
        ++m_loop.cuts;
        m_replication.announce(event::Replicated::Kind::Cut, broker, m_loop.lastCut, Origin::Broker);
    } else if (done) {
        const Offset first = std::max(offsets.first, m_replica.log()->logStartOffset());
        m_replication.announce(event::Replicated::Kind::Copied, broker, {first, m_replica.end()});
    }
    return done;
}

} // namespace minikafka

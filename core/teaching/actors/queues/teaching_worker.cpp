#include "core/teaching/actors/queues/teaching_worker.h"

#include "core/teaching/actors/value_fields.h"

namespace minikafka {

void TeachingWorker::stop(Origin origin)
{
    crash();
    m_health = Health::Stopped;
    group::Partitions all;
    for (int partition = 0; partition < m_context.cluster.partitionCount(m_context.topic); ++partition)
        all.insert({m_context.topic, partition});
    m_context.shares().releaseAll(origin, m_context.group, m_identity.memberId, all);
    m_context.shares().heartbeat(origin, {m_context.group, m_identity, group::leavingEpoch});
}

void TeachingWorker::crash()
{
    standStill();
    m_work.reset();
    m_health = Health::Crashed;
}

void TeachingWorker::setFrozen(bool isFrozen)
{
    const Milliseconds now = m_context.clock.uptime();
    m_health = isFrozen ? Health::Frozen : Health::Running;
    if (isFrozen) {
        m_frozenAt = now;
        return standStill();
    }
    if (m_work)
        m_work->began += now - m_frozenAt;
    carryOn();
}

void TeachingWorker::setProcessing(std::optional<Milliseconds> time)
{
    m_ownProcessing = time;
    settingsChanged();
}

void TeachingWorker::settingsChanged()
{
    if (m_work && m_health == Health::Running)
        armWorkTimer();
}

void TeachingWorker::dropWorkOn(int partition)
{
    if (!m_work || m_work->where.partition != partition)
        return;
    m_work.reset();
    pollAfter(Milliseconds(0));
}

void TeachingWorker::carryOn()
{
    heartbeat();
    if (m_work)
        armWorkTimer();
    else
        pollAfter(Milliseconds(0));
}

void TeachingWorker::standStill()
{
    stopWaiting();
    m_heartbeatTimer = {};
    m_workTimer = {};
    m_renewalTimer = {};
}

void TeachingWorker::stopWaiting()
{
    if (const auto id = std::exchange(m_wait, std::nullopt))
        m_context.cluster.groupProtocol()->stopWaiting(*id);
}

void TeachingWorker::heartbeat()
{
    // Kafka's clients wait 5 s. Ours are quicker, so that a class soon sees a new assignment.
    constexpr Milliseconds interval{1'000};
    m_heartbeatTimer = m_context.clock.routinely(interval, [this] {
        heartbeat();
        if (!m_work && !m_workTimer.isPending()) // The assignment may be new, or a partition may be back.
            poll();
    });

    const auto send = [this] {
        return m_context.shares().heartbeat(Origin::Paced,
                                            {m_context.group, m_identity, m_epoch, std::vector{m_context.topic}});
    };
    auto response = send();
    if (response.error != group::GroupError::None) { // It was silent for too long, so it joins again.
        m_epoch = group::joiningEpoch;
        response = send();
    }
    const group::Partitions assigned = response.assignment.value_or(group::Partitions{});
    m_assigned.assign(assigned.begin(), assigned.end());
    if (response.error == group::GroupError::None)
        m_epoch = response.identity.generation;
}

void TeachingWorker::pollAfter(Milliseconds delay)
{
    m_renewalTimer = {};
    if (m_health == Health::Running)
        m_workTimer = m_context.clock.after(delay, [this] { poll(); });
}

void TeachingWorker::poll()
{
    stopWaiting();
    const auto acquired = m_context.shares().acquire(Origin::Paced, {m_context.group, m_identity, m_assigned});
    if (m_health != Health::Running) // The request has found that the topic is gone.
        return;
    for (const Acquired& it : acquired.value_or(std::vector<Acquired>{})) {
        for (const AcquiredRecord& record : it.records())
            m_work = {it.where, record.offset, numberIn(record.payload.value, "amount"), m_context.clock.uptime()};
    }
    if (m_work) {
        m_lockedAt = m_work->began;
        return armWorkTimer();
    }
    const auto id = m_context.cluster.groupProtocol()->awaitRecords(
        {.partitions = m_assigned, .shareGroup = m_context.group}, [this] {
            m_wait.reset();
            pollAfter(Milliseconds(0));
        });
    m_wait = id ? std::optional(*id) : std::nullopt;
}

void TeachingWorker::armWorkTimer()
{
    const Milliseconds now = m_context.clock.uptime();
    const Milliseconds left = (m_work ? m_work->began : now) + processing() - now;
    m_workTimer = m_context.clock.after(std::max(left, Milliseconds(0)), [this] { finish(); });
    armRenewal();
}

void TeachingWorker::armRenewal()
{
    const Milliseconds due = m_lockedAt + (m_context.shares().configOf(m_context.group).lockDuration / 2);
    const auto renew = [this] { std::ignore = answer(Origin::Paced, AcknowledgeType::Renew); };
    m_renewalTimer = m_context.settings.renews
                         ? m_context.clock.after(std::max(due - m_context.clock.uptime(), Milliseconds(0)), renew)
                         : Timer();
}

void TeachingWorker::finish()
{
    if (!m_work)
        return;
    constexpr std::array answers{AcknowledgeType::Accept, AcknowledgeType::Release, AcknowledgeType::Reject};
    const Work work = *m_work;
    const auto type
        = work.amount ? AcknowledgeType::Accept : answers.at(static_cast<std::size_t>(m_context.settings.poison));
    const auto answered = answer(Origin::Paced, type);
    if (answered)
        return;
    Event event{Origin::Paced, work.where, m_context.group,
                event::Refused{std::string(nameOf(type)), answered.error().message}};
    if (answered.error().code == ErrorCode::Conflict)
        event.what = event::WorkerNews{event::WorkerNews::Kind::TooLate, name(), concat(work.offset)};
    m_context.events(event);
}

Result<void> TeachingWorker::answer(Origin origin, AcknowledgeType type)
{
    if (!m_work)
        return refuse(name(), " has no record.");
    const Work work = *m_work;
    if (type == AcknowledgeType::Renew) {
        auto renewed = acknowledge(origin, work, type);
        if (renewed) {
            m_lockedAt = m_context.clock.uptime();
            armRenewal();
        }
        return renewed;
    }

    if (type == AcknowledgeType::Accept)
        m_context.ledgers[work.where.partition].noteProcessed(work.offset, work.amount);
    m_work.reset();
    // After a release it rests a moment. So a class sees the record come back, and a waiting worker can get it.
    pollAfter(type == AcknowledgeType::Release ? std::min(processing() / 4, Milliseconds(400)) : Milliseconds(0));
    return acknowledge(origin, work, type);
}

Result<void> TeachingWorker::acknowledge(Origin origin, const Work& work, AcknowledgeType type) const
{
    return m_context.shares().acknowledge(
        origin, {m_context.group, m_identity.memberId, work.where, {{{work.offset, work.offset + 1}, type}}});
}

} // namespace minikafka

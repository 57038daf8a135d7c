#include "core/teaching/actors/teaching_member.h"

#include "core/base/text/text.h"

namespace minikafka {

using News = event::MemberNews::Kind;
using Phase = Membership::Phase;

TeachingMember::TeachingMember(const MemberContext& context, std::string name, std::vector<std::string> topics)
    : m_context(context)
    , m_membership(context.cluster, context.group, std::move(name), std::move(topics), false,
                   [this] {
                       m_stepDue = m_context.clock.uptime() + m_context.settings.pace;
                       m_hasFailedToCommit = false;
                       turnIn(m_context.settings.pace);
                   })
    , m_positions(context.cluster, context.events, context.group, Origin::Paced)
{
}

void TeachingMember::start()
{
    m_stepDue = m_context.clock.uptime();
    turnIn(Milliseconds(0));
    beatSoon();
}

/// One time round the loop.
void TeachingMember::turn()
{
    const auto alive = shared_from_this();
    if (m_isCommitting || !m_batch.empty())
        return; // Whichever it is takes the next turn when it is done.
    if (m_membership.topics().empty())
        return stop();
    if (m_membership.phase() == Phase::Refused) {
        tell(News::Refused, std::string(nameOf(m_membership.error())));
        return stop();
    }
    // The commit comes before the rebalance, so that whoever gets the partitions starts where we stopped.
    if (m_positions.hasUncommitted() && !m_hasFailedToCommit)
        return commit([this] { turnIn(Milliseconds(0)); });
    if (m_membership.hasStep())
        return takeProtocolStep();
    if (!m_hasFailedToCommit && m_membership.phase() != Phase::Syncing)
        poll();
}

void TeachingMember::turnIn(Milliseconds delay)
{
    if (m_health == Health::Running)
        m_turnTimer = m_context.clock.after(delay, [this] { turn(); });
}

void TeachingMember::takeProtocolStep()
{
    const Milliseconds now = m_context.clock.uptime();
    if (now < m_stepDue)
        return turnIn(m_stepDue - now);
    m_stepDue = now + m_context.settings.pace;
    m_hasFailedToCommit = false;
    turnIn(Milliseconds(0));
    m_membership.step(m_context.settings, [this](const Membership::Step& step) {
        using Kind = Membership::Step::Kind;
        m_positions.keepOnly(m_membership.owned());
        const std::string partitions = group::partitionsText(step.partitions, m_membership.topics().front());
        if (step.kind == Kind::GaveUp)
            tell(News::GaveUp, partitions);
        else if (step.kind == Kind::Revoked)
            tell(News::Revoked, partitions);
        else if (step.kind == Kind::Lost)
            tell(News::Lost, partitions);
        else if (step.kind == Kind::Rejoined)
            tell(News::Rejoined, partitions);
    });
}

void TeachingMember::poll()
{
    const auto polled = m_positions.poll(m_context.settings.maxPollRecords, m_context.settings.reset);
    for (const auto& [where, fetched] : polled) {
        Offset readFrom = fetched.startOffset;
        for (Record& record : fetched.records.records()) {
            const Offset next = record.offset + 1;
            m_batch.push_back({where, std::move(record), std::exchange(readFrom, next)});
        }
    }
    m_batchSize = std::ssize(m_batch);
    m_polledAt = m_context.clock.uptime();
    if (m_batch.empty() && m_positions.hasUncommitted())
        return turnIn(Milliseconds(0)); // It has learnt where it starts, or has passed a gap.
    if (m_batch.empty())
        return m_positions.wait([this] { turnIn(Milliseconds(0)); });

    m_positions.stopWaiting();
    if (!m_context.settings.commitsFirst)
        return processSoon();
    commit([this] {
        giveBack([this](const Job& job) { // What the broker did not let us claim, we must not process.
            const auto place = m_positions.places().find(job.where);
            return place == m_positions.places().end() || place->second.committed <= job.record.offset;
        });
        processSoon();
    });
}

void TeachingMember::commit(std::function<void()> next)
{
    m_isCommitting = true;
    m_positions.commit(m_membership.identity(), [weak = weak_from_this(),
                                                 next = std::move(next)](const Result<void>& done) {
        const auto self = weak.lock();
        if (!self || self->m_health >= Health::Crashed)
            return;
        self->m_isCommitting = false;
        if (!done && done.error().code == ErrorCode::Conflict) {
            self->tell(News::Fenced, done.error().message);
            self->m_membership.noteEviction();
        } else if (!done && done.error().code != ErrorCode::Unavailable && done.error().code != ErrorCode::NotFound) {
            self->m_context.events(
                {Origin::Paced, {}, self->m_context.group, event::Refused{"commit", done.error().message}});
        }
        self->m_hasFailedToCommit = !done;
        next();
    });
}

/// Quick records are taken several to a tick, and a tick always takes some time, or time would never move on.
void TeachingMember::processSoon()
{
    if (m_batch.empty())
        return turnIn(Milliseconds(0));
    if (m_health != Health::Running)
        return;
    constexpr Milliseconds shortestTick{50};
    const Milliseconds each = processing();
    const std::int64_t count = each == Milliseconds(0)
                                   ? std::ssize(m_batch)
                                   : std::clamp<std::int64_t>(shortestTick / each, 1, std::ssize(m_batch));
    m_workTimer = m_context.clock.after(std::max(each * count, Milliseconds(1)), [this, count] {
        for (std::int64_t done = 0; done < count && !m_batch.empty(); ++done)
            processSome();
        processSoon();
    });
}

void TeachingMember::processSome()
{
    const Job job = std::move(m_batch.front());
    m_batch.pop_front();
    m_context.process(job.where, job.record, {job.readFrom, job.record.offset});
}

void TeachingMember::giveBack(const std::function<bool(const Job&)>& which)
{
    std::for_each(m_batch.rbegin(), m_batch.rend(), [&](const Job& job) {
        if (which(job))
            m_positions.moveTo(job.where, job.readFrom);
    });
    m_batchSize -= static_cast<std::int64_t>(std::erase_if(m_batch, which));
}

void TeachingMember::beat()
{
    const auto alive = shared_from_this();
    beatSoon();
    const Milliseconds busyFor = m_context.clock.uptime() - m_polledAt;
    if (!m_batch.empty() && busyFor > m_context.settings.maxPollInterval && m_membership.phase() != Phase::Evicted) {
        tell(News::PollTimedOut, durationText(m_context.settings.maxPollInterval.count()));
        return m_membership.leave();
    }
    m_membership.heartbeat();
    const bool isStranded = m_batch.empty() && !m_positions.isWaiting() && !m_positions.places().empty();
    if ((std::exchange(m_hasFailedToCommit, false) || isStranded) && !m_turnTimer.isPending())
        turnIn(Milliseconds(0));
}

/// On the full second, so that all members' heartbeats are one tick of the clock.
void TeachingMember::beatSoon()
{
    constexpr Milliseconds second{1'000};
    m_beatTimer = m_context.clock.routinely(second - (m_context.clock.uptime() % second), [this] { beat(); });
}

void TeachingMember::stop()
{
    const auto alive = shared_from_this();
    giveBack([](const Job&) { return true; });
    halt(Health::Stopped);
    m_positions.commit(m_membership.identity(), [](const Result<void>&) {});
    m_positions.keepOnly({});
    m_membership.leave();
}

void TeachingMember::crash()
{
    halt(Health::Crashed);
    m_batch.clear();
    m_positions.keepOnly({});
}

void TeachingMember::setFrozen(bool isFrozen)
{
    if (isFrozen)
        return halt(Health::Frozen);
    m_health = Health::Running;
    beatSoon();
    if (!m_isCommitting)
        processSoon();
}

void TeachingMember::halt(Health health)
{
    m_health = health;
    m_turnTimer = {};
    m_workTimer = {};
    m_beatTimer = {};
    m_positions.stopWaiting();
}

void TeachingMember::setProcessing(std::optional<Milliseconds> time)
{
    m_ownProcessing = time;
    settingsChanged(false);
}

void TeachingMember::settingsChanged(bool needsRejoin)
{
    if (needsRejoin)
        m_membership.rejoinSoon();
    if (!m_isCommitting)
        processSoon(); // The record in hand starts again, at the new speed.
}

void TeachingMember::restartFrom(const TopicPartition& where, Offset committed)
{
    if (!m_positions.places().contains(where))
        return;
    giveBack([&](const Job& job) { return job.where == where; });
    m_positions.restartFrom(where, committed);
    turnIn(Milliseconds(0));
}

void TeachingMember::dropTopic(const std::string& topic)
{
    giveBack([&](const Job& job) { return job.where.topic == topic; });
    m_membership.dropTopic(topic);
    m_positions.keepOnly(m_membership.owned());
    turnIn(Milliseconds(0));
}

std::pair<std::int64_t, std::int64_t> TeachingMember::progress() const
{
    return {m_batch.empty() ? 0 : m_batchSize - std::ssize(m_batch), m_batch.empty() ? 0 : m_batchSize};
}

void TeachingMember::tell(News kind, std::string detail) const
{
    const auto& topics = m_membership.topics();
    m_context.events({Origin::Paced,
                      {topics.empty() ? "" : topics.front()},
                      m_context.group,
                      event::MemberNews{kind, name(), std::move(detail)}});
}

} // namespace minikafka

#include "core/kafka/client/poll_loop.h"

namespace minikafka {

using News = event::MemberNews::Kind;
using Phase = Membership::Phase;

PollLoop::PollLoop(Consumer& consumer, ClientContext context, Membership::Options member)
    : m_consumer(consumer)
    , m_context(context)
{
    m_consumer.subscribe(std::move(member), [this] {
        m_stepDue = m_context.clock.uptime() + m_consumer.config().pace;
        m_hasFailedToCommit = false;
        nextRoundIn(m_consumer.config().pace);
    });
}

void PollLoop::start(Application application)
{
    m_application = std::move(application);
    resume();
}

void PollLoop::runRound()
{
    const auto alive = m_application.owner.lock();
    const Membership& membership = m_consumer.membership();
    if (m_isCommitting || !m_batch.empty())
        return; // The next round starts when that commit or batch is finished.
    if (membership.topics().empty())
        return m_application.onEnd();
    if (membership.phase() == Phase::Refused) {
        m_consumer.report(Origin::Paced, News::Refused, std::string(nameOf(membership.error())));
        return m_application.onEnd();
    }
    // Commit before the rebalance, so that the next owner of the partitions starts where we stopped.
    if (!m_hasFailedToCommit && !m_consumer.uncommitted().empty())
        return commit([this] { nextRoundIn(Milliseconds(0)); });
    if (membership.hasStep())
        return takeRebalanceStep();
    if (!m_hasFailedToCommit && membership.phase() != Phase::Syncing)
        poll();
}

void PollLoop::nextRoundIn(Milliseconds delay)
{
    if (m_state == State::Running)
        m_roundTimer = m_context.clock.after(delay, [this] { runRound(); });
}

void PollLoop::takeRebalanceStep()
{
    const Milliseconds now = m_context.clock.uptime();
    if (now < m_stepDue)
        return nextRoundIn(m_stepDue - now);
    m_stepDue = now + m_consumer.config().pace;
    m_hasFailedToCommit = false;
    nextRoundIn(Milliseconds(0));
    m_consumer.rebalanceStep([this](const Membership::Step& step) {
        if (step.news)
            m_consumer.report(Origin::Paced, *step.news,
                              group::partitionsText(step.partitions, m_consumer.membership().topics().front()),
                              std::ssize(step.partitions));
    });
}

void PollLoop::poll()
{
    for (const auto& [where, fetched] : m_consumer.poll(Origin::Paced, m_consumer.config().maxPollRecords)) {
        Offset readFrom = fetched.startOffset;
        for (Record& record : fetched.records.records()) {
            const Offset next = record.offset + 1;
            m_batch.push_back({where, std::move(record), std::exchange(readFrom, next)});
        }
        m_application.onPassed(where, {readFrom, fetched.nextOffset});
    }
    m_batchSize = std::ssize(m_batch);
    m_polledAt = m_context.clock.uptime();
    if (m_batch.empty() && !m_consumer.uncommitted().empty())
        return nextRoundIn(Milliseconds(0)); // The poll found the first position, or passed a gap. Commit that.
    if (m_batch.empty())
        return m_consumer.waitForRecords([this] { nextRoundIn(Milliseconds(0)); });

    m_consumer.stopWaiting();
    if (!m_consumer.config().commitsFirst)
        return proceed();
    commit([this] {
        // If the commit failed, processing these records would break the promise of "at most once".
        giveBack([this](const PolledRecord& it) { return m_consumer.committed(it.where) <= it.record.offset; });
        proceed();
    });
}

void PollLoop::commit(std::function<void()> next)
{
    m_isCommitting = true;
    const auto onReply = [this, owner = m_application.owner, next = std::move(next)](const Result<void>& done) {
        const auto alive = owner.lock();
        if (!alive || m_state == State::Ended)
            return;
        m_isCommitting = false;
        Membership& membership = m_consumer.membership();
        if (!done && done.error().code == ErrorCode::Conflict) {
            m_consumer.report(Origin::Paced, News::Fenced, done.error().message);
            membership.noteEviction();
        } else if (!done && done.error().code != ErrorCode::Unavailable && done.error().code != ErrorCode::NotFound) {
            m_context.events(
                {Origin::Paced, {}, membership.groupName(), event::Refused{"commit", done.error().message}});
        }
        m_hasFailedToCommit = !done;
        next();
    };
    m_consumer.commit(Origin::Paced, m_consumer.uncommitted(), onReply);
}

PollLoop::PolledRecord PollLoop::take()
{
    PolledRecord next = std::move(m_batch.front());
    m_batch.pop_front();
    return next;
}

void PollLoop::proceed()
{
    if (m_isCommitting || m_state != State::Running)
        return;
    if (m_batch.empty())
        nextRoundIn(Milliseconds(0));
    else
        m_application.onRecords();
}

void PollLoop::giveBack(const std::function<bool(const PolledRecord&)>& matches)
{
    std::for_each(m_batch.rbegin(), m_batch.rend(), [&](const PolledRecord& it) {
        if (matches(it))
            m_consumer.seek(it.where, it.readFrom);
    });
    m_batchSize -= static_cast<std::int64_t>(std::erase_if(m_batch, matches));
}

void PollLoop::heartbeat()
{
    const auto alive = m_application.owner.lock();
    m_heartbeatTimer = atNextHeartbeat(m_context.clock, [this] { heartbeat(); });
    Membership& membership = m_consumer.membership();
    const Milliseconds limit = m_consumer.config().maxPollInterval;
    if (!m_batch.empty() && m_context.clock.uptime() - m_polledAt > limit && membership.phase() != Phase::Evicted) {
        m_consumer.report(Origin::Paced, News::PollTimedOut, durationText(limit.count()));
        return membership.leave();
    }
    membership.heartbeat();
    // Restart a loop that nothing else would wake: its commit failed, or the broker did not accept its wait.
    const bool isStalled = m_batch.empty() && !m_consumer.isWaiting() && !m_consumer.assignment().empty();
    if ((std::exchange(m_hasFailedToCommit, false) || isStalled) && !m_roundTimer.isPending())
        nextRoundIn(Milliseconds(0));
}

void PollLoop::close()
{
    const auto alive = m_application.owner.lock();
    giveBack([](const PolledRecord&) { return true; });
    halt(State::Ended);
    m_consumer.commit(Origin::Paced, m_consumer.uncommitted(), [](const Result<void>&) {});
    m_consumer.assign({});
    m_consumer.membership().leave();
}

void PollLoop::abort()
{
    halt(State::Ended);
    m_batch.clear();
    m_consumer.assign({});
}

void PollLoop::halt(State state)
{
    m_state = state;
    m_roundTimer = {};
    m_heartbeatTimer = {};
    m_consumer.stopWaiting();
}

void PollLoop::resume()
{
    m_state = State::Running;
    m_heartbeatTimer = atNextHeartbeat(m_context.clock, [this] { heartbeat(); });
    proceed();
}

void PollLoop::restartFrom(const TopicPartition& where, Offset committed)
{
    if (!m_consumer.isAssigned(where))
        return;
    giveBack([&](const PolledRecord& it) { return it.where == where; });
    m_consumer.seekToCommitted(where, committed);
    nextRoundIn(Milliseconds(0));
}

void PollLoop::dropTopic(const std::string& topic)
{
    Membership& membership = m_consumer.membership();
    if (!membership.hasTopic(topic))
        return;
    giveBack([&](const PolledRecord& it) { return it.where.topic == topic; });
    membership.dropTopic(topic);
    m_consumer.assign(membership.owned());
    nextRoundIn(Milliseconds(0));
}

} // namespace minikafka

#include "core/kafka/client/membership.h"

#include "core/kafka/client/classic_membership.h"
#include "core/kafka/client/consumer_membership.h"

namespace minikafka {

Timer atNextHeartbeat(Clock& clock, std::function<void()> action)
{
    constexpr Milliseconds second{1'000};
    return clock.routinely(second - (clock.uptime() % second), std::move(action));
}

std::unique_ptr<Membership> Membership::make(Context context)
{
    if (context.config.protocol == group::Type::Consumer)
        return std::make_unique<ConsumerMembership>(std::move(context));
    return std::make_unique<ClassicMembership>(std::move(context));
}

void Membership::step(const std::function<void(const Step&)>& onStep)
{
    if (m_phase != Phase::Evicted)
        return advance(onStep);
    m_phase = Phase::MustJoin;
    m_identity = {{}, -1, m_identity.instanceId};
    onStep({event::MemberNews::Kind::Lost, std::exchange(m_owned, {})});
}

Membership::Step Membership::takeGiven()
{
    group::Partitions revoked = std::exchange(m_owned, m_given);
    std::erase_if(revoked, [&](const TopicPartition& it) { return m_owned.contains(it); });
    return revoked.empty() ? Step{} : Step{event::MemberNews::Kind::Revoked, std::move(revoked)};
}

void Membership::handle(group::GroupError error)
{
    using group::GroupError;
    m_error = error;
    if (error == GroupError::RebalanceInProgress)
        enter(Phase::MustJoin);
    else if (error == GroupError::UnknownMemberId || error == GroupError::IllegalGeneration
             || error == GroupError::FencedMemberEpoch)
        noteEviction();
    else
        enter(Phase::Refused);
}

void Membership::leave(bool forGood)
{
    m_connection = std::make_shared<char>();
    m_phase = Phase::Evicted;
    sendGoodbye(isStatic() && !forGood);
}

void Membership::noteEviction()
{
    leave(); // The group may still have our member id, in a newer generation.
    m_context.onChange();
}

void Membership::dropTopic(const std::string& topic)
{
    if (std::erase(m_context.options.topics, topic) == 0)
        return;
    for (group::Partitions* partitions : {&m_owned, &m_given})
        std::erase_if(*partitions, [&](const TopicPartition& it) { return it.topic == topic; });
    rejoinSoon();
}

void Membership::enter(Phase phase)
{
    m_phase = phase;
    m_context.onChange();
}

} // namespace minikafka

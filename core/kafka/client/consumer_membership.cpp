#include "core/kafka/client/consumer_membership.h"

namespace minikafka {

void ConsumerMembership::advance(const std::function<void(const Step&)>& onStep)
{
    const bool joins = std::exchange(m_phase, Phase::Stable) == Phase::MustJoin;
    onStep(joins ? Step{} : takeGiven());
    send(joins ? group::joiningEpoch : m_identity.generation);
}

void ConsumerMembership::send(int epoch)
{
    const auto response
        = coordinator().consumerHeartbeat(groupName(), {.identity = {m_identity.memberId, epoch, m_identity.instanceId},
                                                        .client = clientInfo(),
                                                        .rebalanceTimeout = m_config.maxPollInterval,
                                                        .topics = topics(),
                                                        .assignor = m_config.remoteAssignor,
                                                        .owned = m_owned,
                                                        .sessionTimeout = m_config.sessionTimeout});
    if (m_phase == Phase::Evicted)
        return; // The broker answered a commit first, and that answer has ended the membership.
    if (response.error != group::GroupError::None)
        return handle(response.error);

    m_identity = response.identity;
    m_given = response.assignment.value_or(m_given);
    if (const Phase next = m_given == m_owned ? Phase::Stable : Phase::Assigned; next != m_phase)
        enter(next);
}

void ConsumerMembership::sendGoodbye(bool keepsPlace)
{
    const int epoch = keepsPlace ? group::awayEpoch : group::leavingEpoch;
    if (!m_identity.memberId.empty())
        coordinator().consumerHeartbeat(groupName(), {{m_identity.memberId, epoch, m_identity.instanceId}});
}

} // namespace minikafka

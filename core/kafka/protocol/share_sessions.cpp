#include "core/kafka/protocol/share_sessions.h"

#include "core/kafka/protocol/share_messages.h"

namespace minikafka::wire {

tl::expected<std::shared_ptr<ShareSession>, Fault> ShareSessions::enter(const std::shared_ptr<Peer>& peer,
                                                                        const std::string& group,
                                                                        const std::string& memberId, int epoch)
{
    const Key key{group, memberId, peer->broker};
    std::shared_ptr<ShareSession> session = m_sessions.contains(key) ? m_sessions.at(key) : nullptr;
    if (session && session->peer->user->id() != peer->user->id())
        return tl::unexpected(Fault{Code::GroupAuthorizationFailed, "That session is somebody else's."});
    if (epoch == SessionRequest::opening) {
        if (session)
            session->isOpen = false;
        else if (m_sessions.size() >= limits::maxShareSessions)
            return tl::unexpected(Fault{Code::ShareSessionLimitReached});
        return m_sessions[key] = std::make_shared<ShareSession>(ShareSession{group, memberId, peer});
    }
    if (!session)
        return tl::unexpected(Fault{Code::ShareSessionNotFound});
    if (epoch != SessionRequest::closing && epoch != session->nextEpoch)
        return tl::unexpected(
            Fault{Code::InvalidShareSessionEpoch, concat("The next epoch is ", session->nextEpoch, ".")});
    session->nextEpoch = (session->nextEpoch % INT32_MAX) + 1;
    return session;
}

void ShareSessions::close(const std::shared_ptr<ShareSession>& session)
{
    if (!std::exchange(session->isOpen, false))
        return;
    group::Partitions partitions;
    for (const auto& [id, partition] : session->partitions) {
        if (const auto topic = m_broker.logs().known(id))
            partitions.insert({topic->name(), partition});
    }
    m_broker.shareProtocol()->releaseAll(Origin::Kafka, session->group, session->memberId, partitions);
    m_sessions.erase({session->group, session->memberId, session->peer->broker});
}

void ShareSessions::closeAbandoned()
{
    std::vector<std::shared_ptr<ShareSession>> abandoned;
    for (const auto& [key, session] : m_sessions) {
        if (!session->peer->isOpen)
            abandoned.push_back(session);
    }
    for (const auto& session : abandoned)
        close(session);
}

} // namespace minikafka::wire

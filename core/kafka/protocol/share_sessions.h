// A *share session* is what one broker remembers of one worker's fetches: the partitions that it reads, and the number
// of its next request. So a request names only what has changed, and a lost or repeated request is noticed.
//
// When a session closes, or its connection does, the records that the worker still holds are released at once.
#pragma once

#include "core/kafka/broker/broker.h"
#include "core/kafka/protocol/peer.h"
#include "core/kafka/protocol/protocol.h"

#include <map>
#include <set>
#include <tuple>

namespace minikafka::wire {

struct ShareSession {
    std::string group;
    std::string memberId;
    std::shared_ptr<Peer> peer;
    int nextEpoch = 1;
    std::set<std::pair<TopicId, int>> partitions = {};
    bool isOpen = true;
};

class ShareSessions {
public:
    explicit ShareSessions(Broker& broker) : m_broker(broker) {}

    /// Opens a session for epoch 0. For any other epoch, finds it and checks that epoch.
    tl::expected<std::shared_ptr<ShareSession>, Fault>
    enter(const std::shared_ptr<Peer>& peer, const std::string& group, const std::string& memberId, int epoch);
    void close(const std::shared_ptr<ShareSession>& session);
    /// Call it when a connection has closed.
    void closeAbandoned();

private:
    using Key = std::tuple<std::string, std::string, int>; ///< The group, the member and the broker.

    Broker& m_broker;
    std::map<Key, std::shared_ptr<ShareSession>> m_sessions;
};

} // namespace minikafka::wire

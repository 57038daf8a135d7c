// Sends the recorded requests of a real consumer, from joining its group to leaving it, to the handlers that serve the
// Kafka port. The responses are not recorded: our broker makes them.
#pragma once

#include "core/kafka/protocol/service.h"

namespace minikafka::wire {

class Replay {
public:
    /// Sends the next `count` requests, or as many as are left. Returns a line for each.
    Result<std::string> send(Service& service, std::int64_t count);

private:
    std::shared_ptr<Peer> m_peer = std::make_shared<Peer>();
    std::size_t m_next = 0;
    /// The member id that our broker has assigned. It replaces the id in the recording.
    std::shared_ptr<std::string> m_memberId = std::make_shared<std::string>();
};

} // namespace minikafka::wire

// Plays what a real consumer said, from joining its group to leaving it, to the same handlers that serve the port.
// Only the requests are recorded. The answers are made afresh.
#pragma once

#include "core/kafka/protocol/service.h"

namespace minikafka::wire {

class Replay {
public:
    Replay();

    /// Sends the next `count` requests, or as many as are left. Returns a line for each.
    Result<std::string> send(Service& service, std::int64_t count);

private:
    std::shared_ptr<Peer> m_peer;
    std::size_t m_next = 0;
    /// The id that this broker has given, to stand in for the one in the recording.
    std::shared_ptr<std::string> m_memberId = std::make_shared<std::string>();
};

} // namespace minikafka::wire

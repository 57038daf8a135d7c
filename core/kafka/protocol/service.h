// The entry point for Kafka clients: it takes a request frame and delivers a response frame. It has no socket, so a
// lesson can replay a real client's requests through the same handlers.
#pragma once

#include "core/kafka/broker/broker.h"
#include "core/kafka/protocol/protocol.h"
#include "core/kafka/protocol/traffic.h"

namespace minikafka::wire {

/// Returns every type of request that we support, in the order of their API keys.
[[nodiscard]] std::vector<Api> servedApis();

class Service {
public:
    Service(Broker& served, Clock& wall, const EventSink& sink, bool watched);

    /// `request` is a frame without its size. `deliver` is called once, now or later, unless the peer leaves first.
    void serve(const std::shared_ptr<Peer>& peer, std::string_view request, Deliver deliver);

    Broker& broker;
    Clock& clock;
    const EventSink& events;
    const bool isWatched;
    Traffic traffic;
    std::int64_t requestCount = 0;
};

} // namespace minikafka::wire

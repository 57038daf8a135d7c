// The entry point for Kafka clients: it takes a request frame and delivers a response frame. It has no socket, so a
// lesson can replay a real client's requests through the same handlers.
#pragma once

#include "core/kafka/broker/broker.h"
#include "core/kafka/protocol/peer.h"
#include "core/kafka/protocol/protocol.h"
#include "core/kafka/protocol/share_sessions.h"

namespace minikafka::wire {

/// Returns every type of request that we support, in the order of their API keys.
[[nodiscard]] std::vector<Api> servedApis();

struct Observation;

struct Service {
    /// `request` is a frame without its size. `deliver` is called once, now or later, unless the peer leaves first.
    void serve(const std::shared_ptr<Peer>& peer, std::string_view request, Deliver deliver);

    Broker& broker;
    Clock& clock;
    const EventSink& events;
    /// Called just before a request's response is delivered. If the handler returns without a response, it is also
    /// called at that moment, with `isWaiting` set. It may change only `tag`. If it is empty, nothing is collected.
    std::function<void(Observation&)> observer = {};
    std::int64_t requestCount = 0;
    ShareSessions shareSessions{broker};
};

} // namespace minikafka::wire

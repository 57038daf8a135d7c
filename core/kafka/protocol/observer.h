// Lets other code watch the requests and responses of a Service. Without an observer, nothing is collected.
#pragma once

namespace minikafka::wire {

struct Observation;

class Observer {
public:
    virtual ~Observer() = default;

    /// Called just before a request's response is delivered. If the handler returns without a response, it is also
    /// called at that moment, with `isWaiting` set. The observer may change only `tag`.
    virtual void observe(Observation& seen) = 0;
};

} // namespace minikafka::wire

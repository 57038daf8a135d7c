// Serves a session's HTTP requests. Each request that has an effect is recorded as a command that can be replayed.
#pragma once

#include "core/adapters/http/router.h"
#include "core/teaching/session/recording.h"

namespace minikafka {

class HttpRequests {
public:
    HttpRequests(http::Target target, Recorder& recorder, const EventSink& events)
        : m_target(target)
        , m_recorder(recorder)
        , m_events(events)
    {
    }

    void serve(const http::Request& request, http::Respond respond);
    /// Serves a request that comes from the console or a script. Replies with the body of the response.
    void perform(const HttpCall& call, bool isTyped, Reply<std::string> reply);
    /// The events show whether a request has had an effect.
    void observe(const Event& event);

private:
    http::Target m_target;
    Recorder& m_recorder;
    const EventSink& m_events;
    std::uint64_t m_effects = 0;       ///< Counts the events that a client caused, except refusals.
    std::uint64_t m_waitingWrites = 0; ///< Counts the writes that had to wait for replicas.
    std::string m_lastCreated;         ///< The topic that the current request has created, if any.
};

} // namespace minikafka

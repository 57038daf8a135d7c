#include "core/teaching/session/http_requests.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"

namespace minikafka {
namespace {

/// A long poll is recorded when it is answered, so its replay has nothing to wait for.
std::string replayableTarget(std::string_view target)
{
    const auto path = target.substr(0, target.find('?'));
    std::string kept(path);
    for (const std::string& field : splitAt(target.substr(std::min(path.size() + 1, target.size())), '&')) {
        if (!field.empty() && !lowerCased(percentDecoded(field)).starts_with("wait_ms="))
            append(kept, kept.size() == path.size() ? "?" : "&", field);
    }
    std::string plain;
    for (const char& c : kept)
        plain += c > ' ' && c < 0x7F ? std::string(1, c) : percentEncoded({&c, 1});
    return plain;
}

HttpCall replayable(const HttpCall& call)
{
    const std::string method = equalsIgnoringCase(call.method, "POST")     ? "POST"
                               : equalsIgnoringCase(call.method, "DELETE") ? "DELETE"
                               : equalsIgnoringCase(call.method, "PATCH")  ? "PATCH"
                                                                           : "GET";
    const std::string body = decodeText(call.body).value_or("");
    const bool isJson = !json::findError(body, {.depth = json::maxDepth + 3}); // If not, the route ignored it.
    return {method, replayableTarget(call.target), isJson ? json::compact(body) : ""};
}

} // namespace

void HttpRequests::serve(const http::Request& request, http::Respond respond)
{
    // A script has no class. If muting removes a member, or closing a vote writes records, that is a separate request.
    if (!m_recorder.listener || http::isAboutClass(request))
        return http::route(m_target, request, std::move(respond));

    m_lastCreated.clear();
    const auto call = std::make_shared<std::optional<HttpCall>>(
        HttpCall{std::string(request.method), std::string(request.target), std::string(request.body)});
    const auto recordOnce = [this, call] {
        if (const auto made = std::exchange(*call, std::nullopt))
            m_recorder.record({command::Request{replayable(*made)}, {}});
    };
    const std::uint64_t waitingWrites = m_waitingWrites;
    http::route(m_target, request,
                [this, recordOnce, effects = m_effects, respond = std::move(respond)](http::Response response) {
                    if (response.status < 400 && m_effects != effects)
                        recordOnce();
                    else if (!m_lastCreated.empty()) // A basic route makes its topic even if it then refuses the rest.
                        m_recorder.record({command::Request{{"POST", "/topics/" + m_lastCreated}}, {}});
                    m_lastCreated.clear();
                    respond(std::move(response));
                });
    if (m_waitingWrites != waitingWrites)
        recordOnce(); // Its records are in the log now, whenever and however it is answered.
}

void HttpRequests::perform(const HttpCall& call, bool isTyped, Reply<std::string> reply)
{
    const auto pending = std::make_shared<Reply<std::string>>(std::move(reply));
    const std::uint64_t waitingWrites = m_waitingWrites;
    serve({call.method, call.target, call.body},
          [this, isTyped, name = concat(call.method, " ", shortened(call.target, 60)),
           pending](const http::Response& response) {
              const auto answer = std::exchange(*pending, {});
              const std::string cause = response.problem.empty() ? response.body : response.problem;
              if (response.status >= 400)
                  m_events({isTyped ? Origin::Http : Origin::Window, {}, {}, event::Refused{name, cause}});
              if (answer && response.status < 400)
                  answer(response.body);
              else if (answer)
                  answer(fail(response.status == 404 ? ErrorCode::NotFound : ErrorCode::InvalidArgument,
                              concat("HTTP ", response.status, ": ", cause)));
          });
    // In a script, time passes only during a wait command. If this command waited, the followers would never fetch.
    if (*pending && m_waitingWrites != waitingWrites)
        std::exchange(*pending, {})("Appended. The answer waits for the followers.");
}

void HttpRequests::observe(const Event& event)
{
    if (event.origin != Origin::Broker && !event.as<event::Refused>() && !event.as<event::Spoke>())
        ++m_effects;
    if (const auto* outcome = event.as<event::ProduceOutcome>();
        outcome && outcome->kind == event::ProduceOutcome::Kind::Waiting)
        ++m_waitingWrites;
    if (event.origin == Origin::Http && event.as<event::TopicCreated>())
        m_lastCreated = event.where.topic;
}

} // namespace minikafka

#include "core/http/router.h"

#include "core/http/exchange.h"
#include "core/http/openapi_document.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

namespace minikafka::http {
namespace {

void describeApi(Exchange& exchange)
{
    exchange.respond({200, std::string(openApiDocument)});
}

struct Route {
    std::string_view method;
    std::array<std::string_view, 7> path; ///< Its parts, then empty ones.
    void (*serve)(Exchange&);
};

constexpr auto routes = std::to_array<Route>({
    {"POST", {"topics", "{topic}", "produce"}, produce},
    {"GET", {"topics", "{topic}", "consume"}, consume},
    {"POST", {"topics", "{topic}", "commit"}, commit},
    {"POST", {"topics", "{topic}", "produce-batch"}, produceBatch},
    {"POST", {"topics", "{topic}", "roll"}, roll},
    {"POST", {"topics", "{topic}", "clean"}, clean},
    {"GET", {"topics", "{topic}", "groups"}, listGroups},
    {"GET", {"topics", "{topic}", "groups", "{group}"}, groupState},
    {"DELETE", {"topics", "{topic}", "groups", "{group}"}, deleteGroup},
    {"POST", {"topics", "{topic}", "groups", "{group}", "members"}, joinGroup},
    {"GET", {"topics", "{topic}", "groups", "{group}", "members", "{id}", "poll"}, pollAsMember},
    {"POST", {"topics", "{topic}", "groups", "{group}", "members", "{id}", "commit"}, commitAsMember},
    {"DELETE", {"topics", "{topic}", "groups", "{group}", "members", "{id}"}, leaveGroup},
    {"GET", {"topics", "{topic}", "members", "{id}", "poll"}, pollAsMember},
    {"POST", {"topics", "{topic}", "members", "{id}", "commit"}, commitAsMember},
    {"DELETE", {"topics", "{topic}", "members", "{id}"}, leaveGroup},
    {"GET", {"topics", "{topic}"}, describeTopic},
    {"POST", {"topics", "{topic}"}, createTopic},
    {"PATCH", {"topics", "{topic}"}, alterTopic},
    {"DELETE", {"topics", "{topic}"}, deleteTopic},
    {"GET", {"topics"}, listTopics},
    {"POST", {"topics", "{topic}", "elect-preferred"}, electPreferredLeaders},
    {"GET", {"brokers"}, listBrokers},
    {"PATCH", {"brokers"}, configureBrokers},
    {"POST", {"brokers", "elect-preferred"}, electPreferredLeaders},
    {"POST", {"brokers", "{id}", "stop"}, actOnBroker},
    {"POST", {"brokers", "{id}", "start"}, actOnBroker},
    {"POST", {"brokers", "{id}", "pause"}, actOnBroker},
    {"POST", {"brokers", "{id}", "resume"}, actOnBroker},
    {"POST", {"brokers", "{id}", "slow"}, actOnBroker},
    {"GET", {"openapi.json"}, describeApi},
});

using Parts = std::array<std::string, 7>;

/// Splits first and decodes afterwards, so that a group's name may hold a '/', written %2F.
std::optional<Parts> split(std::string_view path)
{
    Parts parts;
    while (path.ends_with('/'))
        path.remove_suffix(1);
    for (std::size_t i = 0; path.starts_with('/'); ++i) {
        const auto part = path.substr(1, path.find('/', 1) - 1);
        if (part.empty() || i == parts.size())
            return std::nullopt;
        parts.at(i) = percentDecoded(part);
        path.remove_prefix(part.size() + 1);
    }
    return parts;
}

bool matches(const Route& candidate, const Parts& parts)
{
    return std::equal(parts.begin(), parts.end(), candidate.path.begin(), [](const std::string& part, auto wanted) {
        return wanted.starts_with('{') ? !part.empty() : equalsIgnoringCase(part, wanted);
    });
}

} // namespace

void route(Cluster& cluster, const Request& request, Respond respond, HostedMembers* members)
{
    const auto path = request.target.substr(0, request.target.find('?'));
    const auto query = request.target.substr(std::min(path.size() + 1, request.target.size()));
    const auto method = request.method == "HEAD" ? "GET" : request.method;
    auto parts = split(path);

    std::string allowed;
    for (const Route& candidate : routes) {
        if (!parts || !matches(candidate, *parts))
            continue;
        if (!equalsIgnoringCase(candidate.method, method)) {
            append(allowed, allowed.empty() ? "" : ", ", candidate.method);
            continue;
        }
        Exchange exchange(cluster, request, query, std::move(respond));
        exchange.root = candidate.path[0];
        exchange.topic = std::move(parts->at(1));
        exchange.action = candidate.path[2];
        (candidate.path[3] == "{id}" ? exchange.member : exchange.group) = std::move(parts->at(3));
        if (candidate.path[5] == "{id}")
            exchange.member = std::move(parts->at(5));
        exchange.members = members;
        return candidate.serve(exchange);
    }

    Response refusal = allowed.empty() ? errorResponse(404, "Not Found") : errorResponse(405, "Method Not Allowed");
    refusal.problem = allowed.empty() ? "No route has that path; GET /openapi.json lists them."
                                      : concat("That path takes ", allowed, "; curl chooses a method with -X.");
    refusal.allow = std::move(allowed);
    respond(std::move(refusal));
}

std::vector<std::string> routeNames()
{
    std::vector<std::string> names;
    for (const Route& known : routes) {
        std::string name = concat(known.method, " ");
        for (const std::string_view part : known.path)
            append(name, part.empty() ? "" : "/", part);
        names.push_back(std::move(name));
    }
    return names;
}

} // namespace minikafka::http

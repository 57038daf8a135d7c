#include "core/adapters/http/route.h"
#include "core/adapters/http/topic_ids.h"

namespace minikafka::http {
namespace {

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
    return path.empty() ? std::optional(std::move(parts)) : std::nullopt;
}

bool matches(const Route& candidate, const Parts& parts)
{
    return std::equal(parts.begin(), parts.end(), candidate.path.begin(), [](const std::string& part, auto wanted) {
        return wanted.starts_with('{') ? !part.empty() : equalsIgnoringCase(part, wanted);
    });
}

Act actOf(const Request& request)
{
    const auto parts = split(request.target.substr(0, request.target.find('?')));
    const auto method = request.method == "HEAD" ? "GET" : request.method;
    for (const Route& candidate : allRoutes()) {
        if (parts && equalsIgnoringCase(candidate.method, method) && matches(candidate, *parts))
            return candidate.act;
    }
    return Act::TeacherOnly;
}

/// A request with `topic_id` is for that very topic. It must not create it again, nor reach a later one of its name.
Refusal refusalOfTopicId(const Exchange& exchange)
{
    const auto id = exchange.query.typed("topic_id");
    const TopicIds* ids = exchange.request.topicIds;
    if (!id || !ids || ids->isCurrent(exchange.topic, toInteger(*id).value_or(-1)))
        return std::nullopt;
    return errorResponse(404, "Nothing was done: the topic has been deleted or replaced, or the broker has restarted.");
}

} // namespace

const std::vector<Route>& allRoutes()
{
    static const std::vector<Route> all = [] {
        std::vector<Route> joined;
        for (const auto table :
             {produceRoutes, consumerRoutes, memberRoutes, queueRoutes, topicRoutes, brokerRoutes, transactionRoutes,
              metricsRoutes, peekRoutes, guestRoutes, voteRoutes, workRoutes, pageRoutes})
            std::ranges::copy(table(), std::back_inserter(joined));
        return joined;
    }();
    return all;
}

bool isForAnybody(const Request& request)
{
    return actOf(request) == Act::Public;
}

bool isAboutClass(const Request& request)
{
    const std::string_view root = request.target.substr(0, request.target.find_first_of("/?", 1));
    return equalsIgnoringCase(root, "/guests") || equalsIgnoringCase(root, "/vote")
           || equalsIgnoringCase(root, "/work");
}

bool onlyLooks(const Request& request)
{
    if (request.method == "POST" && request.target.starts_with("/topics")) // Nearly all of a flood, at no cost.
        return false;
    const Act act = actOf(request);
    return act == Act::Public || act == Act::Look || isAboutClass(request);
}

void route(const Target& target, const Request& request, Respond respond)
{
    const auto path = request.target.substr(0, request.target.find('?'));
    const auto query = request.target.substr(std::min(path.size() + 1, request.target.size()));
    const auto method = request.method == "HEAD" ? "GET" : request.method;
    auto parts = split(path);

    std::string allowed;
    for (const Route& candidate : allRoutes()) {
        if (!parts || !matches(candidate, *parts))
            continue;
        if (!equalsIgnoringCase(candidate.method, method)) {
            append(allowed, allowed.empty() ? "" : ", ", candidate.method);
            continue;
        }
        Exchange exchange(target, request, query, std::move(respond));
        exchange.root = candidate.path[0];
        exchange.topic = std::move(parts->at(1));
        exchange.action = candidate.path[2];
        exchange.groupAction = candidate.path[4];
        (candidate.path[3] == "{id}" ? exchange.member : exchange.group) = std::move(parts->at(3));
        if (candidate.path[5] == "{id}")
            exchange.member = std::move(parts->at(5));
        if (exchange.refuse(refusalOf(candidate.act, exchange)) || exchange.refuse(refusalOfTopicId(exchange)))
            return;
        if (exchange.screen.isUp())
            exchange.respond = exchange.screen.checking(
                std::move(exchange.respond), candidate.act == Act::Read ? std::optional(exchange.topic) : std::nullopt);
        return candidate.serve(exchange);
    }

    Response refusal = allowed.empty() ? errorResponse(404, "Not Found") : errorResponse(405, "Method Not Allowed");
    refusal.problem = allowed.empty() ? "No route has that path; GET /openapi.json lists them."
                                      : concat("That path takes ", allowed, "; curl chooses a method with -X.");
    refusal.headers = allowed.empty() ? "" : concat("Allow: ", allowed, "\r\n");
    respond(std::move(refusal));
}

} // namespace minikafka::http

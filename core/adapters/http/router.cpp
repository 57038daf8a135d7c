#include "core/adapters/http/router.h"

#include "core/adapters/http/guest_rules.h"
#include "core/adapters/http/topic_ids.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::http {
namespace {

struct Route {
    std::string_view method;
    std::array<std::string_view, 7> path; ///< Its parts, then empty ones.
    void (*serve)(Exchange&);
    Act act = Act::Teach;
};

constexpr auto routes = std::to_array<Route>({
    {"POST", {"topics", "{topic}", "produce"}, produce, Act::Store},
    {"GET", {"topics", "{topic}", "consume"}, consume, Act::Read},
    {"POST", {"topics", "{topic}", "commit"}, commit, Act::Write},
    {"POST", {"topics", "{topic}", "produce-batch"}, produceBatch, Act::Store},
    {"POST", {"topics", "{topic}", "roll"}, roll},
    {"POST", {"topics", "{topic}", "clean"}, clean},
    {"GET", {"topics", "{topic}", "groups"}, listGroups, Act::Look},
    {"GET", {"topics", "{topic}", "groups", "{group}"}, groupState, Act::Read},
    {"DELETE", {"topics", "{topic}", "groups", "{group}"}, deleteGroup},
    {"POST", {"topics", "{topic}", "groups", "{group}", "members"}, joinGroup, Act::Join},
    {"GET", {"topics", "{topic}", "groups", "{group}", "members", "{id}", "poll"}, pollAsMember, Act::ReadAsMember},
    {"POST",
     {"topics", "{topic}", "groups", "{group}", "members", "{id}", "commit"},
     commitAsMember,
     Act::WriteAsMember},
    {"DELETE", {"topics", "{topic}", "groups", "{group}", "members", "{id}"}, leaveGroup, Act::ReadAsMember},
    {"GET", {"topics", "{topic}", "members", "{id}", "poll"}, pollAsMember, Act::ReadAsMember},
    {"POST", {"topics", "{topic}", "members", "{id}", "commit"}, commitAsMember, Act::WriteAsMember},
    {"DELETE", {"topics", "{topic}", "members", "{id}"}, leaveGroup, Act::ReadAsMember},
    {"GET", {"topics", "{topic}"}, describeTopic, Act::Look},
    {"POST", {"topics", "{topic}"}, createTopic, Act::Write},
    {"PATCH", {"topics", "{topic}"}, alterTopic},
    {"DELETE", {"topics", "{topic}"}, deleteTopic},
    {"GET", {"topics"}, listTopics, Act::Look},
    {"POST", {"topics", "{topic}", "share"}, shareTopic},
    {"POST", {"topics", "{topic}", "unshare"}, shareTopic},
    {"POST", {"topics", "{topic}", "elect-preferred"}, electPreferredLeaders},
    {"GET", {"brokers"}, listBrokers, Act::Look},
    {"PATCH", {"brokers"}, configureBrokers},
    {"POST", {"brokers", "elect-preferred"}, electPreferredLeaders},
    {"POST", {"brokers", "{id}", "stop"}, actOnBroker},
    {"POST", {"brokers", "{id}", "start"}, actOnBroker},
    {"POST", {"brokers", "{id}", "pause"}, actOnBroker},
    {"POST", {"brokers", "{id}", "resume"}, actOnBroker},
    {"POST", {"brokers", "{id}", "slow"}, actOnBroker},
    {"GET", {"topics", "{topic}", "peek"}, peek, Act::Look},
    {"POST", {"join"}, joinClass, Act::Look},
    {"GET", {"me"}, describeSelf, Act::Look},
    {"GET", {"guests"}, listGuests},
    {"POST", {"guests", "freeze"}, freezeGuests},
    {"POST", {"guests", "unfreeze"}, freezeGuests},
    {"POST", {"guests", "{guest}", "mute"}, muteGuest},
    {"POST", {"guests", "{guest}", "unmute"}, muteGuest},
    {"GET", {"openapi.json"}, describeApi, Act::Welcome},
    {"GET", {"docs"}, showDocsPage, Act::Welcome},
    {"GET", {}, showStudentPage, Act::Welcome},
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
    const auto* found = std::find_if(routes.begin(), routes.end(), [&](const Route& it) {
        return parts && equalsIgnoringCase(it.method, request.method == "HEAD" ? "GET" : request.method)
               && matches(it, *parts);
    });
    return found == routes.end() ? Act::Teach : found->act;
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

bool isForAnybody(const Request& request)
{
    return actOf(request) == Act::Welcome;
}

bool onlyLooks(const Request& request)
{
    if (request.method == "POST" && request.target.starts_with("/topics")) // Nearly all of a flood, at no cost.
        return false;
    const Act act = actOf(request);
    return act == Act::Welcome || act == Act::Look;
}

void route(const Target& target, const Request& request, Respond respond)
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
        Exchange exchange(target, request, query, std::move(respond));
        exchange.root = candidate.path[0];
        exchange.topic = std::move(parts->at(1));
        exchange.action = candidate.path[2];
        (candidate.path[3] == "{id}" ? exchange.member : exchange.group) = std::move(parts->at(3));
        if (candidate.path[5] == "{id}")
            exchange.member = std::move(parts->at(5));
        auto refusal = refusalOf(candidate.act, exchange);
        if (refusal = refusal ? refusal : refusalOfTopicId(exchange); refusal)
            return exchange.respond(std::move(*refusal));
        if (exchange.screen.isUp())
            exchange.respond = exchange.screen.checking(
                std::move(exchange.respond), candidate.act == Act::Read ? std::optional(exchange.topic) : std::nullopt);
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
        names.push_back(name.ends_with(' ') ? name + "/" : name);
    }
    return names;
}

} // namespace minikafka::http

// The routes with which curl joins a group, polls, commits and leaves. See hosted_members.h.
#include "core/adapters/http/hosted_members.h"
#include "core/adapters/http/route.h"

namespace minikafka::http {
namespace {

using MemberStatus = HostedMembers::Status;

std::string memberJson(const std::string& start, const MemberStatus& it)
{
    return concat(start, R"(,"group":)", json::quote(it.group), R"(,"member_id":)", json::quote(it.name),
                  R"(,"rebalancing":)", truth(it.isRebalancing), R"(,"generation":)", it.generation,
                  R"(,"assignment":)", partitionsJson(it.owned));
}

void readJoinOptions(Fields& fields, HostedMembers::JoinRequest& request)
{
    request.name = fields.string("name").value_or(request.name);
    if (const auto typed = fields.string("assignor")) {
        if (const auto assignor = group::findAssignor(*typed))
            request.config.assignor = *assignor;
        else
            fields.complain("assignor", "enum", R"(assignor must be "range", "roundrobin" or "cooperative-sticky")");
    }
    for (const std::string_view name : {"auto.offset.reset", "auto_offset_reset"}) {
        const auto typed = fields.string(name);
        if (typed && (equalsIgnoringCase(*typed, "earliest") || equalsIgnoringCase(*typed, "latest")))
            request.config.reset = equalsIgnoringCase(*typed, "latest") ? OffsetReset::Latest : OffsetReset::Earliest;
        else if (typed)
            fields.complain(name, "enum", concat(name, R"( must be "earliest" or "latest")"));
    }
    request.config.isolation = isolationIn(fields, request.config.isolation);
    if (const auto list = fields.member("topics"); list && list->type() == json::Type::Array) {
        for (json::Members elements(*list); const auto element = elements.next();) {
            if (element->value.type() == json::Type::String)
                request.topics.push_back(element->value.string());
            else
                fields.complain("topics", "string_type", "topics must be a list of names in double quotes");
        }
    } else if (const auto names = fields.string("topics")) {
        for (const std::string& name : splitAt(*names, ','))
            request.topics.emplace_back(trimmed(name));
    }
    const std::vector<std::string> known{
        "name", "assignor", "auto.offset.reset", "auto_offset_reset", "isolation.level", "isolation_level", "topics"};
    for (const Fields::Field& field : fields.all()) {
        if (std::ranges::count(known, lowerCased(field.name)) == 0)
            fields.refuse(shortened(field.name, 60), "is no option of a member." + didYouMean(field.name, known));
    }
}

bool refuseIfUnready(const Exchange& exchange)
{
    constexpr auto why = "In front of a real cluster this server keeps no members. Join with a Kafka client.";
    return exchange.members ? exchange.refuseIfProblems() : exchange.refuse(errorResponse(400, why));
}

HostedMembers::Address addressOf(const Exchange& exchange)
{
    return {exchange.topic, exchange.group, exchange.member};
}

void joinGroup(Exchange& exchange)
{
    HostedMembers::JoinRequest request{exchange.group, {exchange.topic}};
    readJoinOptions(exchange.query, request);
    if (auto body = exchange.hasBody() ? exchange.body("?name=ada") : std::nullopt)
        readJoinOptions(*body, request);
    if (refuseIfUnready(exchange))
        return;
    std::set<std::string> seen;
    std::erase_if(request.topics, [&](const std::string& topic) { return !seen.insert(topic).second; });
    const auto print = [start = exchange.replyStart(), topic = exchange.topic, guests = exchange.request.guests,
                        guest = exchange.request.guest](const MemberStatus& it) {
        if (guest)
            guests->noteMember(*guest, it.name, topic);
        return memberJson(start, it) + "}";
    };
    const auto reply = exchange.replyWith<MemberStatus>(print);
    // Describe the topic first. If somebody copied its folder in by hand, that makes the broker load it.
    exchange.cluster.describeTopic(exchange.topic, [members = exchange.members, request, reply](const auto& topic) {
        reply(topic ? members->join(request) : fail(topic.error()));
    });
}

void pollAsMember(Exchange& exchange)
{
    const std::int64_t limit = exchange.limit();
    const Milliseconds wait = exchange.maxWait();
    const auto pollId = exchange.query.integer("poll_id", {0, INT64_MAX});
    for (const std::string_view name : {"partition", "offset"})
        exchange.query.refuse(name, "is not a member's to choose: it reads what it owns, from its position");
    if (refuseIfUnready(exchange))
        return;

    const auto print = [start = exchange.replyStart()](const MemberStatus& it) {
        std::string out = memberJson(start, it) + R"(,"partitions":[)";
        for (const auto& [where, fetched] : it.polled) {
            append(out, out.ends_with('[') ? "" : ",", whereJson(where));
            appendFetched(out, fetched);
        }
        return out + "]}";
    };
    exchange.members->poll(addressOf(exchange), limit, pollId,
                           {{}, wait, wait.count() > 0 ? exchange.request.isAbandoned : nullptr},
                           exchange.replyWith<MemberStatus>(print));
}

void commitAsMember(Exchange& exchange)
{
    auto body = exchange.hasBody() ? exchange.body("?partition=0&next_offset=3") : std::nullopt;
    Fields& fields = body && !body->all().empty() ? *body : exchange.query;
    std::optional<std::pair<TopicPartition, Offset>> offset;
    if (!fields.all().empty()) {
        fields.require("next_offset");
        offset = {exchange.where(body ? &*body : nullptr), fields.integer("next_offset").value_or(0)};
        offset->first.topic = fields.string("topic").value_or(exchange.topic);
    }
    if (refuseIfUnready(exchange))
        return;
    const auto print = [start = exchange.replyStart()](const MemberStatus& it) {
        std::string out = memberJson(start, it) + R"(,"committed":[)";
        for (const auto& [where, next] : it.committed)
            append(out, out.ends_with('[') ? "" : ",", whereJson(where), R"(,"committed_offset":)", next, "}");
        return out + "]}";
    };
    exchange.members->commit(addressOf(exchange), offset, exchange.replyWith<MemberStatus>(print));
}

void leaveGroup(Exchange& exchange)
{
    if (refuseIfUnready(exchange))
        return;
    exchange.replyWith<MemberStatus>([start = exchange.replyStart()](const MemberStatus& it) {
        return concat(start, R"(,"group":)", json::quote(it.group), R"(,"member_id":)", json::quote(it.name),
                      R"(,"status":"left"})");
    })(exchange.members->leave(addressOf(exchange)));
}

} // namespace

std::vector<Route> memberRoutes()
{
    return {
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
    };
}

} // namespace minikafka::http

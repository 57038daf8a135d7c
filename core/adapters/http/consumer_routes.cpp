#include "core/adapters/http/route.h"

namespace minikafka::http {
namespace {

std::string memberJson(const MemberDescription& member)
{
    return concat(R"({"member_id":)", json::quote(asUtf8(member.clientId)), R"(,"leader":)", truth(member.isLeader),
                  R"(,"assignment":)", partitionsJson(member.assigned),
                  member.instanceId.empty() ? "" : R"(,"instance_id":)" + json::quote(member.instanceId),
                  member.target ? concat(R"(,"epoch":)", member.epoch, R"(,"target":)", partitionsJson(*member.target))
                                : "",
                  "}");
}

/// If the group has no commit on a partition, both that partition's lag and the total lag are null.
std::string groupJson(const std::string& name, const GroupDescription& group, std::span<const GroupInfo> commits,
                      const std::vector<PartitionInfo>& partitions)
{
    std::vector<GroupInfo> byPartition(partitions.size());
    for (const GroupInfo& it : commits)
        byPartition.at(static_cast<std::size_t>(it.partition)) = it;
    std::optional<std::int64_t> total = 0;
    std::string offsets;
    for (const PartitionInfo& partition : partitions) {
        const GroupInfo& standing = byPartition.at(static_cast<std::size_t>(partition.partition));
        const auto& commit = standing.committed;
        const auto lag = commit && !partition.isOffline ? std::optional(partition.lagFrom(*commit)) : std::nullopt;
        total = total && lag ? std::optional(*total + *lag) : std::nullopt;
        append(offsets, offsets.empty() ? "" : ",", R"({"partition":)", partition.partition, R"(,"committed_offset":)",
               numberOrNull(commit), R"(,"high_watermark":)", figureJson(partition, partition.highWatermark),
               R"(,"lag":)", numberOrNull(lag), troubleJson(partition, standing.isCommitLost), "}");
    }

    const std::string generation = concat(
        group.generation == unknownGeneration ? "" : concat(R"(,"generation":)", group.generation), R"(,"assignor":)",
        json::quote(asUtf8(group.protocol)), group.type == group::Type::Consumer ? R"(,"protocol":"consumer")" : "");
    return concat(R"({"group":)", json::quote(name), R"(,"state":")", nameOf(group.state), "\"",
                  group.members.empty() ? "" : generation, R"(,"members":)",
                  group.hasUnknownMembers ? "null" : listJson(group.members, memberJson), R"(,"lag":)",
                  numberOrNull(total), R"(,"offsets":[)", offsets, "]}");
}

/// For a muted guest: reads from the group's committed offset without naming the group, so the window does not show it.
void fetchUnseen(Cluster& cluster, FetchRequest request, Reply<FetchResponse> reply)
{
    request.clientId.clear();
    const auto group = std::exchange(request.group, std::nullopt);
    if (!group || request.offset || request.time)
        return cluster.fetch(httpCaller, std::move(request), std::move(reply));
    const auto fetchFromCommit = [&cluster, request, reply](const Result<CommittedResponse>& state) mutable {
        if (!state)
            return reply(fail(state.error()));
        request.offset = state->committed;
        cluster.fetch(httpCaller, request, reply);
    };
    cluster.committed(httpCaller, request.where, *group, fetchFromCommit);
}

void consume(Exchange& exchange)
{
    constexpr std::int64_t roomForOtherFields = 4096;

    Fields& query = exchange.query;
    const auto group = query.typed("group");
    FetchRequest request;
    request.clientId = exchange.clientId();
    request.offset = query.integer("offset");
    request.maxRecords = exchange.limit();
    request.maxBytes = limits::maxFetchBytes - roomForOtherFields;
    request.maxWait = exchange.maxWait();
    request.time = query.integer("ts_ms");
    request.isolation = isolationIn(query);
    if (request.offset)
        query.refuse("ts_ms", "and offset both say where to start. Give one of them");
    request.where = exchange.where();
    if (exchange.refuseIfProblems())
        return;
    const bool isMuted = exchange.request.guest && exchange.request.guest->info.isMuted;
    if (group && !group->empty()) {
        if (!isMuted && exchange.refuse(refusalOfGroup(exchange, *group, Act::Read)))
            return;
        request.group = exchange.screen.groupOnCluster(*group);
    }
    if (request.maxWait.count() > 0)
        request.isAbandoned = exchange.request.isAbandoned;

    auto print = [start = concat(exchange.replyStart(request.where), R"(,"group":)",
                                 group ? json::quote(*group) : "null")](const FetchResponse& fetched) {
        std::string out;
        out.reserve(start.size() + static_cast<std::size_t>(fetched.records.sizeBytes()) + 128);
        out += start;
        appendFetched(out, fetched);
        return out;
    };
    auto reply = exchange.replyWith<FetchResponse>(std::move(print));
    if (isMuted)
        fetchUnseen(exchange.cluster, std::move(request), std::move(reply));
    else
        exchange.cluster.fetch(httpCaller, std::move(request), std::move(reply));
}

void commit(Exchange& exchange)
{
    CommitRequest request;
    request.isReset = true; // So the window's consumer of this group also moves to the new offset.
    if (auto body = exchange.body(R"({"group":"analytics","next_offset":0})")) {
        body->require("group");
        request.group = body->string("group").value_or("");
        body->require("next_offset");
        request.nextOffset = body->integer("next_offset").value_or(0);
        request.where = exchange.where(&*body);
    }
    if (exchange.refuseIfProblems() || exchange.refuse(refusalOfGroup(exchange, request.group, Act::Write)))
        return;

    std::string reply = concat(exchange.replyStart(request.where), R"(,"group":)", json::quote(request.group),
                               R"(,"committed_offset":)", request.nextOffset, "}");
    request.group = exchange.screen.groupOnCluster(request.group);
    exchange.cluster.commit(httpCaller, std::move(request), exchange.replyWithText(std::move(reply)));
}

void groupState(Exchange& exchange)
{
    const TopicPartition where = exchange.where();
    if (exchange.refuseIfProblems())
        return;
    const auto print = [start = concat(exchange.replyStart(where), R"(,"group":)", json::quote(exchange.group))](
                           const CommittedResponse& state) {
        const Offset committed = state.committed.value_or(state.partition.logStartOffset);
        return concat(start, R"(,"committed_offset":)", committed, R"(,"high_watermark":)",
                      figureJson(state.partition, state.partition.highWatermark), R"(,"lag":)",
                      figureJson(state.partition, state.partition.lagFrom(committed)), troubleJson(state.partition),
                      "}");
    };
    exchange.cluster.committed(httpCaller, where, exchange.screen.groupOnCluster(exchange.group),
                               exchange.replyWith<CommittedResponse>(print));
}

void listGroups(Exchange& exchange)
{
    const auto print = [start = exchange.replyStart(), screen = exchange.screen](const GroupsResponse& listed) {
        std::string out = start + R"(,"groups":[)";
        for (auto first = listed.groups.begin(); first != listed.groups.end();) {
            const auto end = std::find_if(first, listed.groups.end(),
                                          [&](const GroupInfo& it) { return it.group != first->group; });
            const auto known = std::partition_point(
                listed.memberships.begin(), listed.memberships.end(),
                [&](const GroupDescription& it) { return NaturalOrder()(it.group, first->group); });
            if (const auto name = screen.groupAsShown(first->group))
                append(out, out.ends_with('[') ? "" : ",",
                       groupJson(*name, known == listed.memberships.end() ? GroupDescription{first->group} : *known,
                                 {first, end}, listed.partitions));
            first = end;
        }
        return out + "]}";
    };
    exchange.cluster.listGroups(exchange.topic, exchange.replyWith<GroupsResponse>(print));
}

void deleteGroup(Exchange& exchange)
{
    exchange.query.refuse("partition", "is not supported here: this forgets the group on the whole topic");
    if (exchange.refuseIfProblems())
        return;
    std::string reply
        = concat(exchange.replyStart(), R"(,"group":)", json::quote(exchange.group), R"(,"status":"deleted"})");
    exchange.cluster.deleteGroup(httpCaller, exchange.topic, exchange.group, exchange.replyWithText(std::move(reply)));
}

} // namespace

std::vector<Route> consumerRoutes()
{
    return {
        {"GET", {"topics", "{topic}", "consume"}, consume, Act::Read},
        {"POST", {"topics", "{topic}", "commit"}, commit, Act::Write},
        {"GET", {"topics", "{topic}", "groups"}, listGroups, Act::Look},
        {"GET", {"topics", "{topic}", "groups", "{group}"}, groupState, Act::Read},
        {"DELETE", {"topics", "{topic}", "groups", "{group}"}, deleteGroup},
    };
}

} // namespace minikafka::http

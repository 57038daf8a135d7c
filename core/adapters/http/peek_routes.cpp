// The data for the student page: some records of one partition, and a group's offsets. The window shows nothing of it.
#include "core/adapters/http/route.h"
#include "core/adapters/http/topic_ids.h"
#include "core/base/text/byte_formats.h"

namespace minikafka::http {
namespace {

std::string glimpseOf(const NullableBytes& bytes)
{
    constexpr std::size_t longest = 200;
    return bytes ? json::quote(labelOfBytes(*bytes, longest)) : "null";
}

std::string cellJson(const Record& it)
{
    return concat(R"({"offset":)", it.offset, R"(,"key":)", glimpseOf(it.payload.key), R"(,"value":)",
                  glimpseOf(it.payload.value), "}");
}

std::string standingsJson(const GroupsResponse& listed, const std::optional<std::string>& group)
{
    std::vector<GroupInfo> commits(listed.partitions.size());
    for (const GroupInfo& it : listed.groups) {
        if (it.group == group)
            commits.at(static_cast<std::size_t>(it.partition)) = it;
    }
    return listJson(listed.partitions, [&](const PartitionInfo& it) {
        const GroupInfo& commit = commits.at(static_cast<std::size_t>(it.partition));
        return concat(R"({"partition":)", it.partition, R"(,"log_start_offset":)", figureJson(it, it.logStartOffset),
                      R"(,"high_watermark":)", figureJson(it, it.highWatermark), R"(,"committed_offset":)",
                      numberOrNull(commit.committed), troubleJson(it, commit.isCommitLost), "}");
    });
}

std::string membershipJson(const GroupDescription& group, const std::optional<std::string>& member)
{
    const auto found = std::ranges::find_if(group.members, [&](const auto& it) { return it.clientId == member; });
    return concat(R"(,"state":")", nameOf(group.state), R"(","members":)", group.members.size(), R"(,"assignment":)",
                  found == group.members.end() ? "null" : partitionsJson(found->assigned));
}

std::string queueJson(const Exchange& exchange, const std::string& group)
{
    const auto known = exchange.cluster.describeShareGroup(group, exchange.topic);
    std::int64_t lag = 0;
    for (const SharePartitionInfo& it : known ? known->partitions : std::vector<SharePartitionInfo>())
        lag += it.lag.value_or(0);
    return concat(R"({"group":)", json::quote(group), R"(,"lag":)", lag, "}");
}

void peek(Exchange& exchange)
{
    constexpr std::int64_t maxBytes = std::int64_t(256) << 10;
    FetchRequest request{exchange.where()};
    request.where.partition = std::max(request.where.partition, 0);
    request.offset = exchange.query.integer("offset", {0, INT64_MAX});
    request.maxRecords = exchange.limit();
    request.maxBytes = maxBytes;
    const auto named = exchange.query.typed("group");
    const auto group = named ? std::optional(exchange.screen.groupOnCluster(*named)) : std::nullopt;
    const auto member = exchange.query.typed("member");
    const auto timeout = exchange.query.integer("session_timeout_ms", {6'000, 300'000});
    if (exchange.refuseIfProblems())
        return;
    if (exchange.request.guest && member && timeout)
        exchange.request.guests->noteHeartbeat(*exchange.request.guest, *member, Milliseconds(*timeout));

    std::string membership = group ? membershipJson(exchange.cluster.describeGroup(*group), member) : "";
    if (const auto queues = exchange.cluster.shareGroupsOn(exchange.topic); !queues.empty())
        append(membership, R"(,"queues":)",
               listJson(queues, [&](const std::string& it) { return queueJson(exchange, it); }));
    exchange.cluster.groupOffsets(
        exchange.topic, group,
        [=, &cluster = exchange.cluster, start = exchange.replyStart(), ids = exchange.request.topicIds,
         respond = std::move(exchange.respond)](const Result<GroupsResponse>& listed) mutable {
            if (!listed)
                return respond(errorResponse(listed.error()));
            if (ids)
                append(start, R"(,"topic_id":)", ids->idOf(request.where.topic));
            const auto number = static_cast<std::size_t>(request.where.partition);
            if (!request.offset && number < listed->partitions.size())
                request.offset = listed->partitions[number].lastStableOffset() - request.maxRecords;
            append(start, R"(,"partitions":)", standingsJson(*listed, group), membership, R"(,"partition":)", number);
            if (number < listed->partitions.size() && listed->partitions[number].isOffline)
                return respond({200, start + R"(,"start_offset":null,"next_offset":null,"cells":[]})"});
            cluster.peek(request, [start, respond](const Result<FetchResponse>& read) {
                if (!read)
                    return respond(errorResponse(read.error()));
                respond(
                    {200, concat(start, R"(,"start_offset":)", read->startOffset, R"(,"next_offset":)",
                                 read->nextOffset, R"(,"cells":)", listJson(read->records.records(), cellJson), "}")});
            });
        });
}

} // namespace

std::vector<Route> peekRoutes()
{
    return {{"GET", {"topics", "{topic}", "peek"}, peek, Act::Look}};
}

} // namespace minikafka::http

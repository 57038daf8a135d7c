#include "core/adapters/http/exchange.h"

#include "core/adapters/http/body_hints.h"
#include "core/adapters/http/guests.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::http {

std::string figureJson(const PartitionInfo& partition, std::int64_t figure)
{
    return partition.hasKnownEnds() ? concat(figure) : "null";
}

std::string troubleJson(const PartitionInfo& partition, bool isCommitLost)
{
    return concat(partition.isOffline ? R"(,"offline":true)" : "", isCommitLost ? R"(,"commit_lost":true)" : "");
}

Exchange::Exchange(const Target& target, const Request& incoming, std::string_view queryText, Respond responder)
    : cluster(target.cluster)
    , members(target.members)
    , sharesTopicsOneByOne(target.sharesTopicsOneByOne)
    , request(incoming)
    , screen(incoming.guest && sharesTopicsOneByOne ? GuestScreen(incoming) : GuestScreen())
    , respond(std::move(responder))
    , query(Fields::ofQuery(queryText, problems))
{
}

bool Exchange::hasBody() const
{
    return !trimmed(request.body).empty();
}

std::optional<Fields> Exchange::body(std::string_view example, std::size_t wrapping)
{
    constexpr std::string_view location = "\"body\"";
    auto decoded = decodeText(request.body);
    m_bodyText = decoded ? std::move(*decoded) : std::string(request.body); // What is not text is not JSON either.
    const auto text = trimmed(m_bodyText);

    if (text.empty() || text == "null")
        problems.add("missing", location, "The request has no body." + workingCommand(example));
    else if (const auto error = json::findError(m_bodyText, {.depth = json::maxDepth + wrapping}))
        problems.add("json_invalid", concat(location, ",", error->position),
                     likelyCause(m_bodyText, *error) + workingCommand(example));
    else if (json::Value(text).type() != json::Type::Object)
        problems.add("model_attributes_type", location, "The body must be a JSON object." + workingCommand(example));
    else
        return Fields::ofObject(json::Value(text), std::string(location), problems);
    return std::nullopt;
}

TopicPartition Exchange::where(Fields* bodyFields)
{
    constexpr Fields::Bounds bounds{0, INT32_MAX};
    auto partition = query.integer("partition", bounds);
    if (const auto given = bodyFields ? bodyFields->member("partition") : std::nullopt;
        given && given->type() != json::Type::Null)
        partition = bodyFields->integer("partition", bounds);
    return {topic, static_cast<int>(partition.value_or(anyPartition))};
}

bool Exchange::refuseIfProblems() const
{
    if (!problems.isEmpty())
        respond(problems.response());
    return !problems.isEmpty();
}

std::string Exchange::replyStart() const
{
    std::string start = R"({"topic":)";
    json::appendQuoted(start, topic);
    return start;
}

std::string Exchange::replyStart(const TopicPartition& where) const
{
    const bool hasSeveral = where.partition != anyPartition && cluster.partitionCount(topic) > 1;
    return replyStart() + (hasSeveral ? concat(R"(,"partition":)", where.partition) : "");
}

std::string Exchange::workingCommand(std::string_view example) const
{
    const std::string url = concat("http://", request.host, "/", root, topic.empty() ? "" : "/", percentEncoded(topic),
                                   !member.empty()  ? concat("/members/", percentEncoded(member), "/commit")
                                   : !group.empty() ? concat("/groups/", percentEncoded(group), "/members")
                                                    : concat(action.empty() ? "" : "/", action));
    const std::string pass = request.guest ? concat(" --oauth2-bearer ", request.guest->credential) : "";
    if (example.starts_with('?'))
        return concat(" This works in any shell: curl -X POST \"", url, example, "\"", pass);
    const std::string target = concat(equalsIgnoringCase(request.method, "PATCH") ? "-X PATCH " : "", url, pass);
    return concat(" In bash: curl ", target, " -d '", example, "'   In cmd: curl ", target, " -d \"",
                  replaced(example, "\"", "\\\""), "\"   In PowerShell: '", example, "' | curl.exe ", target,
                  " -d '@-'");
}

} // namespace minikafka::http

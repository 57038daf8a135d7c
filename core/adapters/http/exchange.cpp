#include "core/adapters/http/exchange.h"

namespace minikafka::http {
namespace {

/// A student's first curl command usually fails in the shell, before it is sent: cmd keeps the single quotes,
/// PowerShell eats the double ones, a word processor curls them. "Invalid JSON" would not help, so we guess the cause.
std::string likelyCause(std::string_view body, const json::SyntaxError& error)
{
    const auto contains = [&](std::string_view part) { return body.find(part) != std::string_view::npos; };
    const auto text = trimmed(body);
    const auto atError = body.substr(error.position - std::min<std::size_t>(error.position, 2), 5);
    const auto nearError = [&](std::string_view part) { return atError.find(part) != std::string_view::npos; };

    if (error.kind == json::SyntaxError::Kind::TooDeep || error.kind == json::SyntaxError::Kind::LoneSurrogate)
        return concat("The body is refused: ", json::describe(error, body), ".");
    if (!decodeText(body))
        return "The body is not UTF-8. It may be Windows-1252, which Windows shells and older editors use for accents "
               "and curly quotes, or UTF-16 with no byte order mark: save it as UTF-8, or write \\u00e9 for an "
               "accented e.";
    if (text.starts_with('\''))
        return "The body starts with a single quote. Windows cmd passes single quotes on and drops the double ones: "
               "there, put the body in double quotes and write \\\" inside it.";
    if (nearError("“") || nearError("”") || nearError("‘") || nearError("’") || (!contains("\"") && contains("”")))
        return "The body has curly quotes, as a word processor or a slide makes them. JSON needs straight ones.";
    if (text.starts_with('{') && contains("'") && !contains("\""))
        return "The body has single quotes around its names, as Python prints them. JSON needs double quotes.";
    if (text.starts_with("{\\"))
        return "The body has backslashes before its quotes. Only Windows cmd needs those; in bash and PowerShell 7, "
               "leave them out.";
    if (text.starts_with('{') && contains(":") && !contains("\""))
        return "The body has lost its double quotes. The shell removed them, as Windows PowerShell does, and bash too "
               "unless the whole body is inside single quotes.";
    if (!text.starts_with('{') && contains("="))
        return "The body looks like a form, such as key=k1&value=7. It must be JSON.";
    if (json::isPythonJson(body))
        return "The body has NaN or Infinity, which JSON cannot hold. Send null or a string instead.";
    return concat("The body is not valid JSON: ", json::describe(error, body), ".");
}

} // namespace

const char* truth(bool value)
{
    return value ? "true" : "false";
}

std::string numberOrNull(std::optional<std::int64_t> number)
{
    return number ? concat(*number) : "null";
}

std::string whereJson(const TopicPartition& where)
{
    return concat(R"({"topic":)", json::quote(where.topic), R"(,"partition":)", where.partition);
}

std::string partitionsJson(const group::Partitions& partitions)
{
    return listJson(partitions, [](const TopicPartition& where) { return whereJson(where) + "}"; });
}

Isolation isolationIn(Fields& fields, Isolation otherwise)
{
    for (const std::string_view name : {"isolation_level", "isolation.level"}) {
        const auto typed = fields.string(name);
        if (!typed)
            continue;
        for (const Isolation level : {Isolation::ReadCommitted, Isolation::ReadUncommitted}) {
            if (replaced(lowerCased(trimmed(*typed)), "-", "_") == nameOf(level))
                return level;
        }
        fields.complain(name, "enum", concat(name, R"( must be "read_committed" or "read_uncommitted")"));
    }
    return otherwise;
}

void appendFetched(std::string& out, const FetchResponse& fetched)
{
    append(out, R"(,"start_offset":)", fetched.startOffset, R"(,"next_offset":)", fetched.nextOffset,
           R"(,"high_watermark":)", fetched.highWatermark,
           fetched.lastStableOffset ? concat(R"(,"last_stable_offset":)", *fetched.lastStableOffset) : "",
           R"(,"messages":[)");
    fetched.records.appendJsonTo(out);
    out += "]}";
}

std::string idsJson(const std::vector<int>& brokers)
{
    return listJson(brokers, [](int id) { return concat(id); });
}

std::string moveJson(const PartitionInfo& partition)
{
    if (!partition.isBeingReassigned())
        return {};
    return concat(R"(,"adding":)", idsJson(partition.adding.list()), R"(,"removing":)",
                  idsJson(partition.removing.list()));
}

std::string figureJson(const PartitionInfo& partition, std::int64_t figure)
{
    return partition.hasKnownEnds() ? concat(figure) : "null";
}

std::string troubleJson(const PartitionInfo& partition, bool isCommitLost)
{
    return concat(partition.isOffline ? R"(,"offline":true)" : "", isCommitLost ? R"(,"commit_lost":true)" : "");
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
    constexpr Bounds bounds{0, INT32_MAX};
    auto partition = query.integer("partition", bounds);
    if (bodyFields && bodyFields->isGiven("partition"))
        partition = bodyFields->integer("partition", bounds);
    return {topic, static_cast<int>(partition.value_or(anyPartition))};
}

bool Exchange::refuse(Refusal refusal) const
{
    if (refusal)
        respond(std::move(*refusal));
    return refusal.has_value();
}

std::string Exchange::replyStart(const TopicPartition& where) const
{
    const bool hasSeveral = where.partition != anyPartition && cluster.partitionCount(topic) > 1;
    return replyStart() + (hasSeveral ? concat(R"(,"partition":)", where.partition) : "");
}

std::string Exchange::clientId() const
{
    constexpr std::size_t longest = 40;
    if (request.guest)
        return request.guest->info.label();
    const std::string_view program
        = request.userAgent.substr(0, std::min(request.userAgent.find_first_of("/ "), longest));
    if (program == "Mozilla") // Every browser starts with this word, and so does PowerShell.
        return request.userAgent.find("PowerShell") == std::string_view::npos ? "browser" : "PowerShell";
    return program.empty() ? "HTTP client" : asUtf8(program);
}

std::string Exchange::workingCommand(std::string_view example) const
{
    std::string rest = action.empty() ? "" : concat("/", action);
    if (action == "queues")
        append(rest, "/", percentEncoded(group), groupAction.empty() ? "" : "/", groupAction);
    else if (!member.empty())
        rest = concat("/members/", percentEncoded(member), "/commit");
    else if (!group.empty())
        rest = concat("/groups/", percentEncoded(group), "/members");
    const std::string url
        = concat("http://", request.host, "/", root, topic.empty() ? "" : "/", percentEncoded(topic), rest);
    const std::string pass = request.guest ? concat(" --oauth2-bearer ", request.guest->credential) : "";
    if (example.starts_with('?'))
        return concat(" This works in any shell (in PowerShell, type curl.exe): curl -X POST \"", url, example, "\"",
                      pass);
    const std::string target = concat(equalsIgnoringCase(request.method, "PATCH") ? "-X PATCH " : "", url, pass);
    return concat(" In bash: curl ", target, " -d '", example, "'   In cmd: curl ", target, " -d \"",
                  replaced(example, "\"", "\\\""), "\"   In PowerShell: '", example, "' | curl.exe ", target,
                  " -d '@-'");
}

} // namespace minikafka::http

#include "core/teaching/commands/curl.h"

#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/kafka/record/record_json.h"
#include "core/teaching/actors/queues/worker_settings.h"

namespace minikafka {
namespace {

HttpCall produceCall(const std::string& topicPath, const event::Appended& appended)
{
    const std::vector<Payload>& payloads = appended.payloads;
    const std::string query = appended.acks == Acks::All ? "" : concat("?acks=", nameOf(appended.acks));
    if (payloads.size() == 1)
        return {"POST", topicPath + "/produce" + query, payloadJson(payloads.front())};
    return {"POST", topicPath + "/produce-batch" + query,
            concat(R"({"records":[)", joined(payloads, ",", payloadJson), "]}")};
}

HttpCall consumeCall(const std::string& topicPath, const std::optional<std::string>& group, const event::Fetched& fetch)
{
    constexpr std::int64_t routeLimit = 100;
    std::string target = topicPath + "/consume?";
    if (group)
        append(target, "group=", percentEncoded(*group), "&");
    if (!fetch.fromCommit)
        append(target, "offset=", fetch.offsets.first, "&");
    return {"GET", concat(target, "limit=", std::min(fetch.limit, routeLimit),
                          fetch.isolation == Isolation::ReadCommitted ? "" : "&isolation_level=read_uncommitted")};
}

bool containsAny(std::string_view text, std::string_view characters)
{
    return text.find_first_of(characters) != std::string_view::npos;
}

/// Two parsers read a line typed into cmd: first cmd's own, then the program's.
std::string quoteForCmd(std::string_view text)
{
    // In the program's parser, backslashes are special only before a quote.
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : text) {
        if (c == '"')
            quoted.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    quoted.append(backslashes, '\\') += '"';

    // cmd's parser does not know \", so an inner quote ends the quoting. It also expands %NAME% inside quotes.
    if (!containsAny(text, "%!") && !(containsAny(text, "\"") && containsAny(text, "&|<>^()")))
        return quoted;
    std::string escaped;
    for (const char c : quoted) {
        if (containsAny("\"%!&|<>^()", {&c, 1}))
            escaped += '^';
        escaped += c;
    }
    return escaped;
}

std::string quote(std::string_view text, Shell shell)
{
    if (!containsAny(text, "?&%\"{["))
        return std::string(text); // Only a simple URL gets here: a body always has a brace.
    if (shell == Shell::Cmd)
        return quoteForCmd(text);
    return concat("'", replaced(text, "'", shell == Shell::Bash ? R"('\'')" : "''"), "'");
}

std::optional<HttpCall> queueCall(const Event& event, const event::Delivery& delivery)
{
    using enum event::Delivery::Kind;
    const std::map<event::Delivery::Kind, std::string_view> types{
        {Accepted, "accept"}, {Released, "release"}, {Rejected, "reject"}, {Renewed, "renew"}};
    const std::string path
        = concat("/topics/", percentEncoded(event.where.topic), "/queues/", percentEncoded(event.group.value_or("")));
    const std::string start = R"({"worker":)" + json::quote(delivery.worker);
    if (delivery.kind == Acquired)
        return HttpCall{
            "POST", path + "/acquire",
            concat(start, delivery.offsets.size() > 1 ? concat(R"(,"limit":)", delivery.offsets.size()) : "", "}")};
    if (!types.contains(delivery.kind))
        return std::nullopt;
    return HttpCall{"POST", path + "/acknowledge",
                    concat(start, event.isOneOfSeveral ? concat(R"(,"partition":)", event.where.partition) : "",
                           R"(,"offset":)", delivery.offsets.first, R"(,"type":")", types.at(delivery.kind), "\"}")};
}

std::optional<HttpCall> callOnTopic(const Event& event)
{
    const std::string topicPath = "/topics/" + percentEncoded(event.where.topic);
    const std::string group = event.group.value_or("");
    const std::string groupPath = concat(topicPath, "/groups/", percentEncoded(group));

    const auto asSegments = [](const SettingChanges& settings) {
        return concat(R"({"format":"segments")", settings.empty() ? "" : R"(,"config":)" + settingsJson(settings), "}");
    };
    if (const auto* added = event.as<event::PartitionsAdded>())
        return HttpCall{"PATCH", topicPath, concat(R"({"partitions":)", added->count, "}")};
    if (const auto* added = event.as<event::ReplicasAdded>())
        return HttpCall{"PATCH", topicPath, concat(R"({"replicas":)", added->count, "}")};
    if (const auto* created = event.as<event::TopicCreated>()) {
        const TopicOptions& it = created->options;
        const std::string body = concat("{", it.partitions > 1 ? concat(R"("partitions":)", *it.partitions, ",") : "",
                                        it.replicas > 1 ? concat(R"("replicas":)", *it.replicas, ",") : "",
                                        asSegments(it.settings).substr(1));
        return HttpCall{"POST", topicPath, it.format == TopicFormat::Segments ? body : ""};
    }
    if (const auto* converted = event.as<event::Converted>())
        return HttpCall{"PATCH", topicPath, asSegments(converted->settings)};
    if (const auto* changed = event.as<event::SettingsChanged>())
        return HttpCall{"PATCH", topicPath, concat(R"({"config":)", settingsJson(changed->changes), "}")};
    if (const auto* move = event.as<event::Reassigned>(); move && move->kind == event::Reassigned::Kind::Began)
        return HttpCall{"POST", topicPath + "/reassign",
                        concat(R"({"brokers":[)", joined(move->placement.target, ",", std::identity()), "]}")};
    if (const auto* move = event.as<event::Reassigned>(); move && move->kind == event::Reassigned::Kind::Cancelled)
        return HttpCall{"DELETE", topicPath + "/reassign"};
    if (event.as<event::Rolled>())
        return HttpCall{"POST", topicPath + "/roll"};
    if (event.origin != Origin::Broker && (event.as<event::Expired>() || event.as<event::Compacted>()))
        return HttpCall{"POST", topicPath + "/clean"};
    if (const auto* deleted = event.as<event::TopicDeleted>(); deleted && !deleted->byHand)
        return HttpCall{"DELETE", topicPath};
    if (const auto* appended = event.as<event::Appended>();
        appended && !appended->payloads.empty() && !appended->isTransactional)
        return produceCall(topicPath, *appended);
    if (const auto* fetched = event.as<event::Fetched>())
        return consumeCall(topicPath, event.group, *fetched);
    if (const auto* commit = event.as<event::Committed>(); commit && !commit->isTransactional)
        return HttpCall{"POST", topicPath + "/commit",
                        concat(R"({"group":)", json::quote(group), R"(,"next_offset":)", commit->offset, "}")};
    if (event.as<event::GroupCreated>())
        return HttpCall{"GET", groupPath};
    if (const auto* deleted = event.as<event::GroupDeleted>(); deleted && !group.empty())
        return HttpCall{"DELETE",
                        deleted->isShareGroup ? concat(topicPath, "/queues/", percentEncoded(group)) : groupPath};
    return std::nullopt;
}

} // namespace

std::optional<HttpCall> nearestCall(const Event& event)
{
    const auto* fetched = event.as<event::Fetched>();
    const auto* commit = event.as<event::Committed>();
    if (event.origin == Origin::Http && ((fetched && fetched->isByMember) || (commit && !commit->isReset)))
        return std::nullopt; // A member's own request. The plain route would do something else.
    if (event.origin == Origin::Kafka)
        return std::nullopt;
    if (const auto* it = event.as<event::Delivery>())
        return event.origin == Origin::Http || it->worker == byHandWorker ? queueCall(event, *it) : std::nullopt;
    if (const auto* it = event.as<event::BrokerChanged>())
        return HttpCall{"POST",
                        concat("/brokers/", it->broker.id, "/", brokerActNames.at(static_cast<std::size_t>(it->act)),
                               it->act == BrokerAct::Slow ? concat("?delay_ms=", it->broker.delay.count()) : "")};
    if (const auto* it = event.as<event::BrokersConfigured>())
        return HttpCall{"PATCH", "/brokers",
                        concat(R"({"pace_ms":)", it->settings.pace.count(), R"(,"replica.lag.time.max.ms":)",
                               it->settings.maxLag.count(),
                               it->settings.numPartitions == it->before.numPartitions
                                   ? ""
                                   : concat(R"(,"num.partitions":)", it->settings.numPartitions),
                               "}")};
    if (const auto* it = event.as<event::Replicated>(); it && it->kind == event::Replicated::Kind::ElectedPreferred)
        return HttpCall{"POST", concat("/topics/", percentEncoded(event.where.topic), "/elect-preferred")};
    if (const auto* it = event.as<event::TransactionChanged>();
        it && it->kind == event::TransactionChanged::Kind::AbortedByOperator)
        return HttpCall{"POST", concat("/transactions/", percentEncoded(it->id), "/abort")};
    auto call = callOnTopic(event);
    const auto* appended = event.as<event::Appended>();
    const bool goesByKey = appended && appended->routing && !appended->routing->isNamed;
    if (call && event.isOneOfSeveral && !goesByKey)
        append(call->target, call->target.find('?') == std::string::npos ? "?" : "&",
               "partition=", event.where.partition);
    return call;
}

std::string spellAsCurl(const HttpCall& call, std::string_view baseUrl, Shell shell)
{
    // In Windows PowerShell, plain `curl` is another program.
    std::string line = shell == Shell::PowerShell ? "curl.exe " : "curl ";
    if (call.method != (call.body.empty() ? "GET" : "POST"))
        append(line, "-X ", call.method, " ");
    if (call.target.ends_with("/.") || call.target.ends_with("/.."))
        line += "--path-as-is "; // A group may be called "..".
    line += quote(concat(baseUrl, call.target), shell);
    if (call.body.empty())
        return line;
    if (shell == Shell::Bash)
        return concat(line, " -d ", quote(call.body, shell));

    // Windows shells pass on only ASCII unharmed. And each version of PowerShell treats the quotes in an argument
    // differently, but all of them leave a pipe alone.
    const std::string body = quote(json::asciiOnly(call.body), shell);
    return shell == Shell::Cmd ? concat(line, " -d ", body) : concat(body, " | ", line, " -d '@-'");
}

} // namespace minikafka

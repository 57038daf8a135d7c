#include "core/adapters/http/guest_rules.h"
#include "core/adapters/http/route.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

namespace minikafka::http {
namespace {

std::string sizesJson(const PartitionInfo& partition)
{
    return concat(R"("records":)", figureJson(partition, partition.recordCount), R"(,"segments":)",
                  figureJson(partition, partition.segmentCount), R"(,"size_bytes":)",
                  figureJson(partition, partition.sizeBytes));
}

std::string listJson(const std::vector<int>& brokers)
{
    std::string list;
    for (const int broker : brokers)
        append(list, list.empty() ? "" : ",", broker);
    return concat("[", list, "]");
}

std::string replicasJson(const PartitionInfo& partition, std::span<const ReplicaInfo> copies)
{
    std::string ends;
    for (const ReplicaInfo& it : copies)
        append(ends, ends.empty() ? "\"" : ",\"", it.broker.id,
               "\":", it.problem.empty() ? concat(it.offsets.end) : "null");
    return concat(R"(,"replicas":)", listJson(partition.replicas), R"(,"eligible":)",
                  listJson(partition.eligible.list()), R"(,"leader_epoch":)", partition.leaderEpoch,
                  R"(,"log_end_offsets":{)", ends, "}");
}

std::string topicJson(const TopicInfo& topic, const Cluster& cluster)
{
    std::string out = concat(R"({"topic":)", json::quote(topic.name), R"(,"format":)", json::quote(topic.format),
                             R"(,"config":)", settingsJson(asChanges(topic.effectiveSettings())), R"(,"partitions":[)");
    for (const PartitionInfo& partition : topic.partitions) {
        // A plain topic belongs to no numbered broker, so it has no leader and no in-sync replicas.
        const PartitionAssignment* assignment = partition.assignment.get();
        const auto leader = assignment ? assignment->leader : partition.leader;
        append(out, &partition == topic.partitions.data() ? "" : ",", R"({"partition":)", partition.partition,
               R"(,"log_start_offset":)", figureJson(partition, partition.logStartOffset), R"(,"high_watermark":)",
               figureJson(partition, partition.highWatermark), R"(,"log_end_offset":)",
               figureJson(partition, partition.logEndOffset), R"(,"leader":)", leader ? concat(*leader) : "null",
               R"(,"isr":)", listJson(assignment ? assignment->inSync : partition.inSync.list()),
               assignment ? R"(,"replicas":)" + listJson(assignment->replicas) : "",
               partition.replicas.size() > 1
                   ? replicasJson(partition, cluster.describeReplicas({topic.name, partition.partition}))
                   : "",
               topic.isSegmented() ? concat(",", sizesJson(partition)) : "",
               partition.isOffline && !topic.offlineReason ? R"(,"offline":true)" : "", "}");
    }
    out += "]";
    if (topic.offlineReason)
        append(out, R"(,"offline":)", json::quote(asUtf8(*topic.offlineReason)));
    return out + "}";
}

Reply<TopicInfo> replyWithTopic(Exchange& exchange)
{
    return exchange.replyWith<TopicInfo>(
        [&cluster = exchange.cluster](const TopicInfo& topic) { return topicJson(topic, cluster); });
}

constexpr std::array<std::string_view, 4> optionNames{"format", "partitions", "replicas", "config"};

/// Whether the body names any option or setting. If it does not, the body is ignored, even if it is not valid JSON.
bool mentionsAnOption(std::string_view body)
{
    std::string text = lowerCased(body);
    std::erase(text, '\0'); // The names are ASCII, so this finds them in UTF-16 too.
    const auto isMentioned = [&](std::string_view name) { return text.find(name) != std::string::npos; };
    const auto rules = settingRules();
    return std::any_of(optionNames.begin(), optionNames.end(), isMentioned) || isMentioned("replication")
           || std::any_of(rules.begin(), rules.end(), [&](const SettingRule& rule) { return isMentioned(rule.name); });
}

bool isGiven(const Fields& fields, std::string_view name)
{
    return fields.has(name) && (!fields.member(name) || fields.member(name)->type() != json::Type::Null);
}

void readSettings(Fields& fields, TopicOptions& options)
{
    const auto take = [&](std::string_view field, const Result<SettingChanges>& changes) {
        Result<void> added = changes ? Result<void>{} : fail(changes.error());
        for (const auto& [name, value] : changes.value_or(SettingChanges{}))
            added = added ? addSetting(options.settings, name, value.value_or("default")) : added;
        if (!added)
            fields.complain(field, "value_error", added.error().message);
    };
    if (const auto config = fields.member("config"); config && isGiven(fields, "config"))
        take("config", settingsFromJson(*config));
    else if (isGiven(fields, "config"))
        fields.complain("config", "value_error", "In a query, give each setting by its name: ?segment.bytes=1024");

    // A setting may also be a field of its own. A query has no other form, and people try it in a body too.
    for (const std::string& name : fields.names()) {
        if (name.find('.') == std::string::npos && !checkSettingName(name))
            continue;
        const auto member = fields.member(name);
        const std::string object
            = concat("{", json::quote(asUtf8(name)), ":",
                     member ? std::string(member->text()) : json::quote(asUtf8(fields.typed(name).value_or(""))), "}");
        take(asUtf8(name), settingsFromJson(json::Value(object)));
    }
}

/// Reads `fields` into `options`. Returns whether partitions, replicas or config is given, even with a default value.
bool readOptions(Fields& fields, TopicOptions& options)
{
    const auto format = isGiven(fields, "format") ? fields.string("format") : std::nullopt;
    if (format && (equalsIgnoringCase(*format, "plain") || equalsIgnoringCase(*format, "segments")))
        options.format = equalsIgnoringCase(*format, "plain") ? TopicFormat::Plain : TopicFormat::Segments;
    else if (format)
        fields.complain("format", "enum", R"(format must be "plain" or "segments")");
    if (const auto count = isGiven(fields, "partitions")
                               ? fields.integer("partitions", {1, limits::maxPartitionsInTopic})
                               : std::nullopt)
        options.partitions = static_cast<int>(*count);
    if (const auto count = isGiven(fields, "replicas") ? fields.integer("replicas", {1, maxBrokers}) : std::nullopt)
        options.replicas = static_cast<int>(*count);
    for (const std::string_view name : {"replication_factor", "replication-factor"})
        fields.refuse(name, R"(is no option: did you mean "replicas"?)");
    for (const std::string& name : fields.names()) {
        const auto isLike = [&](std::string_view option) {
            return !equalsIgnoringCase(name, option) && looksLikeTypoOf(name, option);
        };
        const auto* meant = std::find_if(optionNames.begin(), optionNames.end(), isLike);
        if (name != "partition" && (meant != optionNames.end() || equalsIgnoringCase(name, "settings")))
            fields.refuse(asUtf8(name), concat("is no option: did you mean \"",
                                               meant == optionNames.end() ? "config" : *meant, "\"?"));
    }
    readSettings(fields, options);
    return isGiven(fields, "partitions") || isGiven(fields, "replicas") || isGiven(fields, "config");
}

void maintain(Exchange& exchange, Maintenance maintenance)
{
    const TopicPartition where = exchange.where();
    const int count = std::max(exchange.cluster.partitionCount(exchange.topic), 1);
    if (where.partition >= count)
        exchange.query.refuse("partition", count == 1 ? "must be 0: the topic has one partition"
                                                      : concat("must be from 0 to ", count - 1));
    if (exchange.refuseIfProblems() || exchange.refuseUnless(exchange.cluster.partitionAdmin()))
        return;
    const auto print = [start = exchange.replyStart(where), maintenance,
                        isTotal = count > 1 && where.partition == anyPartition](const MaintenanceResponse& done) {
        const PartitionInfo& it = done.partition;
        const std::string removed = concat(R"("cleaned","expired_records":)", done.expiredRecords,
                                           R"(,"compacted_records":)", done.compactedRecords);
        return concat(
            start, R"(,"status":)", maintenance == Maintenance::Roll ? R"("rolled")" : removed,
            isTotal ? ""
                    : concat(R"(,"log_start_offset":)", it.logStartOffset, R"(,"high_watermark":)", it.highWatermark),
            ",", sizesJson(it), "}");
    };
    exchange.cluster.partitionAdmin()->maintain(httpCaller, where, maintenance,
                                                exchange.replyWith<MaintenanceResponse>(print));
}

void listTopics(Exchange& exchange)
{
    const auto print = [&cluster = exchange.cluster, screen = exchange.screen](const std::vector<TopicInfo>& topics) {
        std::string out = R"({"topics":[)";
        for (const TopicInfo& topic : topics) {
            if (screen.shows(topic.name))
                append(out, out.ends_with('[') ? "" : ",", topicJson(topic, cluster));
        }
        return out + "]}";
    };
    exchange.cluster.listTopics(exchange.replyWith<std::vector<TopicInfo>>(print));
}

void describeTopic(Exchange& exchange)
{
    exchange.cluster.describeTopic(exchange.topic, replyWithTopic(exchange));
}

void createTopic(Exchange& exchange)
{
    TopicOptions options;
    bool wantsSegments = readOptions(exchange.query, options);
    if (auto body = mentionsAnOption(exchange.request.body) ? exchange.body(R"({"config":{"segment.bytes":1024}})")
                                                            : std::nullopt)
        wantsSegments = readOptions(*body, options) || wantsSegments;
    if (exchange.refuseIfProblems())
        return;
    if (auto refusal = refusalOfOptions(exchange, options))
        return exchange.respond(std::move(*refusal));
    if (wantsSegments && !options.format)
        options.format = TopicFormat::Segments;
    exchange.cluster.createTopic(
        httpCaller, exchange.topic, options,
        exchange.replyWith<void>([start = exchange.replyStart()] { return start + R"(,"status":"created"})"; }));
}

void alterTopic(Exchange& exchange)
{
    TopicOptions options;
    bool isAsking = readOptions(exchange.query, options);
    const bool needsBody = exchange.hasBody() || (!isAsking && options == TopicOptions{});
    if (auto body = needsBody ? exchange.body(R"({"config":{"retention.ms":60000}})") : std::nullopt) {
        isAsking = readOptions(*body, options) || isAsking;
        if (!isAsking && options == TopicOptions{} && exchange.problems.isEmpty())
            body->require("config");
    }
    if (exchange.refuseIfProblems())
        return;
    exchange.cluster.alterTopic(httpCaller, exchange.topic, options,
                                [&cluster = exchange.cluster, topic = exchange.topic,
                                 reply = replyWithTopic(exchange)](const Result<void>& changed) {
                                    if (changed)
                                        cluster.describeTopic(topic, reply);
                                    else
                                        reply(fail(changed.error()));
                                });
}

void roll(Exchange& exchange)
{
    maintain(exchange, Maintenance::Roll);
}

void clean(Exchange& exchange)
{
    maintain(exchange, Maintenance::Clean);
}

void deleteTopic(Exchange& exchange)
{
    exchange.cluster.deleteTopic(httpCaller, exchange.topic, exchange.replyWith<void>([start = exchange.replyStart()] {
        return start + R"(,"status":"deleted"})";
    }));
}

} // namespace

std::vector<Route> topicRoutes()
{
    return {
        {"POST", {"topics", "{topic}", "roll"}, roll},
        {"POST", {"topics", "{topic}", "clean"}, clean},
        {"GET", {"topics", "{topic}"}, describeTopic, Act::Look},
        {"POST", {"topics", "{topic}"}, createTopic, Act::Write},
        {"PATCH", {"topics", "{topic}"}, alterTopic},
        {"DELETE", {"topics", "{topic}"}, deleteTopic},
        {"GET", {"topics"}, listTopics, Act::Look},
    };
}

} // namespace minikafka::http

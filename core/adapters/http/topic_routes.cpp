#include "core/adapters/http/route.h"

namespace minikafka::http {
namespace {

std::string sizesJson(const PartitionInfo& partition)
{
    return concat(R"("records":)", figureJson(partition, partition.recordCount), R"(,"segments":)",
                  figureJson(partition, partition.segmentCount), R"(,"size_bytes":)",
                  figureJson(partition, partition.sizeBytes));
}

std::string replicasJson(const PartitionInfo& partition, std::span<const ReplicaInfo> copies)
{
    const std::string ends = joined(copies, ",", [](const ReplicaInfo& it) {
        return concat("\"", it.broker.id, "\":", it.problem.empty() ? concat(it.offsets.end) : "null");
    });
    return concat(R"(,"replicas":)", idsJson(partition.replicas), moveJson(partition), R"(,"eligible":)",
                  idsJson(partition.eligible.list()), R"(,"leader_epoch":)", partition.leaderEpoch,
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
               figureJson(partition, partition.logEndOffset), R"(,"leader":)", numberOrNull(leader), R"(,"isr":)",
               idsJson(assignment ? assignment->inSync : partition.inSync.list()),
               assignment ? R"(,"replicas":)" + idsJson(assignment->replicas) : "",
               partition.replicas.size() > 1 || (!partition.replicas.empty() && partition.leaderEpoch > 0)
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
    return std::ranges::any_of(optionNames, isMentioned) || isMentioned("replication")
           || std::ranges::any_of(settingRules(), isMentioned, &SettingRule::name);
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
    if (const auto config = fields.member("config"); config && fields.isGiven("config"))
        take("config", settingsFromJson(*config));
    else if (fields.isGiven("config"))
        fields.complain("config", "value_error", "In a query, give each setting by its name: ?segment.bytes=1024");

    // A setting may also be a field of its own. A query has no other form, and people try it in a body too.
    for (const Fields::Field& it : fields.all()) {
        const std::string& name = it.name;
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
    const auto format = fields.isGiven("format") ? fields.string("format") : std::nullopt;
    if (format && (equalsIgnoringCase(*format, "plain") || equalsIgnoringCase(*format, "segments")))
        options.format = equalsIgnoringCase(*format, "plain") ? TopicFormat::Plain : TopicFormat::Segments;
    else if (format)
        fields.complain("format", "enum", R"(format must be "plain" or "segments")");
    const auto readCount = [&](std::string_view name, int most, std::optional<int>& into) {
        if (const auto count = fields.isGiven(name) ? fields.integer(name, {1, most}) : std::nullopt)
            into = static_cast<int>(*count);
    };
    readCount("partitions", limits::maxPartitionsInTopic, options.partitions);
    readCount("replicas", maxBrokers, options.replicas);
    for (const std::string_view name : {"replication_factor", "replication-factor"})
        fields.refuse(name, R"(is no option: did you mean "replicas"?)");
    for (const Fields::Field& it : fields.all()) {
        const std::string& name = it.name;
        const auto isLike = [&](std::string_view option) {
            return !equalsIgnoringCase(name, option) && looksLikeTypoOf(name, option);
        };
        const auto* meant = std::find_if(optionNames.begin(), optionNames.end(), isLike);
        if (name != "partition" && (meant != optionNames.end() || equalsIgnoringCase(name, "settings")))
            fields.refuse(asUtf8(name), concat("is no option: did you mean \"",
                                               meant == optionNames.end() ? "config" : *meant, "\"?"));
    }
    readSettings(fields, options);
    return fields.isGiven("partitions") || fields.isGiven("replicas") || fields.isGiven("config");
}

void maintain(Exchange& exchange)
{
    const Maintenance maintenance = exchange.action == "roll" ? Maintenance::Roll : Maintenance::Clean;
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
        const auto ifShown = [&](const TopicInfo& it) { return screen.shows(it.name) ? topicJson(it, cluster) : ""; };
        return concat(R"({"topics":)", listJson(topics, ifShown), "}");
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
    if (exchange.refuseIfProblems() || exchange.refuse(refusalOfOptions(exchange, options)))
        return;
    if (wantsSegments && !options.format)
        options.format = TopicFormat::Segments;
    exchange.cluster.createTopic(httpCaller, exchange.topic, options,
                                 exchange.replyWithText(exchange.replyStart() + R"(,"status":"created"})"));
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
    const auto describe = [&cluster = exchange.cluster, topic = exchange.topic,
                           reply = replyWithTopic(exchange)](const Result<void>& changed) {
        changed ? cluster.describeTopic(topic, reply) : reply(fail(changed.error()));
    };
    exchange.cluster.alterTopic(httpCaller, exchange.topic, options, describe);
}

void deleteTopic(Exchange& exchange)
{
    exchange.cluster.deleteTopic(httpCaller, exchange.topic,
                                 exchange.replyWithText(exchange.replyStart() + R"(,"status":"deleted"})"));
}

} // namespace

std::vector<Route> topicRoutes()
{
    return {
        {"POST", {"topics", "{topic}", "roll"}, maintain},
        {"POST", {"topics", "{topic}", "clean"}, maintain},
        {"GET", {"topics", "{topic}"}, describeTopic, Act::Look},
        {"POST", {"topics", "{topic}"}, createTopic, Act::Write},
        {"PATCH", {"topics", "{topic}"}, alterTopic},
        {"DELETE", {"topics", "{topic}"}, deleteTopic},
        {"GET", {"topics"}, listTopics, Act::Look},
    };
}

} // namespace minikafka::http

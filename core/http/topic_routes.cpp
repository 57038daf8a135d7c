#include "core/http/exchange.h"

#include "core/json/write.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

namespace minikafka::http {
namespace {

std::string topicJson(const TopicInfo& topic)
{
    std::string out = concat(R"({"topic":)", json::quote(topic.name), R"(,"format":)", json::quote(topic.format),
                             R"(,"config":{},"partitions":[)");
    for (const PartitionInfo& partition : topic.partitions) {
        // A plain topic belongs to no numbered broker, so it has no leader and no in-sync replicas.
        append(out, &partition == topic.partitions.data() ? "" : ",", R"({"partition":)", partition.partition,
               R"(,"log_start_offset":)", partition.logStartOffset, R"(,"high_watermark":)", partition.highWatermark,
               R"(,"log_end_offset":)", partition.logEndOffset, R"(,"leader":null,"isr":[]})");
    }
    out += "]";
    if (topic.offlineReason)
        append(out, R"(,"offline":)", json::quote(asUtf8(*topic.offlineReason)));
    return out + "}";
}

constexpr std::array<std::string_view, 4> options{"format", "partitions", "replicas", "config"};

/// A body that cannot be meant as settings is passed over, whether or not it is JSON.
bool mentionsAnOption(std::string_view body)
{
    const std::string text = lowerCased(decodeSavedText(body));
    return std::any_of(options.begin(), options.end(),
                       [&](auto option) { return text.find(option) != std::string::npos; });
}

void refuseOptions(Fields& fields)
{
    constexpr std::string_view why = "is not supported: every topic is plain, with one partition and no settings";
    if (const auto format = fields.string("format"); format && !equalsIgnoringCase(*format, "plain"))
        fields.complain("format", "not_supported", concat("That format ", why));
    for (const std::string_view option : std::span(options).subspan(1))
        fields.refuse(option, why);
}

} // namespace

void listTopics(Exchange& exchange)
{
    exchange.cluster.listTopics(exchange.replyWith<std::vector<TopicInfo>>([](const std::vector<TopicInfo>& topics) {
        std::string out = R"({"topics":[)";
        for (const TopicInfo& topic : topics)
            append(out, &topic == topics.data() ? "" : ",", topicJson(topic));
        return out + "]}";
    }));
}

void describeTopic(Exchange& exchange)
{
    exchange.cluster.describeTopic(exchange.topic, exchange.replyWith<TopicInfo>(&topicJson));
}

void createTopic(Exchange& exchange)
{
    refuseOptions(exchange.query);
    if (auto body = mentionsAnOption(exchange.request.body) ? exchange.body(R"({"format":"plain"})") : std::nullopt)
        refuseOptions(*body);
    if (exchange.refuseIfProblems())
        return;
    exchange.cluster.createTopic(httpCaller, exchange.topic, exchange.replyWith<void>([start = exchange.replyStart()] {
        return start + R"(,"status":"created"})";
    }));
}

void deleteTopic(Exchange& exchange)
{
    exchange.cluster.deleteTopic(httpCaller, exchange.topic, exchange.replyWith<void>([start = exchange.replyStart()] {
        return start + R"(,"status":"deleted"})";
    }));
}

} // namespace minikafka::http

// DescribeConfigs: every setting of a topic, a broker or a share group, and whether somebody has set it.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

using Entry = DescribeConfigs::Entry;

std::vector<Entry> entriesOf(const TopicInfo& topic, const DescribeConfigs::Request& request)
{
    const TopicSettings all = withDefaults(topic.settings);
    std::vector<Entry> entries;
    for (const SettingRule& rule : settingRules()) {
        const std::string name(rule.name);
        Entry& entry = entries.emplace_back(Entry{{name, all.at(name)},
                                                  !topic.isSegmented() || topic.isInternal,
                                                  topic.settings.contains(name) ? setOnTopic : byDefault});
        if (request.includeSynonyms && entry.source == setOnTopic)
            entry.synonyms.push_back({{entry.name, entry.value}, entry.source});
        if (request.includeDocumentation)
            entry.documentation = rule.summary;
    }
    return entries;
}

std::vector<Entry> entriesOf(const ShareSettings& settings)
{
    std::vector<Entry> entries;
    for (const auto& [name, value] : ShareConfig(settings).all)
        entries.push_back({{name, value}, false, settings.contains(name) ? setOnGroup : byDefault});
    return entries;
}

std::vector<Entry> entriesOf(const BrokersResponse& cluster)
{
    return {{{"auto.create.topics.enable", "true"}, true},
            {{"default.replication.factor", "1"}, true},
            {{"group.consumer.assignors", "uniform,range"}, true},
            {{"group.consumer.heartbeat.interval.ms", concat(group::Rules::consumerHeartbeatInterval.count())}, true},
            {{"group.consumer.session.timeout.ms", concat(group::Rules::consumerSession.count())}, true},
            {{"log.cleanup.policy", "delete"}, true},
            {{"message.max.bytes", concat(limits::maxMessageBytes)}, true},
            {{"num.partitions", concat(cluster.settings.numPartitions)}, true},
            {{"replica.lag.time.max.ms", concat(cluster.settings.maxLag.count())}, true}};
}

} // namespace

void handle(const ExchangePtr& exchange, const DescribeConfigs::Request& request)
{
    DescribeConfigs::Response response;
    std::set<std::pair<int, std::string>> seen;
    for (const auto& [resource, names] : request.resources) {
        if (!seen.emplace(resource.type, resource.name).second)
            continue;
        const auto topic
            = resource.type == Resource::topic
                  ? findTopic(exchange->broker, resource.name)
                  : fail(ErrorCode::InvalidArgument, "Only topics, brokers and share groups have settings.");
        const Fault fault
            = resource.type == Resource::broker || resource.type == Resource::group ? Fault{} : faultOf(topic);
        auto entries = topic ? entriesOf(*topic, request) : std::vector<Entry>();
        if (resource.type == Resource::broker && !resource.name.empty())
            entries = entriesOf(exchange->broker.describeBrokers());
        if (resource.type == Resource::group)
            entries = entriesOf(exchange->broker.shareProtocol()->settingsOf(resource.name));
        if (names && !names->empty())
            std::erase_if(entries,
                          [&wanted = *names](const Entry& it) { return std::ranges::count(wanted, it.name) == 0; });
        response.resources.push_back(
            {exchange->report(fault, resource.name), fault.message(), resource, std::move(entries)});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

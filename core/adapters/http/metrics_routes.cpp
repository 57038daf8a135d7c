// GET /metrics, in Prometheus's text format. Each name is the one that Prometheus's JMX exporter usually gives to
// Kafka's own metric. docs/cluster.md says where the few other names come from.
#include "core/adapters/http/route.h"
#include "core/adapters/views/snapshot.h"

namespace minikafka::http {
namespace {

std::string label(std::string_view name, std::string_view value)
{
    return concat(name, "=\"", replaced(replaced(replaced(value, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n"), "\"");
}

class MetricsText {
public:
    /// A name that ends in _total is a counter. Any other is a gauge.
    void begin(std::string_view name, std::string_view help)
    {
        m_name = name;
        append(text, "# HELP ", name, " ", help, "\n# TYPE ", name,
               name.ends_with("_total") ? " counter\n" : " gauge\n");
    }
    void add(std::string_view labels, std::int64_t value) { append(text, m_name, "{", labels, "} ", value, "\n"); }
    void addSingle(std::string_view name, std::string_view help, std::int64_t value)
    {
        begin(name, help);
        append(text, name, " ", value, "\n");
    }

    std::string text;

private:
    std::string_view m_name;
};

void addHealth(MetricsText& out, const ClusterOverview& cluster, const BrokerCounters& counters)
{
    const ClusterHealth health = healthOf(cluster.topics);
    out.addSingle("kafka_server_replicamanager_underreplicatedpartitions",
                  "Partitions with a leader whose ISR is smaller than the replication factor.", health.underReplicated);
    out.addSingle("kafka_server_replicamanager_underminisrpartitioncount",
                  "Partitions with a leader whose ISR is smaller than min.insync.replicas.", health.underMinIsr);
    out.addSingle("kafka_controller_kafkacontroller_offlinepartitionscount",
                  "Partitions that cannot be read or written.", health.offline);
    out.addSingle("kafka_controller_kafkacontroller_preferredreplicaimbalancecount",
                  "Partitions whose leader is not their preferred replica.", health.notPreferred);
    out.addSingle("kafka_controller_kafkacontroller_activebrokercount", "Brokers that are not stopped.",
                  std::ranges::count(cluster.brokers, false, &BrokerInfo::isStopped));
    out.addSingle("kafka_server_replicamanager_isrshrinks_total", "How often an ISR has shrunk.", counters.isrShrinks);
    out.addSingle("kafka_server_replicamanager_isrexpands_total", "How often an ISR has grown.", counters.isrExpands);
    out.addSingle("kafka_controller_controllerstats_uncleanleaderelections_total",
                  "Elections of a replica that may have lacked records.", counters.uncleanElections);
}

void addTraffic(MetricsText& out, const ClusterOverview& cluster, const BrokerCounters& counters)
{
    const auto addByTopic = [&](std::string_view name, std::string_view help, std::int64_t TopicCounters::* counter) {
        out.begin(name, help);
        for (const auto& [topic, groups] : cluster.topics) {
            const auto found = counters.byTopic.find(topic.name);
            out.add(label("topic", topic.name), found == counters.byTopic.end() ? 0 : found->second.*counter);
        }
    };
    addByTopic("kafka_server_brokertopicmetrics_messagesin_total", "Records appended.", &TopicCounters::messagesIn);
    addByTopic("kafka_server_brokertopicmetrics_bytesin_total", "Bytes appended.", &TopicCounters::bytesIn);
    addByTopic("kafka_server_brokertopicmetrics_bytesout_total", "Bytes fetched by consumers.",
               &TopicCounters::bytesOut);
    addByTopic("kafka_consumer_consumer_fetch_manager_metrics_records_consumed_total",
               "Records fetched, by all consumers together.", &TopicCounters::messagesOut);
}

void addOffsets(MetricsText& out, const ClusterOverview& cluster)
{
    const auto labelsOf = [](const TopicPartition& where) {
        return concat(label("topic", where.topic), ",", label("partition", concat(where.partition)));
    };
    out.begin("kafka_log_log_logendoffset", "The offset that the leader gives out next.");
    for (const auto& [topic, groups] : cluster.topics) {
        for (const PartitionInfo& it : topic.partitions) {
            if (!it.isOffline)
                out.add(labelsOf({topic.name, it.partition}), it.logEndOffset);
        }
    }
    out.begin("kafka_consumergroup_lag", "The high watermark minus the group's committed offset.");
    for (const auto& [group, where, lag] : lagsOf(cluster))
        out.add(concat(label("consumergroup", group), ",", labelsOf(where)), lag);
}

void metrics(Exchange& exchange)
{
    const ClusterOverview cluster = exchange.inspector.overview();
    if (!cluster.counters)
        return exchange.respond(errorResponse(
            404, "This is a real cluster, which publishes its own metrics over JMX. Ask its exporter for them."));
    MetricsText out;
    addHealth(out, cluster, *cluster.counters);
    addTraffic(out, cluster, *cluster.counters);
    addOffsets(out, cluster);
    exchange.respond({.body = std::move(out.text), .contentType = "text/plain; version=0.0.4; charset=utf-8"});
}

} // namespace

std::vector<Route> metricsRoutes()
{
    return {{"GET", {"metrics"}, metrics, Act::Look}};
}

} // namespace minikafka::http

#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/kafka_client.h"
#include "tests/support/rig.h"

/// What the engine tells the cluster map, the operator's charts and /metrics.
class ClusterMapTest : public QObject {
    Q_OBJECT

private:
    static Snapshot look(Rig& rig, MapView strips = {})
    {
        WindowView window;
        window.view.topic = "t";
        window.map = std::move(strips);
        window.showsMetrics = true;
        return rig.session->snapshot({window});
    }

    /// "name: t-0 ×3, t-1 ×0; …"
    static std::string flowsOf(const std::vector<MapClient>& clients)
    {
        return joined(clients, "; ", [](const MapClient& client) {
            return client.name + ": " + joined(client.flows, ", ", [](const Flow& it) {
                       return concat(partitionName(it.where), " ×", it.records);
                   });
        });
    }

    static std::string metric(Rig& rig, const std::string& name)
    {
        const std::string text = rig.request("GET", "/metrics").body;
        const auto at = text.find(name + " ", text.rfind('\n', text.rfind(name + " ")));
        return at == std::string::npos ? "missing"
                                       : text.substr(at + name.size() + 1, text.find('\n', at) - at - name.size() - 1);
    }

    static std::string lastValues(Rig& rig, MetricChart chart)
    {
        const auto table = look(rig).metrics;
        return joined(table->charts.at(chart), ", ",
                      [](const MetricLine& it) { return concat(it.name, " ", it.values.back().value_or(-1)); });
    }

private Q_SLOTS:
    void everyProducerIsThereByName()
    {
        Rig rig;
        rig.type("create t partitions=2; produce t count=3 partition=1");
        rig.session->serve(
            {.method = "POST", .target = "/topics/t/produce?value=1&partition=0", .userAgent = "curl/8.1"},
            [](const http::Response&) {});
        KafkaClient(rig, 1, "shop").produce("t", batchOf({1, 2}));
        rig.clock.advance(0);
        COMPARE_TEXT(flowsOf(look(rig).map->producers), "t: t-0 ×0, t-1 ×3; curl: t-0 ×1; shop: t-0 ×2");

        rig.clock.advance(Flows::lifetime.count() + 1);
        COMPARE_TEXT(flowsOf(look(rig).map->producers), "t: t-0 ×0, t-1 ×0");
    }

    void aMembersLinesMoveAtARebalance()
    {
        Rig rig;
        rig.type("create t partitions=2; produce t count=2 partition=1; add-member t g");
        rig.clock.advance(10'000);
        COMPARE_TEXT(flowsOf(look(rig).map->groups.at(0).consumers), "consumer-1: t-0 ×0, t-1 ×2");
        rig.type("add-member t g");
        rig.clock.advance(10'000);
        COMPARE_TEXT(flowsOf(look(rig).map->groups.at(0).consumers), "consumer-1: t-0 ×0; consumer-2: t-1 ×0");
    }

    void aGroupOnTwoTopicsIsOneGroupWithOneLag()
    {
        Rig rig;
        rig.type("create t; create u; produce t count=5; produce u count=4; commit t g 2; commit u g 3");
        const auto map = look(rig).map;
        QCOMPARE(map->groups.size(), 1U);
        QCOMPARE(map->groups[0].topics.size(), 2U);
        QCOMPARE(map->groups[0].lag.known, 4);
    }

    void eachReplicaHasItsOwnRecords()
    {
        Rig rig;
        rig.type("create t replicas=3; produce t count=2; stop-broker 3; produce t count=3");
        const auto map = look(rig, {{.topic = "t", .span = 9, .followsEnd = true}}).map;
        const auto recordsOf = [](const ReplicaSnapshot& it) { return concat(it.strip.records.size()); };
        COMPARE_TEXT(joined(map->replicas.at({"t", 0}), " ", recordsOf), "5 5 2");
    }

    void aRateComesFromTheClock()
    {
        Rig rig;
        rig.type("create t; keep-producing t rate=10");
        rig.clock.advance(5'500);
        QCOMPARE(look(rig).map->producers.at(0).flows.at(0).perSecond, 10.0);
        rig.type("stop-producing t");
        rig.clock.advance(3'000);
        QCOMPARE(look(rig).map->producers.at(0).flows.at(0).perSecond, 0.0);
    }

    void healthIsCountedAsKafkaCountsIt()
    {
        Rig rig;
        rig.type("create t partitions=3 replicas=3 min.insync.replicas=3");
        const auto health = [&] {
            return joined(std::array{"underreplicatedpartitions", "underminisrpartitioncount", "offlinepartitionscount",
                                     "preferredreplicaimbalancecount", "activebrokercount", "isrshrinks_total",
                                     "isrexpands_total"},
                          " ", [&](const char* name) { return metric(rig, name); });
        };
        COMPARE_TEXT(health(), "0 0 0 0 3 0 0");
        rig.type("stop-broker 2");
        COMPARE_TEXT(health(), "3 3 0 1 2 3 0");
        rig.type("start-broker 2");
        rig.clock.advance(1'000);
        COMPARE_TEXT(health(), "0 0 0 1 3 3 3");
        COMPARE_TEXT(rig.type("not-preferred"), "1");
        rig.type("elect-preferred; stop-broker 1; stop-broker 2; stop-broker 3");
        QVERIFY(health().starts_with("0 0 3 0 0 "));
        COMPARE_TEXT(rig.type("under-replicated t"), "0");
    }

    void trafficCountsClientsButNotFollowers()
    {
        Rig rig;
        rig.type("create t replicas=3; produce t count=4");
        const std::string bytes = rig.type("bytes t");
        COMPARE_TEXT(metric(rig, "messagesin_total{topic=\"t\"}"), "4");
        COMPARE_TEXT(metric(rig, "bytesin_total{topic=\"t\"}"), bytes);
        COMPARE_TEXT(metric(rig, "bytesout_total{topic=\"t\"}"), "0");
        KafkaClient(rig).fetch("t", 0);
        COMPARE_TEXT(metric(rig, "bytesout_total{topic=\"t\"}"), bytes);
        rig.type("consume t g 2; consume t g 2");
        COMPARE_TEXT(metric(rig, "records_consumed_total{topic=\"t\"}"), "8");
        COMPARE_TEXT(metric(rig, "bytesout_total{topic=\"t\"}"), concat(std::stoi(bytes) + (std::stoi(bytes) / 2 * 2)));
        rig.type("delete t; create t");
        COMPARE_TEXT(metric(rig, "messagesin_total{topic=\"t\"}"), "0");
    }

    void aGroupsNameStaysInsideItsLabel()
    {
        Rig rig;
        rig.type("create t; produce t count=5");
        VERIFY_OK(rig.commit("t", "a\"} 9 \\", 2));
        const http::Response answer = rig.request("GET", "/metrics");
        VERIFY_CONTAINS(answer.contentType, "text/plain; version=0.0.4");
        VERIFY_CONTAINS(answer.body,
                        "kafka_consumergroup_lag{consumergroup=\"a\\\"} 9 \\\\\",topic=\"t\",partition=\"0\"} 3");
    }

    void theChartsCountEveryRecordOfANewTopic()
    {
        Rig rig;
        const auto pass = [&](int samples) {
            for (int sample = 0; sample < samples; ++sample) {
                rig.clock.advance(1'090); // A timer is always a little late.
                rig.session->sampleMetrics();
            }
        };
        rig.type("create idle");
        pass(20);
        rig.type("create jobs; produce jobs count=60");
        for (int sample = 0; sample < 9; ++sample) {
            pass(1);
            COMPARE_TEXT(lastValues(rig, MetricChart::BusiestPartitions), "jobs-0 60");
        }
        pass(3);
        COMPARE_TEXT(lastValues(rig, MetricChart::BusiestPartitions), "jobs-0 0");
    }

    void theChartsShowAHotKey()
    {
        Rig rig;
        rig.type("create t partitions=3; commit t g 0 partition=2; keep-producing t rate=8 key=user-7 1");
        for (int second = 0; second < 100; ++second) {
            rig.clock.advance(1'000);
            rig.session->sampleMetrics();
        }
        COMPARE_TEXT(lastValues(rig, MetricChart::BusiestPartitions), "t-0 0, t-1 0, t-2 80");
        COMPARE_TEXT(lastValues(rig, MetricChart::Messages), "in 8, out 0");
        COMPARE_TEXT(lastValues(rig, MetricChart::Lag), "g " + rig.type("end t partition=2"));
        QVERIFY(look(rig).metrics->times.size() < 75);
    }
};

MINIKAFKA_SUITE(ClusterMapTest)
#include "cluster_map_test.moc"

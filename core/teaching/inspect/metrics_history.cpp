#include "core/teaching/inspect/metrics_history.h"

#include "core/teaching/narration/narration.h"

#include <cmath>
#include <ranges>

namespace minikafka {
namespace {

/// The `count` entries with the largest values, the largest first.
template <class Key, class Order>
std::vector<std::pair<Key, std::int64_t>> largestOf(const std::map<Key, std::int64_t, Order>& values, std::size_t count)
{
    std::vector<std::pair<Key, std::int64_t>> sorted(values.begin(), values.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& it) { return it.second; });
    sorted.resize(std::min(sorted.size(), count));
    return sorted;
}

} // namespace

void MetricsHistory::sample(const ClusterOverview& cluster)
{
    constexpr std::chrono::seconds second{1};
    constexpr std::size_t keptGroups = 32;
    const Milliseconds now = m_clock.uptime();
    // The first sample is never replaced, because the rates are counted from it.
    if (m_samples.size() < 2 || m_samples.back().uptime / second != now / second)
        m_samples.emplace_back();
    while (m_samples.size() > 2 && m_samples[1].uptime < now - shownTime - countTime)
        m_samples.pop_front();

    Sample& sample = m_samples.back();
    sample.uptime = now;
    sample.date = m_clock.now();
    sample.health = healthOf(cluster.topics);
    if (cluster.counters)
        sample.isrChanges = {cluster.counters->isrShrinks, cluster.counters->isrExpands};
    addTraffic(sample, cluster);

    std::map<std::string, std::int64_t, NaturalOrder> lags;
    for (const PartitionLag& it : lagsOf(cluster))
        lags[it.group] += it.lag;
    sample.lags = largestOf(lags, keptGroups);
}

void MetricsHistory::addTraffic(Sample& sample, const ClusterOverview& cluster)
{
    auto before = std::exchange(m_counters, cluster.counters.value_or(BrokerCounters{}).byTopic);
    std::map<std::string, std::int64_t> messagesIn;
    for (const auto& [topic, counters] : m_counters) {
        const auto growthOf = [earlier = before[topic], now = counters](std::int64_t TopicCounters::* counter) {
            return std::max<std::int64_t>(now.*counter - earlier.*counter,
                                          0); // A topic that is made again counts from 0.
        };
        for (const auto counter : {&TopicCounters::messagesIn, &TopicCounters::bytesIn, &TopicCounters::messagesOut,
                                   &TopicCounters::bytesOut})
            sample.traffic.*counter += growthOf(counter);
        messagesIn[topic] = growthOf(&TopicCounters::messagesIn);
    }

    auto endsBefore = std::exchange(m_ends, {});
    for (const auto& [topic, groups] : cluster.topics) {
        auto& ends = m_ends[topic.name] = std::move(endsBefore[topic.name]);
        ends.resize(topic.partitions.size());
        for (const PartitionInfo& it : topic.partitions) {
            std::optional<Offset>& end = ends[static_cast<std::size_t>(it.partition)];
            // A partition that we see for the first time may be new, or may have old records. The counter tells which.
            const std::int64_t added = it.isOffline ? 0
                                       : end        ? it.logEndOffset - *end
                                                    : std::min(it.logEndOffset, messagesIn[topic.name]);
            end = it.isOffline ? end : it.logEndOffset;
            if (added > 0)
                sample.appended[{topic.name, it.partition}] += added;
            if (added > 0 && !cluster.counters) // A real cluster shows us only its offsets.
                sample.traffic.messagesIn += added;
        }
    }
}

MetricLine MetricsHistory::lineOf(std::string name, const Count& count) const
{
    MetricLine line{std::move(name)};
    for (const Sample& sample : m_samples)
        line.values.emplace_back(count(sample));
    return line;
}

MetricLine MetricsHistory::rateOf(std::string name, const Count& count) const
{
    MetricLine line{std::move(name)};
    for (auto last = m_samples.begin(); last != m_samples.end(); ++last) {
        std::int64_t sum = 0;
        auto first = last;
        for (; first != m_samples.begin() && last->uptime - first->uptime < rateTime; --first)
            sum += count(*first);
        const std::chrono::duration<double> time = last->uptime - first->uptime;
        line.values.emplace_back(std::llround(static_cast<double>(sum) / std::max(time.count(), 1.0)));
    }
    return line;
}

std::vector<MetricLine> MetricsHistory::lagLines() const
{
    std::vector<MetricLine> lines;
    for (const auto& [group, lag] : std::views::take(m_samples.back().lags, maxLines)) {
        MetricLine& line = lines.emplace_back(MetricLine{group, {}, true});
        for (const Sample& sample : m_samples) {
            const auto found = std::ranges::find(sample.lags, line.name, [](const auto& it) { return it.first; });
            line.values.push_back(found == sample.lags.end() ? std::nullopt : std::optional(found->second));
        }
    }
    std::ranges::sort(lines, NaturalOrder(), &MetricLine::name);
    return lines;
}

std::vector<MetricLine> MetricsHistory::partitionLines() const
{
    std::map<TopicPartition, std::int64_t> totals;
    for (const Sample& sample : m_samples) {
        for (const auto& [where, added] : sample.appended)
            totals[where] += added;
    }
    // A partition that gets nothing matters too, if the others of its topic are busy.
    for (const auto& [busiest, total] : largestOf(totals, 1)) {
        const auto ends = m_ends.find(busiest.topic);
        for (std::size_t number = 0; ends != m_ends.end() && number < std::min(ends->second.size(), maxLines); ++number)
            totals.try_emplace({busiest.topic, static_cast<int>(number)});
    }
    std::vector<MetricLine> lines;
    for (const auto& entry : largestOf(totals, maxLines)) {
        const TopicPartition& where = entry.first;
        lines.push_back(lineOf(partitionName(where), [&](const Sample& last) {
            std::int64_t sum = 0;
            for (const Sample& it : m_samples) {
                if (it.uptime <= last.uptime && last.uptime - it.uptime < countTime && it.appended.contains(where))
                    sum += it.appended.at(where);
            }
            return sum;
        }));
    }
    std::ranges::sort(lines, NaturalOrder(), &MetricLine::name);
    return lines;
}

MetricsTable MetricsHistory::table() const
{
    MetricsTable table;
    if (m_samples.empty())
        return table;
    for (const Sample& sample : m_samples)
        table.times.push_back({m_samples.back().uptime - sample.uptime, sample.date});

    using It = const Sample&;
    auto& charts = table.charts;
    charts[MetricChart::Health] = {lineOf("under-replicated", [](It it) { return it.health.underReplicated; }),
                                   lineOf("offline", [](It it) { return it.health.offline; })};
    charts[MetricChart::Messages] = {rateOf("in", [](It it) { return it.traffic.messagesIn; })};
    charts[MetricChart::Lag] = lagLines();
    charts[MetricChart::BusiestPartitions] = partitionLines();
    if (!m_samples.back().isrChanges)
        return table;
    charts[MetricChart::Messages].push_back(rateOf("out", [](It it) { return it.traffic.messagesOut; }));
    charts[MetricChart::Bytes] = {rateOf("in", [](It it) { return it.traffic.bytesIn; }),
                                  rateOf("out", [](It it) { return it.traffic.bytesOut; })};
    charts[MetricChart::IsrChanges] = {lineOf("shrinks", [](It it) { return it.isrChanges->first; }),
                                       lineOf("expands", [](It it) { return it.isrChanges->second; })};
    return table;
}

} // namespace minikafka

// The last minute of the cluster's metrics, for the operator's charts. Like a monitoring system, it takes a sample
// each second, and works out rates from the counters.
#pragma once

#include "core/adapters/views/overview.h"

#include <deque>

namespace minikafka {

struct MetricLine {
    std::string name;
    std::vector<std::optional<std::int64_t>> values = {}; ///< One for each sample.
    bool isGroup = false;                                 ///< `name` is a group's.
};

enum class MetricChart { Health, IsrChanges, Messages, Bytes, Lag, BusiestPartitions };

struct MetricsTable {
    struct Time {
        Milliseconds age;
        TimestampMs date;
    };
    std::vector<Time> times; ///< The oldest comes first.
    std::map<MetricChart, std::vector<MetricLine>> charts;
};

class MetricsHistory {
public:
    static constexpr Milliseconds shownTime{60'000};
    static constexpr Milliseconds rateTime{5'000}; ///< A rate is the mean over this time.
    /// One partition gets too few records for a rate in whole numbers, so its records are counted over this time.
    static constexpr Milliseconds countTime{10'000};
    static constexpr std::size_t maxLines = 4;

    explicit MetricsHistory(const Clock& clock) : m_clock(clock) {}

    /// A second call within the same second replaces that second's sample.
    void sample(const ClusterOverview& cluster);
    [[nodiscard]] MetricsTable table() const;

private:
    struct Sample {
        Milliseconds uptime;
        TimestampMs date;
        ClusterHealth health;
        std::optional<std::pair<std::int64_t, std::int64_t>> isrChanges = {}; ///< Shrinks and expands, so far.
        // What has been added since the sample before.
        TopicCounters traffic = {};
        std::map<TopicPartition, std::int64_t> appended = {};
        std::vector<std::pair<std::string, std::int64_t>> lags
            = {}; ///< Of the groups with the most lag, sorted by that.
    };
    using Count = std::function<std::int64_t(const Sample&)>;

    void addTraffic(Sample& sample, const ClusterOverview& cluster);
    [[nodiscard]] MetricLine lineOf(std::string name, const Count& count) const;
    [[nodiscard]] MetricLine rateOf(std::string name, const Count& count) const;
    [[nodiscard]] std::vector<MetricLine> lagLines() const;
    [[nodiscard]] std::vector<MetricLine> partitionLines() const;

    const Clock& m_clock;
    std::deque<Sample> m_samples;
    // At the last sample.
    std::map<std::string, TopicCounters> m_counters;
    std::map<std::string, std::vector<std::optional<Offset>>> m_ends;
};

} // namespace minikafka

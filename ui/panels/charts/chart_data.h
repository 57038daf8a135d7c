// Turns a topic's history into the numbers that a chart draws, or into CSV. It uses no chart library.
#pragma once

#include "core/teaching/inspect/history.h"
#include "core/teaching/inspect/metrics_history.h"

#include <QString>

namespace minikafka::ui {

enum class ChartKind { Offsets, Lag };
/// With ByAction, each action is one step, so a pause to talk takes no room in the chart.
enum class ChartAxis { ByAction, ByTime };

struct ChartLine {
    std::optional<std::string> group;                ///< A group's line has that group's name and colour.
    std::vector<std::optional<std::int64_t>> values; ///< One value for each x. It applies until the next x.
    // For any other line.
    QString name = "watermark";
    std::optional<int> colour = {}; ///< An index into the colours of the groups. With none, the colour of text.
};

struct ChartData {
    std::vector<double> x;
    std::vector<std::pair<std::int64_t, TimestampMs>> steps; ///< For each x: which action it was, and when.
    std::vector<ChartLine> lines;
    double xEnd = 1; ///< The axis starts at 0.
    QString startLabel;
    bool countsActions = true;       ///< If false, the steps are samples, and only their times mean anything.
    QString whenEmpty;               ///< Shown while there is no line.
    std::vector<std::int64_t> ticks; ///< Whole numbers, from the bottom of the y axis to its top.
};

/// "start", "action 12".
[[nodiscard]] QString stepName(std::int64_t step);
[[nodiscard]] ChartData chartData(const HistoryTable& table, ChartKind kind, ChartAxis axis, TimestampMs now);
[[nodiscard]] ChartData logEndsData(std::span<const EndsStep> steps);
[[nodiscard]] ChartData metricData(const MetricsTable& table, MetricChart chart);
[[nodiscard]] std::vector<std::int64_t> wholeTicks(std::int64_t lowest, std::int64_t highest);
[[nodiscard]] QByteArray historyCsv(const HistoryTable& table);

} // namespace minikafka::ui

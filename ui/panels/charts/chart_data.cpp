#include "ui/panels/charts/chart_data.h"

#include "core/base/text/encoding.h"
#include "ui/kit/text.h"
#include "ui/stage/strip/viewport.h"

#include <QDateTime>

#include <span>

namespace minikafka::ui {
namespace {

using Row = HistoryTable::Row;

constexpr std::size_t actionsShown = 120;
constexpr TimestampMs timeShownMs = 60'000;

std::optional<std::int64_t> lagOf(const Row& row, std::size_t group)
{
    const auto committed = row.committed.at(group);
    const PartitionInfo partition{.highWatermark = row.highWatermark};
    return committed && partition.hasLagFrom(*committed) ? std::optional(partition.lagFrom(*committed)) : std::nullopt;
}

std::span<const Row> rowsShown(std::span<const Row> rows, ChartAxis axis, TimestampMs now)
{
    if (axis == ChartAxis::ByAction)
        return rows.last(std::min(rows.size(), actionsShown));
    while (rows.size() > 1 && rows[1].time <= now - timeShownMs) // Keeps the row that applied a minute ago.
        rows = rows.subspan(1);
    return rows;
}

/// Chooses the ticks of the y axis, and drops each line that has no value now.
ChartData completed(ChartData data)
{
    std::int64_t lowest = INT64_MAX;
    std::int64_t highest = 0;
    for (const ChartLine& line : data.lines) {
        for (const auto& value : line.values) {
            lowest = std::min(lowest, value.value_or(lowest));
            highest = std::max(highest, value.value_or(highest));
        }
    }
    std::erase_if(data.lines, [](const ChartLine& line) { return line.values.empty() || !line.values.back(); });
    data.ticks = wholeTicks(std::min(lowest, highest), highest);
    return data;
}

} // namespace

QString stepName(std::int64_t step)
{
    return step == 0 ? "start" : "action " + number(step);
}

ChartData chartData(const HistoryTable& table, ChartKind kind, ChartAxis axis, TimestampMs now)
{
    const auto rows = rowsShown(table.rows, axis, now);
    const bool byAction = axis == ChartAxis::ByAction;
    ChartData data;
    data.xEnd = static_cast<double>(byAction ? std::max<std::int64_t>(std::ssize(rows), 1) : timeShownMs);
    data.startLabel = byAction ? stepName(rows.empty() ? 0 : rows[0].step) : "−60 s";

    if (kind == ChartKind::Offsets)
        data.lines.emplace_back();
    for (const std::string& group : table.groups)
        data.lines.push_back({group, {}});

    for (const Row& row : rows) {
        const TimestampMs sinceStart = std::clamp<TimestampMs>(row.time - (now - timeShownMs), 0, timeShownMs);
        data.x.push_back(static_cast<double>(byAction ? row.step - rows[0].step : sinceStart));
        data.steps.emplace_back(row.step, row.time);
        std::size_t group = 0;
        for (ChartLine& line : data.lines) {
            const auto value = !line.group              ? row.highWatermark
                               : kind == ChartKind::Lag ? lagOf(row, group++)
                                                        : row.committed.at(group++);
            line.values.push_back(value);
        }
    }
    return completed(std::move(data));
}

ChartData logEndsData(std::span<const EndsStep> steps)
{
    ChartData data;
    data.xEnd = static_cast<double>(std::max<std::size_t>(steps.size(), 1));
    data.startLabel = stepName(steps.empty() ? 0 : steps[0].step);
    data.whenEmpty = "This shows the log ends of a partition with replicas.";
    data.lines.emplace_back();
    for (int broker = 1; broker <= maxBrokers;
         ++broker) // Skips the fifth colour, which looks too much like the second.
        data.lines.push_back({{}, {}, QString("Broker %1").arg(broker), broker == maxBrokers ? broker : broker - 1});

    for (const auto& [step, time, ends] : steps) {
        data.x.push_back(static_cast<double>(data.x.size()));
        data.steps.emplace_back(step, time);
        for (std::size_t broker = 0; broker < data.lines.size(); ++broker)
            data.lines[broker].values.push_back(broker == 0 ? ends.highWatermark : ends.byBroker.at(broker));
    }
    return completed(std::move(data));
}

ChartData metricData(const MetricsTable& table, MetricChart chart)
{
    constexpr Milliseconds shown = MetricsHistory::shownTime;
    ChartData data;
    data.xEnd = static_cast<double>(shown.count());
    data.startLabel = "−60 s";
    data.countsActions = false;
    std::ptrdiff_t first = 0; // The sample that applied a minute ago.
    while (first + 1 < std::ssize(table.times) && table.times[static_cast<std::size_t>(first) + 1].age >= shown)
        ++first;
    for (const auto& [age, date] : std::span(table.times).subspan(static_cast<std::size_t>(first))) {
        data.x.push_back(static_cast<double>(std::max(shown - age, Milliseconds(0)).count()));
        data.steps.emplace_back(0, date);
    }
    const auto lines = table.charts.find(chart);
    for (const MetricLine& line : lines == table.charts.end() ? std::vector<MetricLine>() : lines->second) {
        data.lines.push_back({line.isGroup ? std::optional(line.name) : std::nullopt,
                              {line.values.begin() + first, line.values.end()},
                              toQt(line.name),
                              static_cast<int>(data.lines.size())});
    }
    return completed(std::move(data));
}

std::vector<std::int64_t> wholeTicks(std::int64_t lowest, std::int64_t highest)
{
    highest = std::clamp<std::int64_t>(highest, 4, std::int64_t(1) << 62);
    // Start at zero, unless everything happens so far above it that the lines would look flat.
    lowest = lowest > 100 && lowest > highest / 2 ? std::min(lowest, highest - 4) : 0;
    const std::int64_t step = roundStep(static_cast<double>(highest - lowest) / 4);
    std::vector<std::int64_t> ticks{lowest / step * step};
    while (ticks.back() < highest)
        ticks.push_back(ticks.back() + step);
    return ticks;
}

QByteArray historyCsv(const HistoryTable& table)
{
    // Each title starts with our own word, so a spreadsheet cannot mistake a group's name for a formula.
    std::string csv = "action,time,high_watermark";
    for (const std::string& group : table.groups) {
        const std::string name = replaced(group, "\"", "\"\"");
        append(csv, ",\"committed ", name, "\",\"lag ", name, "\"");
    }

    const auto cell = [](std::optional<std::int64_t> value) { return value ? concat(",", *value) : ","; };
    for (const Row& row : table.rows) {
        const QString time = QDateTime::fromMSecsSinceEpoch(row.time).toUTC().toString(Qt::ISODateWithMs);
        append(csv, "\r\n", row.step, ",", time.toStdString(), ",", row.highWatermark);
        for (std::size_t group = 0; group < table.groups.size(); ++group)
            append(csv, cell(row.committed.at(group)), cell(lagOf(row, group)));
    }
    return QByteArray::fromStdString(markedForSpreadsheets(csv + "\r\n"));
}

} // namespace minikafka::ui

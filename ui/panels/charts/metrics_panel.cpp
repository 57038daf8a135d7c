#include "ui/panels/charts/metrics_panel.h"

#include <QGridLayout>

namespace minikafka::ui {

MetricsPanel::MetricsPanel(WindowModel& model) : m_model(model)
{
    constexpr int columns = 2;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(4);
    for (const auto& [kind, title] : {std::pair(MetricChart::Health, "Under-replicated and offline partitions"),
                                      {MetricChart::IsrChanges, "ISR shrinks and expands, in total"},
                                      {MetricChart::Messages, "Messages a second"},
                                      {MetricChart::Bytes, "Bytes a second"},
                                      {MetricChart::Lag, "Lag by group"},
                                      {MetricChart::BusiestPartitions, "Messages in 10 s, by partition"}}) {
        const int index = static_cast<int>(m_places.size());
        const Place& place
            = m_places.emplace_back(Place{kind, new ElidedLabel(title), withName(new StepChart(model), title)});
        place.chart->setMinimumSize(120, 36);
        place.chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->addLayout(makeColumn({place.title, {place.chart, 1}}, 0), index / columns, index % columns);
        grid->setRowStretch(index / columns, 1);
        grid->setColumnStretch(index % columns, 1);
    }
    connect(&model, &WindowModel::updated, this, [this] { m_throttle.request(); });
}

void MetricsPanel::redraw()
{
    const auto& table = m_model.snapshot().metrics;
    if (!table || !isVisible())
        return;
    const QFont font = Theme::font(m_model.isPresented() ? window()->height() / 38.0 : 13, QFont::DemiBold);
    for (const auto& [kind, title, chart] : m_places) {
        const bool isHidden = kind == MetricChart::Lag && m_model.hides("lag");
        ChartData shown = metricData(isHidden ? MetricsTable{} : *table, kind);
        shown.whenEmpty = isHidden                        ? "Predict first."
                          : !table->charts.contains(kind) ? "A real cluster does not tell its clients this."
                          : kind == MetricChart::Lag      ? "Lag appears with a group's first commit."
                                                          : "Nothing was produced in the last minute.";
        title->setFont(font);
        chart->setData(std::move(shown));
    }
    m_throttle.beginPause();
}

} // namespace minikafka::ui

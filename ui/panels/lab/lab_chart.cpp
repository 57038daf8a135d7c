#include "ui/panels/lab/lab_chart.h"

#include "core/teaching/lab/figures.h"
#include "ui/kit/text.h"

#include <set>

namespace minikafka::ui {

std::optional<lab::Spread> LabScene::valueOf(const lab::Measurement& measurement) const
{
    if (measurement.trials.empty())
        return std::nullopt;
    if (metric == Metric::Time)
        return measurement.seconds();
    const DiskCalls& calls = measurement.counted().calls;
    const auto count = static_cast<double>(metric == Metric::Calls ? calls.total() : calls.bytes());
    return lab::Spread{count, count, count};
}

QString LabScene::textOf(const lab::Measurement& measurement) const
{
    const DiskCalls& calls = measurement.counted().calls;
    if (metric == Metric::Time)
        return (measurement.wasStopped() ? "≈" : "") + toQt(lab::secondsText(measurement.seconds().median));
    return toQt(metric == Metric::Calls ? counted(calls.total(), "call") : byteSize(calls.bytes()));
}

double LabScene::scaleOf(const lab::Way& way) const
{
    double largest = 1e-9;
    for (const lab::Measurement& it : outcome->measurements) {
        if (const auto value = valueOf(it); value && it.way.job == way.job)
            largest = std::max(largest, value->highest);
    }
    return largest;
}

std::vector<double> LabScene::finalLengths() const
{
    std::vector<double> shares;
    shares.reserve(outcome->measurements.size());
    for (const lab::Measurement& it : outcome->measurements)
        shares.push_back(valueOf(it).value_or(lab::Spread{}).median / scaleOf(it.way));
    return shares;
}

double LabScene::naturalHeight() const
{
    constexpr double curveRows = 11;
    std::set<std::string_view> jobs;
    for (const lab::Measurement& it : outcome->measurements)
        jobs.insert(it.way.job);
    return lab::planOf(outcome->experiment).isCurves()
               ? curveRows
               : static_cast<double>(outcome->measurements.size()) + (1.25 * static_cast<double>(jobs.size())) - 0.25;
}

void paintLabChart(QPainter& painter, const QRectF& area, const LabScene& scene)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    (lab::planOf(scene.outcome->experiment).isCurves() ? paintCurves : paintBars)(painter, area, scene);
    painter.restore();
}

LabChart::LabChart(const Theme& theme) : m_theme(theme)
{
    setAccessibleName("Results");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_growth.setStartValue(0.0);
    m_growth.setEndValue(1.0);
    m_growth.setDuration(450);
    m_growth.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_growth, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    connect(&theme, &Theme::changed, this, qOverload<>(&QWidget::update));
}

void LabChart::setOutcome(lab::OutcomePtr outcome, Metric metric)
{
    if (outcome == m_scene.outcome && metric == m_scene.metric)
        return;
    m_from = outcome->experiment == m_scene.outcome->experiment ? scene().lengths
                                                                : std::vector(outcome->measurements.size(), 0.0);
    m_scene.outcome = std::move(outcome);
    m_scene.metric = metric;
    constexpr double lowestRow = 17;
    setMinimumHeight(qRound(lowestRow * m_scene.naturalHeight()));
    m_growth.stop();
    m_growth.start();
    update();

    QStringList rows; // For screen readers.
    for (const lab::Measurement& it : m_scene.outcome->measurements) {
        if (!it.trials.empty())
            rows << toQt(concat(it.way.job, ". ", it.way.label, ": ")) + m_scene.textOf(it) + ".";
    }
    setAccessibleDescription(rows.isEmpty() ? "Not measured yet." : rows.join(' '));
}

void LabChart::setLargestFontSize(double pixels)
{
    m_scene.largestFontSize = pixels;
    update();
}

LabScene LabChart::scene() const
{
    LabScene scene = m_scene;
    scene.colours = &m_theme.colours();
    scene.lengths = scene.finalLengths();
    const double grown = m_growth.currentValue().toDouble();
    for (std::size_t i = 0; i < m_from.size() && m_growth.state() == QAbstractAnimation::Running; ++i)
        scene.lengths.at(i) = m_from[i] + ((scene.lengths.at(i) - m_from[i]) * grown);
    return scene;
}

void LabChart::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintLabChart(painter, rect(), scene());
}

} // namespace minikafka::ui

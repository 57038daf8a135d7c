// The lab's picture: bars for most experiments, curves for one. The painters know nothing of widgets, so the saved PNG
// is drawn by the same code.
#pragma once

#include "core/teaching/lab/experiment.h"
#include "ui/kit/canvas.h"

#include <QVariantAnimation>
#include <QWidget>

namespace minikafka::ui {

enum class Metric { Time, Calls, Bytes };

struct LabScene {
    lab::OutcomePtr outcome;
    const Colours* colours = nullptr;
    Metric metric = Metric::Time;
    /// How far each bar has grown, as a share of its track. Empty for a still picture.
    std::vector<double> lengths = {};
    double largestFontSize = 15; ///< In pixels. With many rows, the font is smaller.

    /// Nothing until the measurement has had a trial.
    [[nodiscard]] std::optional<lab::Spread> valueOf(const lab::Measurement& measurement) const;
    [[nodiscard]] QString textOf(const lab::Measurement& measurement) const;
    [[nodiscard]] QColor colourOf(const lab::Way& way) const { return colours->group(way.isKafka ? 0 : 1); }
    /// The value that a bar of full length stands for, among the ways that do the same job.
    [[nodiscard]] double scaleOf(const lab::Way& way) const;
    [[nodiscard]] std::vector<double> finalLengths() const;
    /// In rows of text.
    [[nodiscard]] double naturalHeight() const;
};

void paintBars(QPainter& painter, const QRectF& area, const LabScene& scene);
void paintCurves(QPainter& painter, const QRectF& area, const LabScene& scene);
void paintLabChart(QPainter& painter, const QRectF& area, const LabScene& scene);

/// The headline and the remarks of a finished experiment, as rich text.
[[nodiscard]] QString findingsHtml(const lab::Outcome& outcome, const Colours& colours, double pixels);
/// Says which colour stands for which way, as rich text.
[[nodiscard]] QString legendHtml(const LabScene& scene);
/// A picture for a slide: the claim, the chart, the findings and the disk.
[[nodiscard]] QImage labImage(LabScene scene);

class LabChart final : public QWidget {
    Q_OBJECT

public:
    explicit LabChart(const Theme& theme);

    /// Bars glide to their new lengths, unless it is another experiment.
    void setOutcome(lab::OutcomePtr outcome, Metric metric);
    void setLargestFontSize(double pixels);
    [[nodiscard]] LabScene scene() const;

private:
    void paintEvent(QPaintEvent* event) override;

    const Theme& m_theme;
    LabScene m_scene{std::make_shared<const lab::Outcome>(lab::Outcome::blank(Experiment::Append))};
    std::vector<double> m_from;
    QVariantAnimation m_growth;
};

} // namespace minikafka::ui

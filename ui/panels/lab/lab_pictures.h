// A finished experiment in words and as a picture for a slide.
#pragma once

#include "ui/panels/lab/lab_chart.h"

#include <QImage>

namespace minikafka::ui {

/// The headline and the remarks, as rich text.
[[nodiscard]] QString findingsHtml(const lab::Outcome& outcome, const Colours& colours, double pixels);
/// Says which colour stands for which way, as rich text.
[[nodiscard]] QString legendHtml(const LabScene& scene);
/// The claim, the chart, the findings and the disk.
[[nodiscard]] QImage labImage(LabScene scene);

} // namespace minikafka::ui

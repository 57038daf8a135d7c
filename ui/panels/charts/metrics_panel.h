// What an operator sees of a cluster: six charts of its metrics. They take the place of the picture on the stage.
#pragma once

#include "ui/kit/throttle.h"
#include "ui/kit/widgets.h"
#include "ui/panels/charts/step_chart.h"

namespace minikafka::ui {

class MetricsPanel final : public QWidget {
public:
    explicit MetricsPanel(WindowModel& model);

private:
    struct Place {
        MetricChart kind;
        ElidedLabel* title;
        StepChart* chart;
    };

    void showEvent(QShowEvent* /*event*/) override { redraw(); }
    void resizeEvent(QResizeEvent* /*event*/) override { redraw(); }
    void redraw();

    WindowModel& m_model;
    std::vector<Place> m_places;
    Throttle m_throttle{250, [this] { redraw(); }};
};

} // namespace minikafka::ui

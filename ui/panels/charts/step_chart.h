// A chart of step lines, each labelled at its end, with the values under the mouse.
// It is the only widget that knows Qt Charts, which Qt 6.10 deprecates.
#pragma once

#include "ui/model/window_model.h"
#include "ui/panels/charts/chart_data.h"

#include <QWidget>

namespace minikafka::ui {

class StepChart final : public QWidget {
    Q_OBJECT

public:
    explicit StepChart(WindowModel& model);

    void setData(ChartData shown);
    [[nodiscard]] const ChartData& shownData() const { return m_shown; }

    [[nodiscard]] QSize sizeHint() const override { return {360, 150}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {200, 90}; }

private:
    class View;
    ChartData m_shown;
    View* m_view;
};

} // namespace minikafka::ui

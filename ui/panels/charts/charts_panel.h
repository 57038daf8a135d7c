// The two charts, the choice of axis, and saving them.
#pragma once

#include "ui/kit/throttle.h"
#include "ui/kit/widgets.h"
#include "ui/panels/charts/step_chart.h"

namespace minikafka::ui {

class ChartsPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ChartsPanel(WindowModel& model);

    /// One above the other and without frames, to go inside a narrow card.
    void setStacked(bool stacked);
    [[nodiscard]] ChartAxis axis() const { return m_byTime->isChecked() ? ChartAxis::ByTime : ChartAxis::ByAction; }
    void setAxis(ChartAxis axis);

    [[nodiscard]] QList<QAction*> axisActions() const { return {m_byAction, m_byTime}; }
    [[nodiscard]] QList<QAction*> saveActions() const { return m_saveActions; }

private:
    void showEvent(QShowEvent*) override { redraw(); }

    void redrawIfChanged();
    void redraw();
    void askToSave(const QString& suffix);
    [[nodiscard]] QImage picture();

    WindowModel& m_model;
    QBoxLayout* m_layout = makeRow({}, 8);
    Card* m_offsetsCard = new Card("High watermark and committed offsets");
    Card* m_lagCard = new Card("Lag");
    StepChart* m_offsets = withName(new StepChart(m_model), "Chart of the high watermark and committed offsets");
    StepChart* m_lag = withName(new StepChart(m_model), "Chart of lag");
    QWidget* m_controls = new QWidget;
    QAction* m_byAction
        = addToggle(this, "Charts by &action", "One step for each action, however long you talk in between",
                    [this] { setAxis(ChartAxis::ByAction); });
    QAction* m_byTime = addToggle(this, "Charts by &time", "The last minute", [this] { setAxis(ChartAxis::ByTime); });
    QList<QAction*> m_saveActions{addCommand(this, "Save charts as &PNG…", {}, {}, [this] { askToSave("png"); }),
                                  addCommand(this, "Save charts as CS&V…", {}, {}, [this] { askToSave("csv"); })};
    std::shared_ptr<const HistoryTable> m_drawn;
    Throttle m_throttle{200, [this] { redrawIfChanged(); }};
    QTimer m_ticks; ///< Moves the time axis along.
};

} // namespace minikafka::ui

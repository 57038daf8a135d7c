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
    [[nodiscard]] ChartAxis axis() const { return m_axis; }
    void setAxis(ChartAxis axis);

    [[nodiscard]] QList<QAction*> axisActions() const { return {m_byAction, m_byTime}; }
    [[nodiscard]] QList<QAction*> saveActions() const { return m_saveActions; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum class Format { Png, Csv };

    void redrawIfChanged();
    void redraw();
    void askWhereToSave(Format format);
    void save(const QString& path, Format format);

    WindowModel& m_model;
    QBoxLayout* m_layout = makeRow({}, 8);
    Card* m_offsetsCard = new Card("High watermark and committed offsets");
    Card* m_lagCard = new Card("Lag");
    StepChart* m_offsets;
    StepChart* m_lag;
    QWidget* m_controls = new QWidget;
    QAction* m_byAction;
    QAction* m_byTime;
    QList<QAction*> m_saveActions;
    ChartAxis m_axis = ChartAxis::ByAction;
    std::shared_ptr<const HistoryTable> m_drawn;
    Throttle m_throttle{200, [this] { redrawIfChanged(); }};
    QTimer m_ticks; ///< Moves the time axis along.
};

} // namespace minikafka::ui

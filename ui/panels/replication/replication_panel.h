// What goes under the copies: the chart of their log ends or the overview of the brokers, and beside it what the
// producer was told.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/panels/charts/step_chart.h"

#include <QTimer>

namespace minikafka::ui {

class PlacementView;
class ReceiptsView;

class ReplicationPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ReplicationPanel(WindowModel& model, QWidget* parent = nullptr);

    /// One above the other and without frames, to go inside a narrow card.
    void setStacked(bool stacked);
    /// Whether the topic on stage has something for it to show, or the user has asked for it.
    [[nodiscard]] bool isWanted() const;
    [[nodiscard]] QAction* overviewAction() const { return m_always; }

Q_SIGNALS:
    void wantedChanged();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void choose(bool isOverview);
    void redrawIfDue();
    void redraw();

    WindowModel& m_model;
    QBoxLayout* m_layout;
    Card* m_left;
    Card* m_right;
    StepChart* m_chart;
    PlacementView* m_placement;
    ReceiptsView* m_receipts;
    ElidedLabel* m_lost;
    QAction* m_showsChart;
    QAction* m_showsOverview;
    QAction* m_always;
    std::optional<bool> m_hadChart;
    std::vector<EndsStep> m_drawn;
    bool m_isBehind = false;
    QTimer m_rest; ///< These cost more to draw than the stage, so they are drawn less often.
};

} // namespace minikafka::ui

// The panel below a partition's replicas. On the left is the chart of their log end offsets, or the overview of the
// brokers. On the right are the acknowledgements that the producer got.
#pragma once

#include "ui/kit/throttle.h"
#include "ui/kit/widgets.h"
#include "ui/panels/charts/step_chart.h"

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

private:
    void showEvent(QShowEvent*) override { redraw(); }

    void choose(bool isOverview);
    void redraw();

    WindowModel& m_model;
    QBoxLayout* m_layout = makeRow({}, 8);
    Card* m_left = new Card("Log ends and high watermark");
    Card* m_right = new Card("What the producer was told");
    StepChart* m_chart = withName(new StepChart(m_model), "Chart of log ends and the high watermark");
    PlacementView* m_placement;
    ReceiptsView* m_receipts;
    ElidedLabel* m_lost = new ElidedLabel({}, "error", Theme::font(12, QFont::DemiBold));
    QAction* m_showsChart
        = addToggle(this, "Chart", "Each replica's log end, and the watermark", [this] { choose(false); });
    QAction* m_showsOverview
        = addToggle(this, "Brokers", "Which broker leads and holds which partition", [this] { choose(true); });
    QAction* m_always = addToggle(this, "Show the &overview under every topic", {}, [this] {
        choose(m_always->isChecked() || !m_hadChart.value_or(false));
        Q_EMIT wantedChanged();
    });
    std::optional<bool> m_hadChart;
    std::vector<EndsStep> m_drawn;
    Throttle m_throttle{120, [this] { redraw(); }};
};

} // namespace minikafka::ui

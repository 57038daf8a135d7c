#include "ui/panels/replication/replication_panel.h"

#include "ui/kit/text.h"
#include "ui/panels/replication/placement_view.h"
#include "ui/stage/replicas/receipts_view.h"

namespace minikafka::ui {

ReplicationPanel::ReplicationPanel(WindowModel& model, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_chart(new StepChart(model, "This shows the log ends of a partition with replicas."))
    , m_placement(new PlacementView(model))
    , m_receipts(new ReceiptsView(model.theme()))
    , m_showsChart(addToggle(this, "Chart", "Each copy's log end, and the watermark", [this] { choose(false); }))
    , m_showsOverview(
          addToggle(this, "Brokers", "Which broker leads and holds which partition", [this] { choose(true); }))
    , m_always(addToggle(this, "Show the &overview under every topic", {}, [this] {
        choose(m_always->isChecked() || !m_hadChart.value_or(false));
        Q_EMIT wantedChanged();
    }))
{
    extend(m_left->titleRow(),
           {buttonFor(m_showsChart, "Chart", "quiet"), buttonFor(m_showsOverview, "Brokers", "quiet")});
    m_left->titleRow()->setSpacing(2);
    m_chart->setAccessibleName("Chart of log ends and the high watermark");
    m_chart->setMinimumHeight(60);
    extend(m_left->body(), {{m_chart, 1}, {m_placement, 1}});
    m_lost->setAccessibleName("Acknowledged records that were lost");
    m_right->titleRow()->addWidget(m_lost);
    m_right->body()->addWidget(m_receipts, 1);
    layOut(this, extend(m_layout, {{m_left, 1}, {m_right, 1}}));
    setStacked(false);
    choose(false);
    hide();

    connect(&model, &WindowModel::updated, this, [this] {
        if (isVisible())
            m_throttle.request();
    });
    connect(&model.theme(), &Theme::changed, this, [this] { m_chart->setData(logEndsData(m_drawn)); });
}

void ReplicationPanel::setStacked(bool stacked)
{
    m_layout->setDirection(stacked ? QBoxLayout::BottomToTop : QBoxLayout::LeftToRight);
    for (Card* card : {m_left, m_right})
        card->setStacked(stacked);
}

bool ReplicationPanel::isWanted() const
{
    const auto& brokers = m_model.snapshot().brokers.brokers;
    const bool isOnStoppedBroker
        = m_model.topic() && std::ranges::any_of(m_model.topic()->info.partitions, [](const PartitionInfo& it) {
              return !it.replicas.empty() && !it.leader;
          });
    return m_model.hasReplicas() || !m_model.shown().receipts.empty()
           || (brokers.size() > 1 && (m_always->isChecked() || isOnStoppedBroker));
}

void ReplicationPanel::choose(bool isOverview)
{
    m_showsChart->setChecked(!isOverview);
    m_showsOverview->setChecked(isOverview);
    m_chart->setHidden(isOverview);
    m_placement->setVisible(isOverview);
    m_left->title()->setText(isOverview ? "Who holds what" : "Log ends and high watermark");
    m_placement->showSnapshot();
}

void ReplicationPanel::showEvent(QShowEvent* /*event*/)
{
    redraw();
}

void ReplicationPanel::redraw()
{
    const ViewSnapshot& shown = m_model.shown();
    const bool hasChart = m_model.hasReplicas() && !m_model.showsBoard();
    if (std::exchange(m_hadChart, hasChart) != hasChart)
        choose(!hasChart);
    m_showsChart->setEnabled(hasChart);
    if (m_drawn != shown.logEnds)
        m_chart->setData(logEndsData(m_drawn = shown.logEnds));
    if (!m_placement->isHidden())
        m_placement->showSnapshot();
    m_receipts->setLines(shown.receipts);
    m_lost->setText(shown.receiptTotals.lost > 0 ? number(shown.receiptTotals.lost) + " lost" : "");
    m_throttle.beginPause();
}

} // namespace minikafka::ui

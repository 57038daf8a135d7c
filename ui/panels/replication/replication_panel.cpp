#include "ui/panels/replication/replication_panel.h"

#include "ui/kit/text.h"
#include "ui/panels/replication/placement_view.h"
#include "ui/stage/replicas/receipts_view.h"

namespace minikafka::ui {

ReplicationPanel::ReplicationPanel(WindowModel& model, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_layout(new QBoxLayout(QBoxLayout::LeftToRight, this))
    , m_left(new Card("Log ends and high watermark"))
    , m_right(new Card("What the producer was told"))
    , m_chart(new StepChart(model, "This shows the log ends of a partition with replicas."))
    , m_placement(new PlacementView(model))
    , m_receipts(new ReceiptsView(model.theme()))
    , m_lost(new ElidedLabel({}, "error"))
    , m_showsChart(addCommand(this, "Chart", {}, "Each copy's log end, and the watermark", [this] { choose(false); }))
    , m_showsOverview(
          addCommand(this, "Brokers", {}, "Which broker leads and holds which partition", [this] { choose(true); }))
    , m_always(addCommand(this, "Show the &overview under every topic", {}, {}, [this] {
        choose(m_always->isChecked() || !m_hadChart.value_or(false));
        Q_EMIT wantedChanged();
    }))
{
    m_always->setCheckable(true);
    for (QAction* action : {m_showsChart, m_showsOverview}) {
        action->setCheckable(true);
        m_left->titleRow()->addWidget(buttonFor(action, action->text(), "quiet"));
    }
    m_left->titleRow()->setSpacing(2);
    m_chart->setAccessibleName("Chart of log ends and the high watermark");
    m_chart->setMinimumHeight(60);
    m_left->body()->addWidget(m_chart, 1);
    m_left->body()->addWidget(m_placement, 1);
    m_lost->setFont(Theme::font(12, QFont::DemiBold));
    m_lost->setAccessibleName("Acknowledged records that were lost");
    m_right->title()->setMinimumHeight(24);
    m_right->titleRow()->addWidget(m_lost);
    m_right->body()->addWidget(m_receipts, 1);
    m_layout->setContentsMargins({});
    m_layout->setSpacing(8);
    m_layout->addWidget(m_left, 1);
    m_layout->addWidget(m_right, 1);
    setStacked(false);
    choose(false);
    hide();

    m_rest.setSingleShot(true);
    m_rest.setInterval(120);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        if (m_isBehind)
            redrawIfDue();
    });
    connect(&model, &WindowModel::updated, this, &ReplicationPanel::redrawIfDue);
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
    return m_model.hasCopies() || !m_model.snapshot().receipts.empty()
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

void ReplicationPanel::redrawIfDue()
{
    m_isBehind = m_rest.isActive();
    if (isVisible() && !m_isBehind)
        redraw();
}

void ReplicationPanel::redraw()
{
    const Snapshot& snapshot = m_model.snapshot();
    const bool hasChart = m_model.hasCopies() && !m_model.showsBoard();
    if (std::exchange(m_hadChart, hasChart) != hasChart)
        choose(!hasChart);
    m_showsChart->setEnabled(hasChart);
    if (m_drawn != snapshot.logEnds)
        m_chart->setData(logEndsData(m_drawn = snapshot.logEnds));
    if (!m_placement->isHidden())
        m_placement->showSnapshot();
    m_receipts->setLines(snapshot.receipts);
    m_lost->setText(snapshot.receiptTotals.lost > 0 ? number(snapshot.receiptTotals.lost) + " lost" : "");
    m_rest.start();
}

} // namespace minikafka::ui

#include "ui/panels/replication/replication_panel.h"

#include "core/kafka/api/replication.h"
#include "ui/kit/tables.h"
#include "ui/stage/replicas/broker_controls.h"
#include "ui/stage/replicas/receipts_view.h"

#include <QGuiApplication>

namespace minikafka::ui {

/// What one broker holds of a partition.
enum class Holding { Nothing, Leader, InSync, OutOfSync, Stopped };

struct PlacementRow {
    TopicPartition where;
    int preferredLeader = 0;
    std::array<Holding, maxBrokers + 1> holdings = {}; ///< By the broker's id.

    bool operator==(const PlacementRow&) const = default;
};

/// Which broker leads and holds which partition: a row for each partition, and a column for each broker.
class PlacementModel final : public RowTable<PlacementRow> {
public:
    enum Role { HoldingRole = Qt::UserRole };

    explicit PlacementModel(QObject* parent) : RowTable({""}, cellOf, parent) {}

    /// The partitions of the topic `first` come first.
    void setCluster(const std::vector<TopicInfo>& topics, const std::vector<BrokerInfo>& brokers,
                    const std::string& first)
    {
        std::vector<PlacementRow> wanted;
        for (const TopicInfo& topic : topics) {
            for (const PartitionInfo& it : topic.partitions) {
                if (it.replicas.empty())
                    continue;
                PlacementRow& row = wanted.emplace_back(PlacementRow{{topic.name, it.partition}, it.replicas.front()});
                for (const int id : it.replicas) {
                    const bool isStopped
                        = id > std::ssize(brokers) || brokers[static_cast<std::size_t>(id - 1)].isStopped;
                    row.holdings.at(static_cast<std::size_t>(id)) = isStopped         ? Holding::Stopped
                                                                    : it.leader == id ? Holding::Leader
                                                                    : it.leader && it.inSync.contains(id)
                                                                        ? Holding::InSync
                                                                        : Holding::OutOfSync;
                }
            }
        }
        std::ranges::stable_partition(wanted, [&](const PlacementRow& it) { return it.where.topic == first; });
        m_brokers = brokers;
        QStringList titles{""};
        while (titles.size() <= std::ssize(brokers))
            titles << QString("Broker %1").arg(titles.size());
        setTitles(titles);
        setRows(std::move(wanted));
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::ToolTipRole || orientation != Qt::Horizontal || section < 1 || section >= columnCount())
            return RowTable::headerData(section, orientation, role);
        const auto count = [&](Holding holding) {
            return std::ranges::count(rows(), holding, [&](const PlacementRow& it) {
                return it.holdings.at(static_cast<std::size_t>(section));
            });
        };
        return toQt(concat("It is ", stateLabel(m_brokers.at(static_cast<std::size_t>(section - 1))), ", holds ",
                           counted(std::ssize(rows()) - count(Holding::Nothing), "partition"), " and leads ",
                           count(Holding::Leader), ". Click to stop, start, isolate or slow it."));
    }

private:
    static QVariant cellOf(const PlacementRow& row, int column, int role)
    {
        constexpr auto names = std::to_array({"", "leader", "in ISR", "behind", "stopped"});
        const Holding holding = row.holdings.at(static_cast<std::size_t>(column));
        const QString partition = oneLine(partitionName(row.where));
        switch (role) {
        case Qt::DisplayRole: return column == 0 ? partition : QString(names.at(static_cast<std::size_t>(holding)));
        case Qt::ToolTipRole:
            return plainToolTip(
                partition + QString(": its preferred leader is Broker %1. Click to see it.").arg(row.preferredLeader));
        case HoldingRole: return static_cast<int>(holding);
        default: return {};
        }
    }

    std::vector<BrokerInfo> m_brokers;
};

namespace {

class HoldingDelegate final : public CanvasDelegate {
public:
    using CanvasDelegate::CanvasDelegate;

    void draw(const Canvas& canvas, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = canvas.colours;
        const auto holding = static_cast<Holding>(index.data(PlacementModel::HoldingRole).toInt());
        const std::array byHolding{colours.text, colours.accent, colours.good, colours.warning, colours.danger};
        const QColor colour = byHolding.at(static_cast<std::size_t>(holding));
        const QRectF pill = QRectF(option.rect).adjusted(2, 2, -2, -2);
        canvas.drawBox(pill, 5, option.state.testFlag(QStyle::State_HasFocus) ? QPen(colours.link) : Qt::NoPen,
                       holding == Holding::Nothing ? QBrush()
                                                   : withAlpha(colour, holding == Holding::Leader ? 1 : 0.13));
        const bool isName = index.column() == 0;
        const QFont font
            = Theme::font(pill.height() * (isName ? 0.66 : 0.61), isName ? QFont::Normal : QFont::DemiBold);
        const QString text = QFontMetricsF(font).elidedText(index.data().toString(),
                                                            isName ? Qt::ElideMiddle : Qt::ElideRight, pill.width());
        canvas.write(pill, isName ? Qt::AlignVCenter : Qt::AlignCenter, text, font,
                     holding == Holding::Leader ? QColor(Qt::white) : colour);
    }
};

} // namespace

/// The overview of the brokers. A click on a partition brings it on stage. A click on a broker opens that broker's
/// menu.
class PlacementView final : public QTableView {
public:
    explicit PlacementView(WindowModel& model) : m_model(model)
    {
        setObjectName("bareTable");
        setAccessibleName("Which broker holds which partition");
        setModel(m_placement);
        setItemDelegate(new HoldingDelegate(model.theme(), this));
        setShowGrid(false);
        setSelectionMode(NoSelection);
        setTabKeyNavigation(false);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        verticalHeader()->hide();
        verticalHeader()->setMinimumSectionSize(1);
        horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
        horizontalHeader()->setFont(Theme::font(11, QFont::DemiBold));

        const auto open = [this](const QModelIndex& index) {
            const TopicPartition where = m_placement->rowAt(index.row()).where;
            m_model.selectTopic(where.topic);
            m_model.openPartition(where.partition);
        };
        connect(this, &QTableView::clicked, this, open);
        connect(this, &QTableView::activated, this, [open](const QModelIndex& index) {
            if (QGuiApplication::mouseButtons() == Qt::NoButton) // The first click has moved the rows already.
                open(index);
        });
        for (int id = 1; id <= maxBrokers; ++id) {
            connect(horizontalHeader(), &QHeaderView::sectionClicked, this,
                    [this, id, menu = makeBrokerMenu(model, id, this)](int column) {
                        if (column == id)
                            menu->popup(viewport()->mapToGlobal(QPoint(columnViewportPosition(id), 0)));
                    });
        }
    }

    void showSnapshot()
    {
        m_placement->setCluster(m_model.snapshot().topics, m_model.snapshot().brokers.brokers, m_model.topicName());
        fitColumns();
    }

private:
    void resizeEvent(QResizeEvent* event) override
    {
        QTableView::resizeEvent(event);
        fitColumns();
    }

    void fitColumns()
    {
        const int brokers = std::max(m_placement->columnCount() - 1, 1);
        const int each = std::min((viewport()->width() - 70) / brokers, viewport()->width() / 4);
        verticalHeader()->setDefaultSectionSize(width() >= 560 ? 27 : 22);
        setColumnWidth(0, viewport()->width() - (each * brokers));
        for (int column = 1; column <= brokers; ++column)
            setColumnWidth(column, each);
    }

    WindowModel& m_model;
    PlacementModel* m_placement = new PlacementModel(this);
};

ReplicationPanel::ReplicationPanel(WindowModel& model, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_placement(new PlacementView(model))
    , m_receipts(new ReceiptsView(model.theme()))
{
    extend(m_left->titleRow(),
           {buttonFor(m_showsChart, "Chart", "quiet"), buttonFor(m_showsOverview, "Brokers", "quiet")});
    m_left->titleRow()->setSpacing(2);
    m_chart->setMinimumHeight(60);
    extend(m_left->body(), {{m_chart, 1}, {m_placement, 1}});
    m_right->titleRow()->addWidget(withName(m_lost, "Acknowledged records that were lost"));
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

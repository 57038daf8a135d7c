#include "ui/panels/replication/placement_view.h"

#include "ui/stage/replicas/broker_controls.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace minikafka::ui {
namespace {

class HoldingDelegate final : public QStyledItemDelegate {
public:
    HoldingDelegate(const Theme& theme, QObject* parent) : QStyledItemDelegate(parent), m_theme(theme) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        using Holding = PlacementModel::Holding;
        const Colours& colours = m_theme.colours();
        const auto holding = static_cast<Holding>(index.data(PlacementModel::HoldingRole).toInt());
        const QColor colour = holding == Holding::Leader      ? colours.accent
                              : holding == Holding::InSync    ? colours.good
                              : holding == Holding::OutOfSync ? colours.warning
                              : holding == Holding::Stopped   ? colours.danger
                                                              : colours.text;
        const QRectF pill = QRectF(option.rect).adjusted(2, 2, -2, -2);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(colours.link) : QPen(Qt::NoPen));
        painter->setBrush(holding == Holding::Nothing ? QBrush()
                                                      : withAlpha(colour, holding == Holding::Leader ? 1 : 0.13));
        painter->drawRoundedRect(pill, 5, 5);
        const bool isName = index.column() == 0;
        painter->setFont(Theme::font(pill.height() * (isName ? 0.66 : 0.61), isName ? QFont::Normal : QFont::DemiBold));
        painter->setPen(holding == Holding::Leader ? QColor(Qt::white) : colour);
        painter->drawText(
            pill, isName ? Qt::AlignVCenter : Qt::AlignCenter,
            QFontMetricsF(painter->font())
                .elidedText(index.data().toString(), isName ? Qt::ElideMiddle : Qt::ElideRight, pill.width()));
        painter->restore();
    }

private:
    const Theme& m_theme;
};

} // namespace

PlacementView::PlacementView(WindowModel& model) : m_model(model), m_placement(new PlacementModel(this))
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
                [this, id, menu = new BrokerMenu(model, id, this)](int column) {
                    if (column == id)
                        menu->popup(viewport()->mapToGlobal(QPoint(columnViewportPosition(id), 0)));
                });
    }
}

void PlacementView::showSnapshot()
{
    m_placement->setCluster(m_model.snapshot().topics, m_model.snapshot().brokers.brokers, m_model.topicName());
    fitColumns();
}

void PlacementView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

void PlacementView::fitColumns()
{
    const int brokers = std::max(m_placement->columnCount() - 1, 1);
    const int each = std::min((viewport()->width() - 70) / brokers, viewport()->width() / 4);
    verticalHeader()->setDefaultSectionSize(width() >= 560 ? 27 : 22);
    setColumnWidth(0, viewport()->width() - (each * brokers));
    for (int column = 1; column <= brokers; ++column)
        setColumnWidth(column, each);
}

} // namespace minikafka::ui

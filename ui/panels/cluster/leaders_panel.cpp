#include "ui/panels/cluster/leaders_panel.h"

#include "ui/kit/tables.h"

#include <ranges>

namespace minikafka::ui {

LeadersPanel::LeadersPanel(WindowModel& model, QWidget* parent) : QWidget(parent), m_model(model)
{
    QTableView* table = makeTable("Leaders", m_rows);
    table->setColumnWidth(0, 44);
    table->setColumnWidth(1, 52);
    for (const int column : {2, 3})
        table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    layOut(this, makeColumn({m_brokers, {table, 1}}), {0, 8, 0, 0});
    connect(table, &QTableView::activated, this,
            [this](const QModelIndex& index) { m_model.openPartition(index.row()); });
    connect(&model, &WindowModel::updated, this, &LeadersPanel::showSnapshot);
}

QVariant LeadersPanel::cellOf(const Row& row, int column, int role) const
{
    const PartitionAssignment& it = *row.second;
    if (role == Qt::ToolTipRole)
        return plainToolTip(toQt(it.text()));
    if (role == Qt::ForegroundRole && (!it.leader || it.inSync.size() < it.replicas.size()))
        return it.leader ? m_model.theme().colours().warning : m_model.theme().colours().danger;
    if (role != Qt::DisplayRole)
        return {};
    const std::array texts{concat("P", row.first), it.leader ? concat(*it.leader) : "none", idsText(it.inSync),
                           idsText(it.replicas)};
    return toQt(texts.at(static_cast<std::size_t>(column)));
}

void LeadersPanel::showSnapshot()
{
    if (!isVisible() || !m_model.snapshot().remote)
        return;
    constexpr std::size_t listed = 5;
    const auto& brokers = m_model.snapshot().remote->brokers;
    QStringList lines;
    for (const auto& [id, address] : std::views::take(brokers, listed))
        lines << oneLine(concat("Broker ", id, " at ", shortened(address.text(), 60)));
    if (brokers.size() > listed)
        lines << QString("and %1 more").arg(brokers.size() - listed);
    m_brokers->setText(lines.join('\n'));
    std::vector<Row> rows;
    rows.reserve(static_cast<std::size_t>(m_model.partitionCount()));
    for (int index = 0; index < m_model.partitionCount(); ++index)
        rows.emplace_back(index, m_model.topic()->info.partitions[static_cast<std::size_t>(index)].assignment);
    m_rows->setRows(std::move(rows));
}

} // namespace minikafka::ui

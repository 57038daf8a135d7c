#include "ui/panels/replication/placement_model.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

void PlacementModel::setCluster(const std::vector<TopicInfo>& topics, const std::vector<BrokerInfo>& brokers,
                                const std::string& first)
{
    std::vector<Row> rows;
    for (const TopicInfo& topic : topics) {
        for (const PartitionInfo& it : topic.partitions) {
            if (it.replicas.empty())
                continue;
            Row& row = rows.emplace_back(Row{{topic.name, it.partition}, it.replicas.front()});
            for (const int id : it.replicas) {
                const bool isStopped = id > std::ssize(brokers) || brokers[static_cast<std::size_t>(id - 1)].isStopped;
                row.holdings.at(static_cast<std::size_t>(id)) = isStopped         ? Holding::Stopped
                                                                : it.leader == id ? Holding::Leader
                                                                : it.leader && it.inSync.contains(id)
                                                                    ? Holding::InSync
                                                                    : Holding::OutOfSync;
            }
        }
    }
    std::ranges::stable_partition(rows, [&](const Row& it) { return it.where.topic == first; });
    if (rows == m_rows && brokers == m_brokers)
        return;

    const bool hasOtherShape = rows.size() != m_rows.size() || brokers.size() != m_brokers.size();
    if (hasOtherShape)
        beginResetModel();
    m_rows = std::move(rows);
    m_brokers = brokers;
    if (hasOtherShape)
        return endResetModel();
    Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    if (!m_rows.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int PlacementModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int PlacementModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_brokers.size()) + 1;
}

QVariant PlacementModel::data(const QModelIndex& index, int role) const
{
    constexpr auto names = std::to_array({"", "leader", "in sync", "behind", "stopped"});
    if (!index.isValid())
        return {};
    const Row& row = m_rows.at(static_cast<std::size_t>(index.row()));
    const Holding holding = row.holdings.at(static_cast<std::size_t>(index.column()));
    const QString partition = oneLine(concat(row.where.topic, "-", row.where.partition));
    switch (role) {
    case Qt::DisplayRole: return index.column() == 0 ? partition : QString(names.at(static_cast<std::size_t>(holding)));
    case Qt::ToolTipRole:
        return plainToolTip(partition
                            + QString(": its preferred leader is Broker %1. Click to see it.").arg(row.preferred));
    case HoldingRole: return static_cast<int>(holding);
    default: return {};
    }
}

QVariant PlacementModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 1 || section >= columnCount())
        return {};
    if (role == Qt::DisplayRole)
        return QString("Broker %1").arg(section);
    if (role != Qt::ToolTipRole)
        return {};
    const auto count = [&](Holding holding) {
        return std::ranges::count(m_rows, holding,
                                  [&](const Row& it) { return it.holdings.at(static_cast<std::size_t>(section)); });
    };
    return toQt(concat("It is ", stateOf(m_brokers.at(static_cast<std::size_t>(section - 1))), ", holds ",
                       counted(std::ssize(m_rows) - count(Holding::Nothing), "partition"), " and leads ",
                       count(Holding::Leader), ". Click to stop, start, pause or slow it."));
}

} // namespace minikafka::ui

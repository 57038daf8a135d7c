#include "ui/panels/replication/placement_model.h"

#include "ui/kit/text.h"

namespace minikafka::ui {

void PlacementModel::setCluster(const std::vector<TopicInfo>& topics, const std::vector<BrokerInfo>& brokers,
                                const std::string& first)
{
    std::vector<PlacementRow> wanted;
    for (const TopicInfo& topic : topics) {
        for (const PartitionInfo& it : topic.partitions) {
            if (it.replicas.empty())
                continue;
            PlacementRow& row = wanted.emplace_back(PlacementRow{{topic.name, it.partition}, it.replicas.front()});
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
    std::ranges::stable_partition(wanted, [&](const PlacementRow& it) { return it.where.topic == first; });
    m_brokers = brokers;
    QStringList titles{""};
    while (titles.size() <= std::ssize(brokers))
        titles << QString("Broker %1").arg(titles.size());
    setTitles(titles);
    setRows(std::move(wanted));
}

QVariant PlacementModel::cellOf(const PlacementRow& row, int column, int role)
{
    constexpr auto names = std::to_array({"", "leader", "in sync", "behind", "stopped"});
    const Holding holding = row.holdings.at(static_cast<std::size_t>(column));
    const QString partition = oneLine(concat(row.where.topic, "-", row.where.partition));
    switch (role) {
    case Qt::DisplayRole: return column == 0 ? partition : QString(names.at(static_cast<std::size_t>(holding)));
    case Qt::ToolTipRole:
        return plainToolTip(
            partition + QString(": its preferred leader is Broker %1. Click to see it.").arg(row.preferredLeader));
    case HoldingRole: return static_cast<int>(holding);
    default: return {};
    }
}

QVariant PlacementModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role != Qt::ToolTipRole || orientation != Qt::Horizontal || section < 1 || section >= columnCount())
        return RowTable::headerData(section, orientation, role);
    const auto count = [&](Holding holding) {
        return std::ranges::count(
            rows(), holding, [&](const PlacementRow& it) { return it.holdings.at(static_cast<std::size_t>(section)); });
    };
    return toQt(concat("It is ", stateOf(m_brokers.at(static_cast<std::size_t>(section - 1))), ", holds ",
                       counted(std::ssize(rows()) - count(Holding::Nothing), "partition"), " and leads ",
                       count(Holding::Leader), ". Click to stop, start, pause or slow it."));
}

} // namespace minikafka::ui

// Which broker leads and holds which partition: a row for each partition, and a column for each broker.
#pragma once

#include "core/kafka/api/replication.h"
#include "ui/kit/item_models.h"

namespace minikafka::ui {

struct PlacementRow {
    /// What one broker holds of the partition.
    enum class Holding { Nothing, Leader, InSync, OutOfSync, Stopped };

    TopicPartition where;
    int preferredLeader = 0;
    std::array<Holding, maxBrokers + 1> holdings = {}; ///< By the broker's id.

    bool operator==(const PlacementRow&) const = default;
};

class PlacementModel final : public RowTable<PlacementRow> {
public:
    using Holding = PlacementRow::Holding;
    enum Role { HoldingRole = Qt::UserRole };

    explicit PlacementModel(QObject* parent) : RowTable({""}, cellOf, parent) {}

    /// The partitions of the topic `first` come first.
    void setCluster(const std::vector<TopicInfo>& topics, const std::vector<BrokerInfo>& brokers,
                    const std::string& first);
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    static QVariant cellOf(const PlacementRow& row, int column, int role);

    std::vector<BrokerInfo> m_brokers;
};

} // namespace minikafka::ui

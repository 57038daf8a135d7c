// Which broker leads and holds which partition: a row for each partition, and a column for each broker.
#pragma once

#include "core/kafka/api/replication.h"

#include <QAbstractTableModel>

namespace minikafka::ui {

class PlacementModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    enum class Holding { Nothing, Leader, InSync, OutOfSync, Stopped };
    enum Role { HoldingRole = Qt::UserRole };

    using QAbstractTableModel::QAbstractTableModel;

    /// The partitions of `first` come first.
    void setCluster(const std::vector<TopicInfo>& topics, const std::vector<BrokerInfo>& brokers,
                    const std::string& first);
    [[nodiscard]] TopicPartition partitionAt(int row) const { return m_rows.at(static_cast<std::size_t>(row)).where; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Row {
        TopicPartition where;
        int preferred = 0;
        std::array<Holding, maxBrokers + 1> holdings = {};

        bool operator==(const Row&) const = default;
    };

    std::vector<Row> m_rows;
    std::vector<BrokerInfo> m_brokers;
};

} // namespace minikafka::ui

// A row for each topic.
#pragma once

#include "core/kafka/api/types.h"

#include <QAbstractListModel>

namespace minikafka::ui {

class TopicListModel final : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role { RecordCountRole = Qt::UserRole, OfflineRole };

    using QAbstractListModel::QAbstractListModel;

    /// `topics` must be in natural order. Rows are inserted and removed, so the view keeps its place.
    void setTopics(const std::vector<TopicInfo>& topics);
    [[nodiscard]] const std::string& nameAt(int row) const { return m_rows.at(static_cast<std::size_t>(row)).name; }
    /// -1 if there is none.
    [[nodiscard]] int rowOf(const std::string& name) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Row {
        std::string name;
        std::int64_t recordCount = 0;
        bool isOffline = false;
    };
    std::vector<Row> m_rows;
    const char* m_unit = "record";
};

} // namespace minikafka::ui

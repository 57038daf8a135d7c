// A row for each topic.
#pragma once

#include "core/kafka/api/types.h"
#include "ui/kit/item_models.h"

namespace minikafka::ui {

struct TopicRow {
    std::string name;
    std::int64_t recordCount = 0;
    bool isOffline = false;

    bool operator==(const TopicRow&) const = default;
};

class TopicListModel final : public SortedList<TopicRow> {
public:
    enum Role { RecordCountRole = Qt::UserRole, OfflineRole };

    using SortedList::SortedList;

    /// `topics` must be in natural order.
    void setTopics(const std::vector<TopicInfo>& topics);
    [[nodiscard]] const std::string& nameAt(int row) const { return rowAt(row).name; }
    /// Returns -1 if there is no such topic.
    [[nodiscard]] int rowOf(const std::string& name) const;

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    const char* m_unit = "record";
};

} // namespace minikafka::ui

// A row for each topic.
#pragma once

#include "core/kafka/api/types.h"
#include "ui/kit/item_models.h"
#include "ui/kit/text.h"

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
    void setTopics(const std::vector<TopicInfo>& topics)
    {
        m_unit = topics.empty() ? m_unit : topics.front().unit();
        std::vector<TopicRow> wanted;
        wanted.reserve(topics.size());
        for (const TopicInfo& topic : topics) {
            // The count would be too low while the files of any partition cannot be read.
            const bool isOffline
                = topic.offlineReason || !std::ranges::all_of(topic.partitions, &PartitionInfo::hasKnownEnds);
            wanted.push_back({topic.name, topic.total().recordCount, isOffline});
        }
        setRows(wanted, [](const TopicRow& a, const TopicRow& b) {
            return a.name != b.name && NaturalOrder()(a.name, b.name);
        });
    }

    [[nodiscard]] const std::string& nameAt(int row) const { return rowAt(row).name; }
    /// Returns -1 if there is no such topic.
    [[nodiscard]] int rowOf(const std::string& name) const
    {
        const auto found = std::ranges::find(rows(), name, &TopicRow::name);
        return found == rows().end() ? -1 : static_cast<int>(found - rows().begin());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const TopicRow& row = rowAt(index.row());
        switch (role) {
        case Qt::DisplayRole: return oneLine(row.name);
        case Qt::ToolTipRole: return plainToolTip(oneLine(concat(row.name, ": ", counted(row.recordCount, m_unit))));
        case RecordCountRole: return qint64(row.recordCount);
        case OfflineRole: return row.isOffline;
        default: return {};
        }
    }

private:
    const char* m_unit = "record";
};

} // namespace minikafka::ui

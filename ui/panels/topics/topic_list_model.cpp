#include "ui/panels/topics/topic_list_model.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

void TopicListModel::setTopics(const std::vector<TopicInfo>& topics)
{
    m_unit = topics.empty() ? m_unit : topics.front().unit();
    // Both lists are sorted, so one walk along them finds the runs to remove and the runs to insert.
    const auto before = [](const auto& rows, std::size_t at, const auto& others, std::size_t other) {
        return at < rows.size()
               && (other == others.size()
                   || (rows[at].name != others[other].name && NaturalOrder()(rows[at].name, others[other].name)));
    };
    for (std::size_t at = 0; at < std::max(topics.size(), m_rows.size());) {
        const int row = static_cast<int>(at);
        int gone = 0;
        while (before(m_rows, at + static_cast<std::size_t>(gone), topics, at))
            ++gone;
        std::vector<Row> added;
        while (gone == 0 && before(topics, at + added.size(), m_rows, at))
            added.push_back({topics[at + added.size()].name});

        if (gone > 0) {
            beginRemoveRows({}, row, row + gone - 1);
            m_rows.erase(m_rows.begin() + row, m_rows.begin() + row + gone);
            endRemoveRows();
        } else if (!added.empty()) {
            beginInsertRows({}, row, row + static_cast<int>(added.size()) - 1);
            m_rows.insert(m_rows.begin() + row, added.begin(), added.end());
            endInsertRows();
        } else {
            const std::int64_t count = topics[at].total().recordCount;
            // The count would be too low while the files of any partition cannot be read.
            const bool isOffline
                = topics[at].offlineReason || !std::ranges::all_of(topics[at].partitions, &PartitionInfo::hasKnownEnds);
            if (m_rows[at].recordCount != count || m_rows[at].isOffline != isOffline) {
                m_rows[at].recordCount = count;
                m_rows[at].isOffline = isOffline;
                Q_EMIT dataChanged(index(row), index(row), {RecordCountRole, OfflineRole});
            }
            ++at;
        }
    }
}

int TopicListModel::rowOf(const std::string& name) const
{
    const auto found = std::find_if(m_rows.begin(), m_rows.end(), [&](const Row& row) { return row.name == name; });
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

int TopicListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant TopicListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Row& row = m_rows.at(static_cast<std::size_t>(index.row()));
    switch (role) {
    case Qt::DisplayRole: return oneLine(row.name);
    case Qt::ToolTipRole: return plainToolTip(oneLine(concat(row.name, ": ", counted(row.recordCount, m_unit))));
    case RecordCountRole: return qint64(row.recordCount);
    case OfflineRole: return row.isOffline;
    default: return {};
    }
}

} // namespace minikafka::ui

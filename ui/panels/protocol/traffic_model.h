// The lines of the Protocol panel that pass its filter, the newest first.
#pragma once

#include "core/kafka/protocol/traffic.h"

#include <QAbstractListModel>

namespace minikafka::ui {

class TrafficModel final : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// A line must hold each word of `filter`, in any letter case. Returns how many routine requests are folded away.
    std::int64_t show(const std::vector<wire::TrafficLine>& lines, const QString& filter, bool showsRoutine);
    [[nodiscard]] const wire::TrafficLine& lineAt(int row) const { return m_rows.at(static_cast<std::size_t>(row)); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<wire::TrafficLine> m_rows;
};

} // namespace minikafka::ui

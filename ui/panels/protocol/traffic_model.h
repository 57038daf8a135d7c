// The lines of the Protocol panel that pass its filter, the newest first.
#pragma once

#include "core/teaching/inspect/traffic.h"
#include "ui/kit/item_models.h"

namespace minikafka::ui {

class TrafficModel final : public SortedList<wire::TrafficLine> {
public:
    using SortedList::SortedList;

    /// Shows the lines that contain each word of `filter`, in any letter case. Returns how many routine requests it
    /// hides.
    std::int64_t show(const std::vector<wire::TrafficLine>& lines, const QString& filter, bool showsRoutine);
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
};

} // namespace minikafka::ui

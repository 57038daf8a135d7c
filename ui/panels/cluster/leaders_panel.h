// Shows which brokers of a real cluster lead and hold each partition of the topic on stage. It replaces the Files tab.
#pragma once

#include "ui/kit/item_models.h"
#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class LeadersPanel final : public QWidget {
public:
    explicit LeadersPanel(WindowModel& model, QWidget* parent = nullptr);

private:
    void showEvent(QShowEvent*) override { showSnapshot(); }

    using Row = std::pair<int, std::shared_ptr<const PartitionAssignment>>; ///< A partition, and its brokers.

    [[nodiscard]] QVariant cellOf(const Row& row, int column, int role) const;
    void showSnapshot();

    WindowModel& m_model;
    RowTable<Row>* m_rows
        = new RowTable<Row>({"", "Leader", "ISR", "Replicas"}, std::bind_front(&LeadersPanel::cellOf, this), this);
    QLabel* m_brokers = withName(paragraph({}, "muted"), "Brokers");
};

} // namespace minikafka::ui

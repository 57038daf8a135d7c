// The overview of the brokers. A click on a partition brings it on stage. A click on a broker opens that broker's menu.
#pragma once

#include "ui/model/window_model.h"
#include "ui/panels/replication/placement_model.h"

#include <QTableView>

namespace minikafka::ui {

class PlacementView final : public QTableView {
    Q_OBJECT

public:
    explicit PlacementView(WindowModel& model);

    void showSnapshot();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    WindowModel& m_model;
    PlacementModel* m_placement;
};

} // namespace minikafka::ui

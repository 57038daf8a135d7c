// A row above the picture, for the Kafka clients that no lane or card shows: producers, and consumers without a group.
#pragma once

#include "ui/model/window_model.h"

#include <QWidget>

namespace minikafka::ui {

class VisitorsRow final : public QWidget {
public:
    explicit VisitorsRow(WindowModel& model);

    void setScale(double scale);

private:
    void paintEvent(QPaintEvent* event) override;
    void showSnapshot();
    [[nodiscard]] QString activityText(const wire::Visitor& visitor) const;

    WindowModel& m_model;
    std::vector<wire::Visitor> m_shown;
    double m_scale = 1;
};

} // namespace minikafka::ui

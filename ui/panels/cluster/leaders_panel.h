// Which of a real cluster's brokers leads and holds each partition of the topic on stage. It has the Files tab's place.
#pragma once

#include "ui/model/window_model.h"

#include <QLabel>

namespace minikafka::ui {

class LeadersPanel final : public QWidget {
    Q_OBJECT

public:
    explicit LeadersPanel(WindowModel& model, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Rows;
    void showSnapshot();

    WindowModel& m_model;
    Rows* m_rows;
    QLabel* m_brokers;
};

} // namespace minikafka::ui

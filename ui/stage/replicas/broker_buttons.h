// The buttons on the brokers' cards. They are real widgets over the picture, so the keyboard and a screen reader
// reach them, and a saved picture leaves them out.
#pragma once

#include "ui/stage/topic/stage_view.h"

class QPushButton;

namespace minikafka::ui {

class BrokerButtons final : public QObject {
    Q_OBJECT

public:
    BrokerButtons(StageView& stage, WindowModel& model);

private:
    struct Row {
        QPushButton* stop;
        QPushButton* pause;
        QPushButton* more;
    };

    void place();

    StageView& m_stage;
    WindowModel& m_model;
    std::vector<Row> m_rows; ///< Broker 1's first.
};

} // namespace minikafka::ui

// A sandbox's timeline as a slider, with buttons to start over, step back and leave.
#pragma once

#include "ui/panels/time/time_controls.h"

#include <QSlider>

namespace minikafka::ui {

class TimelineBar final : public QWidget {
public:
    TimelineBar(WindowModel& model, const TimeControls& time, QAction* leave);

private:
    void sendWanted();
    void showSnapshot();

    WindowModel& m_model;
    QSlider* m_slider;
    QLabel* m_place = new QLabel;
    std::optional<int> m_wanted; ///< The point to go to next. During a replay, only the latest is kept.
};

} // namespace minikafka::ui

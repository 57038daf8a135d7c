// A sandbox's timeline, to scrub, with Restart and Step back, and the way out.
#pragma once

#include "ui/panels/time/time_controls.h"

#include <QSlider>

namespace minikafka::ui {

class TimelineBar final : public QWidget {
    Q_OBJECT

public:
    TimelineBar(WindowModel& model, const TimeControls& time, QAction* leave, QWidget* parent = nullptr);

private:
    void sendWanted();
    void showSnapshot();

    WindowModel& m_model;
    QSlider* m_slider;
    QLabel* m_place;
    std::optional<int> m_wanted; ///< While a replay is under way, only the latest wish is kept.
};

} // namespace minikafka::ui

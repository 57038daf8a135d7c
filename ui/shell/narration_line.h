// The presenter's one line of narration. It picks the event that the class should read, and fits it to the screen.
#pragma once

#include "ui/model/window_model.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QLabel>

namespace minikafka::ui {

class NarrationLine final : public QLabel {
public:
    explicit NarrationLine(WindowModel& model);

    void say(Narration narration);
    [[nodiscard]] bool isEmpty() const { return m_shown == Narration{}; }
    /// Uses the largest font that fits on one line. If that would be too small, the text takes two lines.
    void fitText();

private:
    void take(std::vector<ActivityEntry> entries);
    void reportLosses();

    WindowModel& m_model;
    Narration m_shown;
    QElapsedTimer m_sinceShown;
    std::optional<std::int64_t> m_lost; ///< How many acknowledged records the topic on stage has lost.
    QDeadlineTimer m_lossShown;
};

} // namespace minikafka::ui

// Pause, step and speed. They appear only when there is something to pause, so that the first screen stays simple. The
// Time menu has these actions, and those that only a sandbox allows.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QMenu>

namespace minikafka::ui {

class TimeControls final : public QWidget {
    Q_OBJECT

public:
    explicit TimeControls(WindowModel& model);

    [[nodiscard]] QAction* pauseAction() const { return m_pause; }
    [[nodiscard]] QAction* stepAction() const { return m_step; }
    [[nodiscard]] QAction* backAction() const { return m_back; }
    [[nodiscard]] QAction* restartAction() const { return m_restart; }
    [[nodiscard]] QMenu* speedMenu() const { return m_speeds; }

private:
    void move(command::Time::Move move, std::int64_t amount = 0);
    void showSnapshot();

    WindowModel& m_model;
    QAction* m_pause;
    QAction* m_step;
    QAction* m_back;
    QAction* m_restart;
    QMenu* m_speeds = new QMenu("Spee&d", this);
    QPushButton* m_pauseButton;
    QPushButton* m_speedButton;
};

} // namespace minikafka::ui

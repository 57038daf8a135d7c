// Pause, step and speed. They appear only when there is something to pause, so that the first screen stays simple. The
// Time menu has these actions, and those that only a sandbox allows.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class TimeControls final : public QWidget {
public:
    explicit TimeControls(WindowModel& model);

    [[nodiscard]] QAction* pauseAction() const { return m_pause; }
    [[nodiscard]] QAction* stepAction() const { return m_step; }
    [[nodiscard]] QAction* backAction() const { return m_back; }
    [[nodiscard]] QAction* restartAction() const { return m_restart; }
    [[nodiscard]] QMenu* speedMenu() const { return m_speeds; }

private:
    using Move = command::Time::Move;

    void move(Move move, std::int64_t amount = 0) { m_model.run(Command{command::Time{move, amount}, {}}); }
    void showSnapshot();

    WindowModel& m_model;
    QAction* m_pause = addCommand(this, "&Pause", {"Ctrl+Space"},
                                  "Stop time for the window's producers and consumers, or let it run",
                                  [this] { move(m_model.snapshot().time.isPaused ? Move::Resume : Move::Pause); });
    QAction* m_step = addCommand(this, "&Step", {"Ctrl+Y"}, "Pause, and let just the next thing happen",
                                 [this] { move(Move::Step, 1); });
    QAction* m_back = addCommand(this, "Step &back", {"Ctrl+Z"}, "Go back to before the last thing that happened",
                                 [this] { move(Move::Back, 1); });
    QAction* m_restart
        = addCommand(this, "Start &over", {}, "Go back to the beginning", [this] { move(Move::GoTo, 0); });
    ChoiceMenu* m_speeds = new ChoiceMenu("Spee&d", this);
    QPushButton* m_pauseButton = buttonFor(m_pause, "Pause", "quiet");
    QPushButton* m_speedButton = menuButton(m_speeds, "Speed", "quiet");
};

} // namespace minikafka::ui

// The open lesson: predict, act, check, explain. It shows what the engine's Tutor says, and decides nothing itself.
#pragma once

#include "ui/model/window_model.h"
#include "ui/panels/lesson/step_page.h"

class QScrollArea;

namespace minikafka::ui {

class LessonPanel final : public Card {
public:
    LessonPanel(WindowModel& model, QAction* handIn);

    void setShell(Shell shell);

private:
    void resizeEvent(QResizeEvent* event) override;
    void addButtons(QAction* handIn);
    void tryPrediction();
    void goBy(int steps);
    void goOn();
    void showSnapshot();
    void showButtons(const LessonState& state);
    /// The lesson's index in the course. Nothing for a file that is no part of it.
    [[nodiscard]] std::optional<std::size_t> placeInCourse() const;
    /// The next in the course that this platform can play, or null.
    [[nodiscard]] LessonPtr nextLesson() const;

    WindowModel& m_model;
    QLabel* m_heading = withName(new ElidedLabel, "Title of the step");
    QScrollArea* m_scroller;
    ElidedLabel* m_remark = new ElidedLabel({}, "muted", Theme::font(12));
    PageContents m_shown;
    bool m_showsHint = false;
    Shell m_shell = Shell::Bash;
    QPushButton* m_previous = nullptr;
    QPushButton* m_next = nullptr;
    QPushButton* m_hint = nullptr;
    QPushButton* m_show = nullptr;
    QPushButton* m_again = nullptr;
    QPushButton* m_try = nullptr;
    QPushButton* m_handIn = nullptr;
    QPushButton* m_goOn = nullptr;
};

} // namespace minikafka::ui

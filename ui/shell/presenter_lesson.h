// A lesson on the presenter's page: the question with choices to vote on, then the task, then the answer and its
// reason. It also handles a clicker's keys at the two ends of the timeline.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class PresenterLesson final : public QWidget {
public:
    explicit PresenterLesson(WindowModel& model);

    /// A scale of 1 suits a screen that is 720 pixels high.
    void setScale(double scale);
    /// These two handle a clicker's keys. They return whether the lesson used the key.
    bool goForward();
    bool goBack();

private:
    void showEvent(QShowEvent* /*event*/) override { showSnapshot(); }
    void goToStep(std::size_t step)
    {
        m_model.inClassroom([step](Classroom& room) { room.goToStep(step); });
    }
    void showSnapshot();
    [[nodiscard]] QWidget* makePage(const LessonState& state);
    /// Long text is cut, and its pictures stand beside it. `around` goes before and after it, and is never cut.
    [[nodiscard]] QBoxLayout* makeText(const LessonState& state, const std::string& markdown, double size,
                                       const QColor& ink, const std::pair<std::string, std::string>& around = {}) const;
    [[nodiscard]] QBoxLayout* makeButtons(const LessonStep& step);
    [[nodiscard]] QWidget* makeNextButton(std::size_t step);

    WindowModel& m_model;
    QWidget* m_page = nullptr;
    int m_pixels = 24;
    std::optional<LessonState> m_shown;
    bool m_isOnVote = false; ///< The class is voting on the question, so the vote's panel shows the choices.
};

} // namespace minikafka::ui

// A lesson, for a room: the question with its choices to vote on, then the task, then the answer and its reason. It
// also knows what a clicker's "forward" means in a lesson, when nothing lies ahead on the timeline.
#pragma once

#include "ui/model/window_model.h"

#include <QBoxLayout>
#include <QWidget>

namespace minikafka::ui {

class PresenterLesson final : public QWidget {
    Q_OBJECT

public:
    explicit PresenterLesson(WindowModel& model, QWidget* parent = nullptr);

    /// 1 is for a screen 720 pixels high.
    void setScale(double scale);
    /// Each returns whether the lesson took the key.
    bool goForward();
    bool goBack();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showSnapshot();
    [[nodiscard]] QWidget* makePage(const LessonState& state);
    [[nodiscard]] QWidget* makeNextButton(std::size_t step);
    [[nodiscard]] QWidget* makeButton(const StepButton& button);

    WindowModel& m_model;
    QBoxLayout* m_layout;
    QWidget* m_page = nullptr;
    int m_pixels = 24;
    std::optional<LessonState> m_shown;
};

} // namespace minikafka::ui

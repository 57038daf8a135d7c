// The course at the side of the window: its chapters with their progress, and the lessons of the chapter that is open.
#pragma once

#include "ui/model/window_model.h"

#include <QListWidget>

namespace minikafka::ui {

class CourseList final : public QListWidget {
    Q_OBJECT

public:
    explicit CourseList(WindowModel& model);

Q_SIGNALS:
    void lessonChosen(const minikafka::Lesson& lesson);
    void sandboxChosen();

private:
    void choose(const QModelIndex& index);
    void showSnapshot();
    void addRows(const Course& course);
    void showProgress();
    void showChapter(std::optional<std::size_t> chapter);

    WindowModel& m_model;
    CourseState m_shown;
    std::optional<std::size_t> m_openLesson;
    std::optional<std::size_t> m_openChapter;
    bool m_hasChosenChapter = false; ///< Until the user does, the chapter of the first unfinished lesson is open.
};

/// With a note if this platform cannot play it.
[[nodiscard]] QString listedTitle(const Lesson& lesson, const WindowModel& model);

} // namespace minikafka::ui

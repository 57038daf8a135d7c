// The course at the side of the window, and the Lessons menu, with the ways to open and to make lessons.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QSettings>

namespace minikafka::ui {

class CoursePanel final : public QWidget {
public:
    CoursePanel(WindowModel& model, QSettings& settings);

    /// Puts the chapters and this panel's actions into the Lessons menu, and keeps the chapters up to date.
    void fillMenu(QMenu* menu, QAction* lab);
    /// `name` is the name of a built-in lesson, or the path of a file or a folder.
    void openLesson(const std::string& name);
    /// Opens the teacher's course that was open when the program last ran, if it is still there.
    void reopenCourse();

    [[nodiscard]] QAction* leaveAction() const { return m_leave; }
    /// A card that offers the first lesson, until any is opened or it is turned down. The caller places it.
    [[nodiscard]] QWidget* offer() const { return m_offer; }

private:
    void addMenuActions();
    void listChapters(const CoursePtr& course);
    void openSandbox();
    void chooseCourse();
    void makeLesson();
    QWidget* makeOffer();
    void withdrawOffer();
    void showSnapshot();

    WindowModel& m_model;
    QSettings& m_settings;
    ElidedLabel* m_heading = new ElidedLabel({}, "muted", Theme::font(11, QFont::DemiBold));
    QWidget* m_offer = makeOffer();
    QAction* m_leave = nullptr;
    QAction* m_chooseCourse = nullptr;
    QAction* m_makeLesson = nullptr;
    QMenu* m_menu = nullptr;
    QList<QMenu*> m_chapters;
    CoursePtr m_course;
};

} // namespace minikafka::ui

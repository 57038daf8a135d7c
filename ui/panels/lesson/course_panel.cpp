#include "ui/panels/lesson/course_panel.h"

#include "ui/panels/consumer/groups.h"
#include "ui/panels/lesson/course_list.h"

#include <QFileInfo>

namespace minikafka::ui {

CoursePanel::CoursePanel(WindowModel& model, QSettings& settings) : m_model(model), m_settings(settings)
{
    m_heading->setContentsMargins(8, 4, 0, 4);
    auto* list = new CourseList(model);
    addMenuActions();
    layOut(this, makeColumn({m_heading, list}, 2));
    connect(list, &CourseList::lessonChosen, this, [this](const Lesson& lesson) { openLesson(nameOf(lesson)); });
    connect(list, &CourseList::sandboxChosen, this, &CoursePanel::openSandbox);
    connect(&model, &WindowModel::updated, this, &CoursePanel::showSnapshot);
}

void CoursePanel::addMenuActions()
{
    addCommand(this, "Free &sandbox", {}, {}, [this] { openSandbox(); });
    m_leave = addCommand(this, "&Leave the sandbox", {"Ctrl+W"}, "Go back to your own topics",
                         [this] { m_model.inClassroom(&Classroom::leave); });
    addSeparator(this);
    addCommand(this, "&Open a lesson file…", {}, {}, [this] {
        m_model.host().askForFile(this, "Open a lesson", "Lessons (*.md *.markdown *.txt)",
                                  [this](const QString& path) { openLesson(path.toStdString()); });
    });
    m_chooseCourse = addCommand(this, {}, {}, {}, [this] { chooseCourse(); });
    m_chooseCourse->setVisible(!m_model.host().page());
    m_makeLesson = addCommand(this, "&Make a lesson from this…", {},
                              "Save what was just done on stage as the draft of a lesson", [this] { makeLesson(); });
    addCommand(this, "Step through a s&cript…", {}, {}, [this] {
        m_model.host().askForFile(this, "Step through a script", "Scripts (*.txt)", [this](const QString& path) {
            m_model.engine().inClassroom(
                [file = path.toStdString()](Classroom& room) { return room.openScript(file); });
        });
    });
}

void CoursePanel::fillMenu(QMenu* menu, QAction* lab)
{
    m_menu = menu;
    menu->addSeparator();
    menu->addAction(lab);
    menu->addActions(actions());
    listChapters(builtInCourse());
}

/// The whole course in one menu would be taller than a projector's screen.
void CoursePanel::listChapters(const CoursePtr& course)
{
    constexpr std::size_t mostChapters = 10;
    const auto menuText = [](const QString& text) { return QString(text).replace("&", "&&"); };
    m_course = course;
    m_heading->setText(oneLine(course->title).toUpper());
    m_chooseCourse->setText(course->folder ? "&Back to the built-in course" : "Open a course fol&der…");
    for (QMenu* old : std::exchange(m_chapters, {})) {
        m_menu->removeAction(old->menuAction());
        old->deleteLater(); // It may be open.
    }
    QMenu* all
        = course->chapters.size() > mostChapters ? m_chapters.emplace_back(new QMenu("Chapters", m_menu)) : nullptr;
    for (const Chapter& chapter : course->chapters) {
        const QString title = menuText(oneLine(shortened(chapter.title, 60)));
        QMenu* lessons = all ? all->addMenu(title) : m_chapters.emplace_back(new QMenu(title, m_menu));
        for (std::size_t index = chapter.first; index < chapter.end; ++index) {
            const Lesson& lesson = *course->lessons[index];
            lessons->addAction(QString::number(index + 1) + "  " + menuText(listedTitle(lesson, m_model)), this,
                               [this, name = nameOf(lesson)] { openLesson(name); });
        }
    }
    for (QAction* first = m_menu->actions().constFirst(); QMenu * chapter : std::as_const(m_chapters))
        m_menu->insertMenu(first, chapter);
}

void CoursePanel::openSandbox()
{
    const Script start{{1, {command::CreateTopic{}, "orders"}},
                       {2, {command::CreateGroup{}, "orders", std::string(firstGroupName)}}};
    m_model.engine().inClassroom([start](Classroom& room) { return room.openSandbox(start); });
}

void CoursePanel::chooseCourse()
{
    if (m_course->folder)
        return m_model.inClassroom([](Classroom& room) { room.shelf().useBuiltIn(); });
    Host::askForFolder(this, "Open a folder of lessons",
                       [this](const QString& path) { openLesson(path.toStdString()); });
}

void CoursePanel::reopenCourse()
{
    if (const std::string folder = m_settings.value("lessons/course").toString().toStdString(); !folder.empty())
        m_model.inClassroom([folder](Classroom& room) { std::ignore = room.shelf().open(folder); });
}

void CoursePanel::makeLesson()
{
    m_model.host().askWhereToSave(this, "Make a lesson from this", "my-lesson.md", [this](const QString& path) {
        // In a browser the file is a download, which the page cannot open or watch.
        m_model.engine().inClassroom([file = path.toStdString(), topic = m_model.topicName(),
                                      opens = !m_model.host().page()](Classroom& room) {
            return room.saveLesson(file, topic).then([&] { return opens ? room.openLesson(file) : Result<void>{}; });
        });
    });
}

QWidget* CoursePanel::makeOffer()
{
    auto* card = new Card("New to Kafka?");
    card->setObjectName("offer");
    card->body()->addWidget(paragraph("The first lesson takes a few minutes, in a sandbox where nothing can go wrong.",
                                      "", Theme::font(12)));
    QAction* start = addCommand(card, "Start lesson 1", {}, "A log, not a queue",
                                [this] { openLesson(builtInLessons().front()->id); });
    QAction* later
        = addCommand(card, "Not now", {}, "The lessons stay in the Lessons menu", [this] { withdrawOffer(); });
    card->addRow({{buttonFor(start, start->text(), "primary"), 1}, buttonFor(later, later->text())});
    if (m_settings.value("lessons/offered").toBool())
        card->hide();
    return card;
}

void CoursePanel::withdrawOffer()
{
    m_offer->hide();
    m_settings.setValue("lessons/offered", true);
}

void CoursePanel::openLesson(const std::string& name)
{
    m_model.engine().inClassroom([name](Classroom& room) { return room.openLesson(name); });
}

void CoursePanel::showSnapshot()
{
    const Snapshot& snapshot = m_model.snapshot();
    m_leave->setEnabled(snapshot.sandbox.has_value());
    m_makeLesson->setEnabled(m_model.features().hasScript);
    const CoursePtr& course = snapshot.course.course;
    if ((snapshot.lesson || (course && course->folder)) && !m_offer->isHidden())
        withdrawOffer();
    if (!course || course == m_course || !m_menu)
        return;
    m_settings.setValue("lessons/course",
                        course->folder ? QFileInfo(toQt(course->folder->string())).absoluteFilePath() : QString());
    listChapters(course);
}

} // namespace minikafka::ui

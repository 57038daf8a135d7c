#include "ui/panels/answers/gradebook_dialog.h"

#include "core/teaching/lessons/question.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/tables.h"
#include "ui/panels/answers/bars_view.h"
#include "ui/panels/answers/gradebook_grid.h"

#include <QCheckBox>
#include <QScrollBar>
#include <QTimer>

namespace minikafka::ui {
namespace {

struct AnsweredQuestion {
    LessonPtr lesson;
    std::size_t step;
    std::vector<FirstAnswer> answers;
    std::int64_t students = 0;

    [[nodiscard]] std::int64_t mistakes() const { return students - answers.back().students; }
};

/// Those of `lesson` in their order. Without one, those of all lessons that most students got wrong.
std::vector<AnsweredQuestion> answeredQuestions(const Gradebook& book, const LessonPtr& lesson)
{
    constexpr std::size_t mostOfAll = 10;
    std::vector<AnsweredQuestion> questions;
    for (const LessonPtr& each : lesson ? std::vector{lesson} : book.lessons) {
        for (std::size_t step = 0; step < each->steps.size(); ++step) {
            AnsweredQuestion question{each, step, firstAnswersTo(book, each, step)};
            for (const FirstAnswer& answer : question.answers)
                question.students += answer.students;
            if (question.students > 0)
                questions.push_back(std::move(question));
        }
    }
    if (!lesson) {
        std::ranges::stable_sort(questions, std::greater(), &AnsweredQuestion::mistakes);
        questions.resize(std::min(questions.size(), mostOfAll));
    }
    return questions;
}

void addSpread(QBoxLayout* column, const AnsweredQuestion& question, bool namesLesson, const WindowModel& model)
{
    constexpr std::size_t mostMistakes = 5;
    const int pixels = model.isPresented() ? 22 : 13;
    const LessonStep& step = question.lesson->steps.at(question.step);
    AnswerBars bars{{}, false, question.students};
    for (const FirstAnswer& answer : question.answers) {
        if (bars.bars.size() < mostMistakes || answer.isRight)
            bars.bars.push_back({answer.text, answer.students, 0, answer.isRight});
        else if (bars.bars.size() == mostMistakes)
            bars.bars.push_back({"other answers", answer.students});
        else
            bars.bars.back().count += answer.students;
    }
    auto* view = new BarsView(model.theme(), pixels);
    view->setBars(bars);
    view->setFixedHeight(view->sizeHint().height());
    const QString title = oneLine(namesLesson ? concat(question.lesson->title, " / ", step.title) : step.title);
    const QString text = oneLine(shortened(toQt(withoutMarkup(step.question)).simplified().toStdString(), 300));
    extend(column, {new ElidedLabel(title, "", Theme::font(pixels, QFont::DemiBold)),
                    paragraph(text, "muted", Theme::font(pixels - 1)), view, spacer(12)});
}

QString legendOf(const Gradebook& book, bool showsSteps)
{
    if (book.rows.empty())
        return "Nobody has handed in yet. Press Share, and ask the class to choose Lessons > Hand in my work.";
    std::string text = counted(std::ssize(book.rows), "student") + ". ";
    if (!book.lessons.empty())
        text += showsSteps ? "\"met\" is about the task, and ✓ or ✗ about the first answer to the question."
                           : "Choose a lesson to see its steps.";
    const auto troubled = std::ranges::find_if(
        book.rows, [](const GradebookRow& it) { return it.marks && !it.marks->problem.empty(); });
    if (troubled != book.rows.end())
        append(text, " Point at a ! to read the problem. For ", shortened(troubled->student, 40), ": ",
               shortened(troubled->marks->problem, 140));
    return oneLine(text);
}

class GradebookDialog final : public Dialog {
public:
    GradebookDialog(WindowModel& model, QWidget* window) : Dialog("Handed-in work", window), m_model(model)
    {
        m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
        m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
        m_table->verticalHeader()->setFixedWidth(GradebookGrid::nameWidth);
        m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
        m_table->verticalHeader()->setHighlightSections(false);
        m_table->verticalHeader()->show();
        m_table->setCornerButtonEnabled(false);
        m_lessons->setMinimumWidth(280);
        setUpScroller(m_spreads, "filesScroller", nullptr);

        auto* title = new ElidedLabel("Handed-in work", "", Theme::font(16, QFont::DemiBold));
        auto* showsMarks = withName(new QCheckBox("Show names and marks"), "Show names and marks");
        QWidget* left = layOut(new QWidget, makeColumn({{m_table, 1}, m_legend}, 8));
        QLayout* right = makeColumn({m_spreadsTitle, {m_spreads, 1}}, 12);
        layOut(this,
               makeColumn({makeRow({title, spacer(8), m_lessons, stretcher(1), showsMarks}),
                           {makeRow({{left, 8}, {right, 5}}, 24), 1},
                           m_news,
                           makeButtons()},
                          10),
               margins);
        m_news->hide();

        // While the teacher presents, the whole class sees this window.
        showsMarks->setChecked(!model.isPresented());
        left->setHidden(model.isPresented());
        connect(showsMarks, &QCheckBox::toggled, left, &QWidget::setVisible);

        m_pause.setSingleShot(true);
        connect(&m_pause, &QTimer::timeout, this, &GradebookDialog::showSnapshot);
        connect(m_lessons, &QComboBox::activated, this, &GradebookDialog::showBook);
        connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &GradebookDialog::enableButtons);
        connect(&model, &WindowModel::updated, this, &GradebookDialog::showSnapshot);
        connect(&model, &WindowModel::failed, this, [this](const QString& why) { showNews(why, "error"); });
        connect(&model, &WindowModel::saved, this, [this](const QString& done) { showNews(done, "muted"); });
        model.inClassroom([](Classroom& room) { room.classWork().wake(); });
        showBook();
        showSnapshot();
        resize(window->size() - QSize(64, 88));
    }

private:
    QLayout* makeButtons()
    {
        QBoxLayout* row = makeRow({}, 8);
        const auto add
            = [&](const QString& text, const char* role, const QString& toolTip, const std::function<void()>& perform) {
                  QPushButton* button = makeDialogButton(text, role);
                  button->setToolTip(toolTip);
                  button->setAutoDefault(false);
                  connect(button, &QPushButton::clicked, this, perform);
                  row->addWidget(button);
                  return button;
              };
        add("Add files…", "", "Add a folder of files that students have exported", [this] { addFiles(); });
        m_remove = add("Remove…", "", "Delete the selected student's work", [this] { askToRemove(); });
        row->addStretch();
        m_exports << add("Export marks…", "", "This grid, for every lesson, as CSV",
                         [this] { exportCsv("marks.csv", http::Inbox::Report::MarksCsv); })
                  << add("Export answers…", "", "The first answers to every question, as CSV",
                         [this] { exportCsv("answers.csv", http::Inbox::Report::AnswersCsv); });
        add("Close", "primary", {}, [this] { reject(); })->setMinimumWidth(84);
        return row;
    }

    void addFiles()
    {
        Host::askForFolder(this, "Add a folder of exported work", [this](const QString& path) {
            m_model.engine().inClassroom([folder = path.toStdString()](Classroom& room) {
                const auto added = room.classWork().takeFiles(folder);
                room.confirm(added.value_or(""));
                return added.then([] { return Result<void>{}; });
            });
        });
    }

    void askToRemove()
    {
        const GradebookRow row = m_grid->rowAt(m_table->selectionModel()->selectedRows().constFirst().row());
        askToDestroy(this,
                     {"Delete this work?",
                      "The work of " + oneLine(row.student)
                          + " is deleted from this data folder. The student can hand it in again.",
                      "Delete"},
                     [this, row] {
                         m_model.run(
                             Command{command::ActOnAnswers{command::ActOnAnswers::Act::RemoveWork, row.source}, {}});
                     });
    }

    void exportCsv(const QString& name, http::Inbox::Report kind)
    {
        m_model.host().askWhereToSave(this, "Export as CSV", name, [this, kind](const QString& path) {
            m_model.inClassroom([kind, file = path.toStdString()](Classroom& room) { room.exportMarks(kind, file); });
        });
    }

    void showNews(const QString& text, const char* role)
    {
        setRole(m_news, role);
        m_news->setText(text);
        m_news->show();
    }

    void enableButtons()
    {
        m_remove->setEnabled(!m_table->selectionModel()->selectedRows().isEmpty());
        for (QPushButton* button : std::as_const(m_exports))
            button->setEnabled(!m_book->rows.empty());
    }

    /// A whole class hands in at once. So the page is built at most a few times a second.
    void showSnapshot()
    {
        const auto& book = m_model.snapshot().gradebook;
        if (!book || book == m_book || m_pause.isActive())
            return;
        m_pause.start(Milliseconds(250));
        if (std::exchange(m_book, book)->lessons != book->lessons) {
            const QVariant chosen = m_lessons->currentData();
            m_lessons->clear();
            m_lessons->addItem("All lessons");
            for (const LessonPtr& lesson : book->lessons)
                m_lessons->addItem(oneLine(lesson->title), toQt(lesson->id));
            m_lessons->setCurrentIndex(std::max(m_lessons->findData(chosen), book->lessons.size() == 1 ? 1 : 0));
        }
        showBook();
    }

    void showBook()
    {
        const int chosen = m_lessons->currentIndex();
        const LessonPtr lesson = chosen > 0 ? m_book->lessons.at(static_cast<std::size_t>(chosen - 1)) : nullptr;
        m_lessons->setVisible(!m_book->lessons.empty());
        m_grid->setBook(m_book, lesson);
        m_table->horizontalHeader()->setDefaultSectionSize(m_grid->markWidth());
        m_table->setColumnWidth(0, 112);
        m_legend->setText(legendOf(*m_book, lesson != nullptr));
        enableButtons();

        const auto questions = answeredQuestions(*m_book, lesson);
        m_spreadsTitle->setText(questions.empty() ? "No answers have been handed in yet"
                                : lesson          ? "First answers, with the commonest mistake first"
                                                  : "The questions with the most wrong first answers");
        QBoxLayout* column = makeColumn({}, 4);
        for (const AnsweredQuestion& question : questions)
            addSpread(column, question, !lesson, m_model);
        column->addStretch();
        const int scrolled
            = std::exchange(m_shownLesson, lesson) == lesson ? m_spreads->verticalScrollBar()->value() : 0;
        setUpScroller(m_spreads, m_spreads->objectName(), layOut(new QWidget, column, {0, 0, 8, 0}));
        m_spreads->verticalScrollBar()->setValue(scrolled);
    }

    WindowModel& m_model;
    std::shared_ptr<const Gradebook> m_book = std::make_shared<Gradebook>();
    LessonPtr m_shownLesson;
    QTimer m_pause;
    GradebookGrid* m_grid = new GradebookGrid(m_model.theme(), this);
    QTableView* m_table = makeTable("Students", m_grid);
    QComboBox* m_lessons = withName(new ElidedComboBox, "Lesson");
    QLabel* m_legend = withName(paragraph({}, "muted"), "Legend");
    ElidedLabel* m_spreadsTitle = new ElidedLabel({}, "muted", Theme::font(13));
    QScrollArea* m_spreads = new QScrollArea;
    QLabel* m_news = withName(paragraph({}), "News");
    QPushButton* m_remove = nullptr;
    QList<QPushButton*> m_exports;
};

} // namespace

void showGradebook(QWidget* parent, WindowModel& model)
{
    (new GradebookDialog(model, parent->window()))->open(); // It deletes itself.
}

} // namespace minikafka::ui

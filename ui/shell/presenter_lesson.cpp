#include "ui/shell/presenter_lesson.h"

#include "core/teaching/lessons/pictures.h"
#include "core/teaching/lessons/question.h"
#include "ui/panels/lesson/answer_input.h"
#include "ui/panels/lesson/prose.h"

namespace minikafka::ui {

using Phase = LessonState::Phase;

constexpr std::size_t longestText = 380;

PresenterLesson::PresenterLesson(WindowModel& model) : m_model(model)
{
    layOut(this, makeColumn());
    connect(&model.theme(), &Theme::changed, this, [this] {
        m_shown.reset();
        showSnapshot();
    });
    connect(&model, &WindowModel::updated, this, &PresenterLesson::showSnapshot);
}

void PresenterLesson::setScale(double scale)
{
    m_pixels = qRound(24 * scale);
    m_shown.reset();
    showSnapshot();
}

bool PresenterLesson::goForward()
{
    const Snapshot& snapshot = m_model.snapshot();
    if (snapshot.lesson && !m_model.showsTopic() && snapshot.sandbox->endOfWait > snapshot.sandbox->point) {
        // In a whole cluster, a wait has hundreds of steps. One click passes them all.
        m_model.run(Command{
            command::Time{command::Time::Move::GoTo, static_cast<std::int64_t>(snapshot.sandbox->endOfWait)}, {}});
        return true;
    }
    constexpr std::size_t mostClicks = 12;
    if (snapshot.lesson && snapshot.time.isPaused
        && snapshot.sandbox->endOfWait > snapshot.sandbox->point + mostClicks) {
        m_model.run(Command{command::Time{command::Time::Move::Resume}, {}}); // The next click pauses it again.
        return true;
    }
    if (!snapshot.lesson || snapshot.sandbox->point < snapshot.sandbox->length)
        return false;
    const LessonState& state = *snapshot.lesson;
    if (state.phase == Phase::Explain) {
        if (state.step + 1 < state.lesson->steps.size())
            goToStep(state.step + 1);
        return true;
    }
    if (snapshot.sandbox->point > 0)
        return false; // The teacher is solving the step by hand.
    m_model.inClassroom(&Classroom::showSolution);
    using Move = command::Time::Move;
    if (!m_model.lessonStep()->solution.empty()) // After a question, show the task and wait for another click.
        m_model.run(Command{state.phase == Phase::Act ? command::Time{Move::Step, 1} : command::Time{Move::Pause}, {}});
    return true;
}

bool PresenterLesson::goBack()
{
    const Snapshot& snapshot = m_model.snapshot();
    if (!snapshot.lesson || snapshot.sandbox->point > 0)
        return false;
    const LessonState& state = *snapshot.lesson;
    const bool isAtTheTop = state.phase == Phase::Predict || (m_model.lessonStep()->choices.empty() && !state.isShown);
    goToStep(state.step - (isAtTheTop && state.step > 0 ? 1 : 0));
    return true;
}

void PresenterLesson::showSnapshot()
{
    const auto& state = m_model.snapshot().lesson;
    const bool isOnVote = m_model.snapshot().vote && m_model.snapshot().vote->isFromLesson;
    if (!isVisible() || (state && m_shown == state && m_isOnVote == isOnVote))
        return;
    m_shown = state;
    m_isOnVote = isOnVote;
    if (QWidget* old = std::exchange(m_page, state ? makePage(*state) : nullptr)) {
        old->hide();
        old->deleteLater();
    }
    if (m_page)
        layout()->addWidget(m_page);
}

QWidget* PresenterLesson::makeNextButton(std::size_t step)
{
    QPushButton* next = withName(makeButton("Next"), "Next step");
    next->setToolTip("Or press Page Down");
    next->setStyleSheet(QString("font-size: %1px; padding: 0 %1px").arg(m_pixels * 5 / 6));
    connect(next, &QPushButton::clicked, this, [this, step] { goToStep(step); });
    return next;
}

QBoxLayout* PresenterLesson::makeText(const LessonState& state, const std::string& markdown, double size,
                                      const QColor& ink, const std::pair<std::string, std::string>& around) const
{
    const bool isReading = state.lesson->steps.at(state.step).isReading();
    const ProseMedia media{state.lesson, m_model.theme().colours().link, m_pixels * (isReading ? 10 : 6)};
    const auto [words, pictures] = splitOffPictures(markdown);
    // Longer text would take room from the stage. Its links go, because a cut could fall inside one.
    const std::size_t longest = (isReading ? 2 : 1) * longestText;
    const std::string plain = withoutLinks(words);
    const std::string text
        = concat(around.first, plain.size() > longest ? shortened(plain, longest) : words, around.second);
    QBoxLayout* row
        = makeRow({{new Prose(toQt(replaced(text, "\n\n", " ")), qRound(m_pixels * size), ink, media), 3}}, m_pixels);
    if (!pictures.empty())
        row->addWidget(new Prose(toQt(pictures), m_pixels, ink, media), 2);
    return row;
}

QBoxLayout* PresenterLesson::makeButtons(const LessonStep& step)
{
    QBoxLayout* row = makeRow();
    for (const StepButton& button : step.buttons) {
        const QString label = oneLine(withoutMarkup(button.label));
        QPushButton* made = withName(makeButton(QString(label).replace("&", "&&")), label);
        made->setStyleSheet(QString("font-size: %1px; padding: 4px %1px").arg(m_pixels));
        made->setMinimumWidth(m_pixels); // Long labels must not widen the window.
        connect(made, &QAbstractButton::clicked, this, [this, lines = button.commands] {
            for (const ScriptLine& line : lines)
                m_model.run(line.command);
        });
        row->addWidget(made);
    }
    row->addStretch();
    return row;
}

QWidget* PresenterLesson::makePage(const LessonState& state)
{
    const LessonStep& step = state.lesson->steps.at(state.step);
    const Colours& colours = m_model.theme().colours();
    QBoxLayout* column = makeColumn();
    QWidget* page = layOut(new QWidget, column, {14, 6, 14, state.phase == Phase::Predict && !m_isOnVote ? 10 : 0});
    if (state.phase == Phase::Act) {
        extend(column, {makeText(state, step.task, 1, colours.text), makeButtons(step)});
        return page;
    }
    if (state.phase == Phase::Predict) {
        column->addLayout(makeText(state, step.question, 1, colours.text));
        if (m_isOnVote)
            return page;
        auto* input = new AnswerInput(promptOf(step), {}, colours, m_pixels, AnswerInput::Look::Row);
        connect(input, &AnswerInput::submitted, this, [this, input] {
            m_model.engine().inClassroom([answer = input->answer()](Classroom& room) { return room.predict(answer); });
        });
        column->addWidget(input);
        return page;
    }

    const RightAnswer right = rightAnswerOf(step);
    QBoxLayout* top
        = step.isReading()
              ? makeText(state, concat("**", step.title, "**"), 1, colours.text)
              : makeText(state, step.choices.empty() ? "**The goal is met.**" : "**The answer:** " + right.text(), 1,
                         colours.good);
    const bool isLast = state.step + 1 == state.lesson->steps.size();
    if (!isLast)
        top->addWidget(makeNextButton(state.step + 1), 0, Qt::AlignTop);
    std::string mistake;
    if (const auto& said = state.prediction; said && !right.accepts(*said))
        mistake = concat(
            "**You said:** ",
            shortened(withoutLinks(concat(predictionText(*said), ". ", reasonFor(step, *said))), longestText), " ");
    extend(column, {top, makeText(state, step.explanation, 0.84, colours.text,
                                  {mistake, isLast ? " **End of the lesson.**" : ""})});
    if (step.isReading())
        column->addLayout(makeButtons(step));
    return page;
}

} // namespace minikafka::ui

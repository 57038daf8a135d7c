#include "ui/shell/presenter_lesson.h"

#include "ui/panels/lesson/prose.h"

namespace minikafka::ui {

using Phase = LessonState::Phase;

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
    if (!isVisible() || (state && m_shown == state))
        return;
    m_shown = state;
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

QWidget* PresenterLesson::makePage(const LessonState& state)
{
    const LessonStep& step = state.lesson->steps.at(state.step);
    const Colours& colours = m_model.theme().colours();
    const auto right = std::ranges::find(step.choices, true, &Choice::isRight);
    std::string text = state.phase == Phase::Predict ? step.question : step.task;
    if (state.phase == Phase::Explain)
        text = right == step.choices.end() ? "**The goal is met.**" : "**The answer:** " + right->text;

    constexpr std::size_t longest = 320; // Longer text would take room from the stage.
    const QColor ink = state.phase == Phase::Explain ? colours.good : colours.text;
    QBoxLayout* top = makeRow({{new Prose(toQt(shortened(replaced(text, "\n\n", " "), longest)), m_pixels, ink), 1}});
    QBoxLayout* column = makeColumn({top});
    QWidget* page = layOut(new QWidget, column, {14, 6, 14, state.phase == Phase::Predict ? 10 : 0});
    if (state.phase == Phase::Explain) {
        const bool isLast = state.step + 1 == state.lesson->steps.size();
        if (!isLast)
            top->addWidget(makeNextButton(state.step + 1), 0, Qt::AlignTop);
        std::string why
            = shortened(replaced(step.explanation, "\n\n", " "), longest) + (isLast ? " **End of the lesson.**" : "");
        if (const Choice* vote = state.choice ? &step.choices.at(*state.choice) : nullptr; vote && !vote->isRight)
            why = concat("**You said:** ", shortened(concat(vote->text, ". ", vote->reason), longest), " ", why);
        column->addWidget(new Prose(toQt(why), qRound(m_pixels * 0.84), colours.text));
        return page;
    }

    QBoxLayout* row = makeRow();
    column->addLayout(row);
    const auto addTile = [&](const QColor& fill, const QString& label, const std::function<void()>& act) {
        auto* tile = new Tile(colours, fill, label, m_pixels);
        connect(tile, &QAbstractButton::clicked, this, act);
        row->addWidget(tile, 1);
        return tile;
    };
    if (state.phase == Phase::Act) {
        for (const StepButton& button : step.buttons) {
            addTile(colours.selection, toQt(button.label), [this, lines = button.commands] {
                for (const ScriptLine& line : lines)
                    m_model.run(line.command);
            });
        }
        return page;
    }
    for (std::size_t index = 0; index < step.choices.size(); ++index) {
        const QString letter(QChar('A' + static_cast<int>(index)));
        const QString choice = "**" + letter + "** \u00A0" + toQt(shortened(step.choices[index].text, longest / 3));
        const auto vote = [this, index] { m_model.inClassroom([index](Classroom& room) { room.predict(index); }); };
        addTile(colours.card, choice, vote)->setAccessibleName("Choice " + letter);
    }
    return page;
}

} // namespace minikafka::ui

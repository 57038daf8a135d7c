#include "ui/panels/lesson/step_page.h"

#include "core/teaching/commands/command_text.h"
#include "core/teaching/lessons/question.h"
#include "ui/kit/canvas.h"
#include "ui/panels/activity/activity_model.h"
#include "ui/panels/lesson/answer_input.h"
#include "ui/panels/lesson/prose.h"

namespace minikafka::ui {
namespace {

class GoalMark final : public QWidget {
public:
    GoalMark(const Colours& colours, bool isMet, int pixels) : m_colours(colours), m_isMet(isMet)
    {
        setFixedSize(pixels + 4, pixels + 4);
        setAccessibleName(isMet ? "Met" : "Not met yet");
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QRectF circle = QRectF(rect()).adjusted(1, 1, -1, -1);
        painter.setPen(QPen(m_isMet ? m_colours.good : m_colours.disabled, 1.5));
        painter.setBrush(m_isMet ? QBrush(m_colours.good) : QBrush());
        painter.drawEllipse(circle);
        if (m_isMet)
            Canvas{painter, m_colours}.drawTick(circle.center(), circle.width() / 2, m_colours.card);
    }

    const Colours& m_colours;
    bool m_isMet;
};

} // namespace

StepPage::StepPage(PageContents contents) : m_contents(std::move(contents))
{
    layOut(this, m_layout);
    if (const std::string& problem = m_contents.state.problem; !problem.empty())
        m_layout->addWidget(withName(paragraph(toQt(shortened(problem, 1'000)), "error"), "Problem in the lesson"));
    switch (m_contents.state.phase) {
    case LessonState::Phase::Predict: addQuestion(); break;
    case LessonState::Phase::Act: addTask(); break;
    case LessonState::Phase::Explain:
        if (m_step.goals.size() > 1) // In one line, to leave room for the explanation.
            addGoal(m_step.goals.size() == 2 ? "Both goals are met"
                                             : concat("All ", m_step.goals.size(), " goals are met"),
                    true);
        else
            addGoals();
        addVerdict();
        addProse(m_layout, m_step.explanation);
        if (m_step.isReading())
            addButtons();
        break;
    }
    m_layout->addStretch();
}

void StepPage::addQuestion()
{
    addProse(m_layout, m_step.question);
    const Prompt prompt = promptOf(m_step);
    if (prompt.kind == Prompt::Kind::SeveralChoices)
        addProse(m_layout, "Choose all that are right.", true);
    auto* input = new AnswerInput(prompt, m_contents.picked, m_colours, m_contents.pixels, AnswerInput::Look::Column);
    connect(input, &AnswerInput::changed, this, [this, input] { Q_EMIT picked(input->answer()); });
    connect(input, &AnswerInput::submitted, this, &StepPage::submitted);
    m_layout->addWidget(input);
}

void StepPage::addTask()
{
    if (const auto& prediction = m_contents.state.prediction)
        addProse(m_layout, "Your prediction: " + predictionText(*prediction), true);
    addProse(m_layout, m_step.task);
    for (const HttpCall& call : m_step.requests)
        addRequest(call);
    addButtons();
    addGoals();
    if (m_contents.state.isShown)
        addProse(addNote("plain"), "This is the solution. To solve the step yourself, press **Restart** and act.");
    else if (m_contents.state.isOffCourse && !m_contents.showsHint)
        addProse(
            addNote("warning"),
            "The goal looks out of reach from here. No harm done: **Step back**, under the picture, or **Restart**.");
    else if (m_contents.showsHint)
        addProse(addNote("warning"), m_step.hint);
}

void StepPage::addButtons()
{
    for (const StepButton& button : m_step.buttons) {
        auto* tile = new Tile(m_colours, m_colours.selection, toQt(button.label), m_contents.pixels);
        connect(tile, &QAbstractButton::clicked, this, [this, &button] { Q_EMIT pressed(button.commands); });
        m_layout->addWidget(tile);
    }
}

void StepPage::addRequest(const HttpCall& call)
{
    const QString command = toQt(m_contents.hasHttp ? spellAsCurl(call, m_contents.baseUrl, m_contents.shell)
                                                    : toText({command::Request{call}, {}}));
    auto* caption = new ElidedLabel(m_contents.hasHttp
                                        ? QString("For %1 (choose under Activity)").arg(shellName(m_contents.shell))
                                        : "No HTTP port: paste it into the console",
                                    "muted", Theme::font(m_contents.pixels - 3));
    const QString code = "    " + oneLine(command.toStdString()); // Markdown shows an indented line as it is.
    auto* tile = withName(new Tile(m_colours, m_colours.field, code, m_contents.pixels - 2), "Copy the command");
    tile->layout()->addWidget(caption);
    connect(tile, &QAbstractButton::clicked, this, [command, caption] {
        copyToClipboard(command);
        caption->setText("Copied");
    });
    m_layout->addWidget(tile);
}

void StepPage::addGoals()
{
    for (std::size_t index = 0; index < m_step.goals.size(); ++index)
        addGoal(m_step.goals[index].label, m_contents.state.ticks.at(index));
}

void StepPage::addGoal(const std::string& label, bool isMet)
{
    QBoxLayout* row = makeRow({}, 8);
    row->addWidget(new GoalMark(m_colours, isMet, m_contents.pixels), 0, Qt::AlignTop);
    addProse(row, label);
    m_layout->addLayout(row);
}

void StepPage::addVerdict()
{
    if (m_step.choices.empty())
        return;
    const RightAnswer right = rightAnswerOf(m_step);
    const auto& prediction = m_contents.state.prediction;
    if (!prediction)
        return addProse(addNote("plain"), "**The answer:** " + right.text());
    const std::string reason = reasonFor(m_step, *prediction);
    if (right.accepts(*prediction))
        return addProse(addNote("good"), concat("**You were right:** ", right.text(), "\n\n", reason));
    addProse(addNote("warning"), concat("**You said:** ", predictionText(*prediction), "  \n", reason,
                                        "\n\n**The answer:** ", right.text()));
}

void StepPage::addProse(QBoxLayout* into, const std::string& markdown, bool isMuted)
{
    if (!markdown.empty())
        into->addWidget(new Prose(toQt(markdown), m_contents.pixels - (isMuted ? 1 : 0),
                                  isMuted ? m_colours.muted : m_colours.text,
                                  {m_contents.state.lesson, m_colours.link, m_contents.pixels * 20}),
                        into->direction() == QBoxLayout::LeftToRight ? 1 : 0);
}

QBoxLayout* StepPage::addNote(const char* role)
{
    auto* note = new QFrame;
    note->setObjectName("note");
    note->setProperty("role", role);
    QBoxLayout* inside = makeColumn();
    m_layout->addWidget(layOut(note, inside, {10, 7, 9, 6}));
    return inside;
}

} // namespace minikafka::ui

#include "ui/panels/answers/vote_panel.h"

#include "ui/kit/dialogs.h"
#include "ui/panels/answers/bars_view.h"

#include <QPlainTextEdit>

namespace minikafka::ui {
namespace {

using VoteAct = command::ActOnAnswers::Act;

QString answeredText(const VoteState& vote, const ShareState& share)
{
    const std::string round = vote.round > 1 ? concat("Round ", vote.round, ": ") : "";
    if (!vote.isOpen())
        return toQt(round + counted(vote.answered, "vote"));
    const std::int64_t here = std::ranges::count_if(share.guests, &http::GuestInfo::isConnected);
    return toQt(concat(round, vote.answered, " of ", std::max(here, vote.answered), " answered"));
}

QString noteOn(const VoteState& vote, const ShareState& share)
{
    if (!vote.isOpen())
        return oneLine(vote.problem);
    if (!share.isOn())
        return "Sharing is off. Press Share to let the class in.";
    const char* how = vote.prompt.kind == Prompt::Kind::Number           ? "Type a number · "
                      : vote.prompt.kind == Prompt::Kind::SeveralChoices ? "Choose all that are right · "
                                                                         : "";
    return toQt(
        concat(how, "Vote", share.addresses.empty() ? "" : " at " + share.addresses.front(), " · code ", share.code));
}

} // namespace

VotePanel::VotePanel(WindowModel& model, bool isPresented)
    : m_model(model)
    , m_isPresented(isPresented)
    , m_bars(new BarsView(model.theme(), 14))
    , m_close(makeActButton("Close vote", "primary", "Show how the class has voted", VoteAct::CloseVote))
    , m_again(makeActButton("Vote again", "", "Ask the same question, after the class has discussed it",
                            VoteAct::VoteAgain))
    , m_clear(makeActButton("Clear vote", "quiet", "Take the vote off the stage and the phones", VoteAct::ClearVote))
{
    setObjectName("card");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_clear->setText("×");
    m_clear->setStyleSheet("font-size: 17px");
    m_run->setToolTip("Let the broker give the answer");
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QBoxLayout* status = makeRow({m_count, spacer(6), {m_note, 1}, m_again, m_close, m_run, m_clear}, 8);
    layOut(this, makeColumn({m_question, m_bars, status}, 4), {14, 7, 8, 7});
    connect(m_run, &QPushButton::clicked, this, [this] { m_model.inClassroom(&Classroom::showSolution); });
    connect(&model, &WindowModel::updated, this, &VotePanel::showSnapshot);
    hide();
}

QPushButton* VotePanel::makeActButton(const QString& text, const char* role, const QString& toolTip, VoteAct act)
{
    QPushButton* button = makeButton(text, role);
    button->setToolTip(toolTip);
    connect(button, &QPushButton::clicked, this, [this, act] { m_model.run(Command{command::ActOnAnswers{act}, {}}); });
    return button;
}

bool VotePanel::isWanted(const Snapshot& snapshot)
{
    using Phase = LessonState::Phase;
    if (!snapshot.vote || !snapshot.vote->isFromLesson || !snapshot.lesson)
        return snapshot.vote.has_value();
    return snapshot.lesson->phase == Phase::Predict
           || (snapshot.lesson->phase == Phase::Explain && snapshot.vote->answered > 0);
}

void VotePanel::setScale(double scale)
{
    // In a style sheet, because a change of theme would undo setFont().
    for (const auto& [label, pixels] :
         std::initializer_list<std::pair<QLabel*, int>>{{m_question, 25}, {m_count, 22}, {m_note, 19}})
        label->setStyleSheet(QString("font-size: %1px").arg(std::max(qRound(pixels * scale), 1)));
    m_bars->setPixels(22 * scale);
    for (QPushButton* button : {m_close, m_again, m_run, m_clear})
        button->setStyleSheet(QString("font-size: %1px; min-height: %2px; padding: 0 14px")
                                  .arg(qRound(20 * scale))
                                  .arg(qRound(32 * scale)));
}

bool VotePanel::goForward()
{
    const auto& vote = m_model.snapshot().vote;
    if (!vote || !vote->isOpen() || vote->answered == 0)
        return false;
    m_close->click();
    return true;
}

void VotePanel::showSnapshot()
{
    const Snapshot& snapshot = m_model.snapshot();
    if (parentWidget())
        setVisible(isWanted(snapshot));
    if (!snapshot.vote)
        return;
    const VoteState& vote = *snapshot.vote;
    const AnswerBars bars = barsOf(vote);
    m_question->setVisible(!vote.isFromLesson);
    m_question->setText(oneLine(vote.prompt.text));
    m_bars->setBars(bars);
    m_bars->setLow(m_isPresented && vote.right);
    m_bars->setVisible(!bars.bars.empty() && (m_isPresented || !vote.isFromLesson || !vote.isOpen()));
    m_count->setText(answeredText(vote, *snapshot.share));
    m_note->setText(noteOn(vote, *snapshot.share));
    m_close->setVisible(vote.isOpen());
    m_again->setVisible(!vote.isOpen() && !vote.right);
    m_run->setVisible(!vote.isOpen() && vote.isFromLesson && !vote.right);
    // Under a presented explanation there is room only for the bars.
    for (QWidget* part : std::initializer_list<QWidget*>{m_count, m_note, m_clear})
        part->setVisible(!m_isPresented || !vote.right);
}

void askTheClass(QWidget* parent, WindowModel& model)
{
    QLineEdit* question = makeField("Question", "Which offset does the next record get?");
    auto* choices = withName(new QPlainTextEdit, "Choices");
    choices->setPlaceholderText("One choice on each line. Leave this empty to ask for a number.");
    choices->setTabChangesFocus(true);
    choices->setFixedHeight(110);
    auto* several = withName(new QCheckBox("Students may choose several"), "Several");
    QWidget* fields = layOut(new QWidget, makeColumn({question, choices, several}, 8));
    fields->setFocusProxy(question);
    askWith(parent, {"Ask the class", "The question appears on every student's page.", "Ask"}, fields, [=, &model] {
        command::AskClass ask{question->text().toStdString(), {}, several->isChecked()};
        for (const std::string& line : splitLines(choices->toPlainText().toStdString())) {
            if (!trimmed(line).empty())
                ask.choices.push_back(line);
        }
        const auto prompt = makePrompt(ask.question, ask.choices, ask.allowsSeveral);
        if (prompt)
            model.run(Command{ask, {}});
        return prompt.then([] { return Result<void>{}; });
    });
}

} // namespace minikafka::ui

#include "ui/panels/lesson/lesson_panel.h"

#include "ui/kit/tables.h"

#include <QEvent>

namespace minikafka::ui {

using Phase = LessonState::Phase;

namespace {

/// A scroll area that asks for the full height of its page, and scrolls only if it gets less.
class PageScroller final : public QScrollArea {
public:
    [[nodiscard]] QSize sizeHint() const override { return {200, widget() ? widget()->heightForWidth(width()) : 0}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {100, 40}; }

private:
    bool viewportEvent(QEvent* event) override
    {
        // Queued, because a running layout would ignore the change.
        if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
            QMetaObject::invokeMethod(this, [this] { fit(); }, Qt::QueuedConnection);
        return QScrollArea::viewportEvent(event);
    }

    void fit()
    {
        // An automatic scroll bar would never go away: it narrows the page, which makes the page taller.
        setVerticalScrollBarPolicy(sizeHint().height() > height() ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
        updateGeometry();
    }
};

} // namespace

LessonPanel::LessonPanel(WindowModel& model, QAction* handIn)
    : Card("Lesson")
    , m_model(model)
    , m_scroller(new PageScroller)
{
    title()->setFont(Theme::font(11, QFont::DemiBold));
    setRole(title(), "muted");
    setUpScroller(m_scroller, "bareScroller", nullptr);
    m_scroller->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    body()->setSpacing(4);
    extend(body(), {m_heading, spacer(2), {m_scroller, 1}, spacer(6)});
    addButtons(handIn);

    connect(&model, &WindowModel::stepOpened, this, [this] {
        m_showsHint = false;
        m_shown = {};
    });
    connect(&model, &WindowModel::updated, this, &LessonPanel::showSnapshot);
    hide();
}

void LessonPanel::addButtons(QAction* handIn)
{
    const auto add = [this](QBoxLayout* row, const QString& name, const char* role, const QString& toolTip,
                            const std::function<void()>& perform) {
        QPushButton* button = buttonFor(addCommand(this, name, {}, toolTip, perform), name, role);
        row->addWidget(button);
        return button;
    };
    m_previous = add(titleRow(), "Previous step", "quiet", "Previous step", [this] { goBy(-1); });
    m_next = add(titleRow(), "Skip this step", "quiet", "Skip to the next step", [this] { goBy(1); });
    QPushButton* close = add(titleRow(), "Close the lesson", "quiet", "Close the lesson. Your progress is kept",
                             [this] { m_model.inClassroom(&Classroom::leave); });
    titleRow()->setSpacing(0);
    for (const auto& [button, sign] : {std::pair(m_previous, "‹"), {m_next, "›"}, {close, "×"}}) {
        button->setText(sign);
        button->setStyleSheet("font-size: 17px");
    }

    QBoxLayout* row = addRow({{m_remark, 1}});
    m_hint = add(row, "Hint", "", "A nudge. It costs nothing", [this] {
        m_showsHint = !m_showsHint;
        showSnapshot();
    });
    m_show = add(row, "Show me", "", "Play the solution. The step then counts as shown, not solved",
                 [this] { m_model.inClassroom(&Classroom::showSolution); });
    m_again = add(row, "Try it yourself", "", "Start this step again", [this] { goBy(0); });
    m_try = add(row, "Try it", "primary", "Stand by this prediction, and find out", [this] { tryPrediction(); });
    m_handIn = buttonFor(handIn, "Hand in");
    row->addWidget(m_handIn);
    m_goOn = add(row, "Next", "primary", "Go on", [this] { goOn(); });
    m_try->setMinimumWidth(96);
    m_goOn->setMinimumWidth(96);
}

void LessonPanel::setShell(Shell shell)
{
    m_shell = shell;
    showSnapshot();
}

void LessonPanel::goBy(int steps)
{
    const auto step = static_cast<std::size_t>(std::max(static_cast<int>(m_shown.state.step) + steps, 0));
    if (m_shown.state.lesson)
        m_model.inClassroom([step](Classroom& room) { room.goToStep(step); });
}

void LessonPanel::tryPrediction()
{
    if (m_scroller->isAncestorOf(window()->focusWidget()))
        window()->setFocus(); // The page is about to go. Qt would pass its focus to the console, which would open.
    if (!m_shown.picked.empty())
        m_model.engine().inClassroom([answer = m_shown.picked](Classroom& room) { return room.predict(answer); });
}

void LessonPanel::goOn()
{
    if (!m_shown.state.lesson || m_shown.state.step + 1 < m_shown.state.lesson->steps.size())
        goBy(1);
    else if (const LessonPtr next = nextLesson())
        m_model.engine().inClassroom([name = nameOf(*next)](Classroom& room) { return room.openLesson(name); });
    else
        m_model.inClassroom(&Classroom::leave);
}

std::optional<std::size_t> LessonPanel::placeInCourse() const
{
    const CoursePtr& course = m_model.snapshot().course.course;
    return course && m_shown.state.lesson ? course->indexOf(*m_shown.state.lesson) : std::nullopt;
}

LessonPtr LessonPanel::nextLesson() const
{
    const auto place = placeInCourse();
    if (!place)
        return nullptr;
    const auto later = std::span(m_model.snapshot().course.course->lessons).subspan(*place + 1);
    const auto next = std::ranges::find_if(later, [this](const LessonPtr& it) { return m_model.canPlay(*it); });
    return next == later.end() ? nullptr : *next;
}

void LessonPanel::showSnapshot()
{
    const auto& state = m_model.snapshot().lesson;
    if (parentWidget())
        setVisible(state.has_value());
    if (!state)
        return;
    PageContents contents{*state, m_shown.picked, m_showsHint, m_model.baseUrl(), m_model.snapshot().http.isOn,
                          m_shell};
    contents.pixels = std::clamp(width() / 23, 13, 19);
    contents.colours = &m_model.theme().colours();
    if (std::exchange(m_shown, contents) == contents)
        return;

    auto* page = new StepPage(contents);
    connect(page, &StepPage::picked, this, [this](const std::vector<std::string>& answer) {
        m_shown.picked = answer;
        showButtons(m_shown.state);
    });
    connect(page, &StepPage::submitted, this, &LessonPanel::tryPrediction);
    connect(page, &StepPage::pressed, this, [this](const Script& commands) {
        for (const ScriptLine& line : commands)
            m_model.run(line.command);
    });
    if (QWidget* old = m_scroller->takeWidget())
        old->deleteLater();
    m_scroller->setWidget(page);
    page->setAutoFillBackground(false);

    const auto place = placeInCourse();
    const QString steps = QString("STEP %1 OF %2").arg(state->step + 1).arg(state->lesson->steps.size());
    title()->setText(place ? QString("LESSON %1 · %2").arg(*place + 1).arg(steps)
                           : steps + " · " + oneLine(state->lesson->title).toUpper());
    m_heading->setFont(Theme::font(contents.pixels + 3, QFont::DemiBold));
    m_heading->setText(oneLine(m_model.lessonStep()->title));
    showButtons(*state);
    m_scroller->updateGeometry();
}

void LessonPanel::showButtons(const LessonState& state)
{
    const LessonStep& step = state.lesson->steps.at(state.step);
    const bool isLast = state.step + 1 == state.lesson->steps.size();
    const bool isOwnWork = state.phase == Phase::Explain && !state.isShown && !step.goals.empty();
    m_previous->setEnabled(state.step > 0);
    m_next->setEnabled(!isLast);
    m_try->setVisible(state.phase == Phase::Predict);
    m_try->setEnabled(!m_shown.picked.empty());
    m_hint->setVisible(state.phase == Phase::Act && !step.hint.empty() && !state.isShown);
    m_show->setVisible(state.phase == Phase::Act && !step.solution.empty());
    m_again->setVisible(state.phase == Phase::Explain && state.isShown);
    m_goOn->setVisible(state.phase == Phase::Explain);
    m_handIn->setVisible(state.phase == Phase::Explain && isLast && !state.isShown && m_model.canHandIn());
    m_goOn->setText(!isLast ? "Next" : nextLesson() ? "Next lesson" : "Finish");
    m_remark->setText(state.phase == Phase::Predict
                          ? (m_shown.picked.empty() && !step.tolerance ? "Choose an answer" : "")
                      : isOwnWork     ? "Solved"
                      : state.isShown ? "Shown"
                                      : "");
}

void LessonPanel::resizeEvent(QResizeEvent* /*event*/)
{
    QMetaObject::invokeMethod(this, &LessonPanel::showSnapshot, Qt::QueuedConnection);
}

} // namespace minikafka::ui

#include "ui/shell/presenter_page.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"
#include "ui/panels/lab/lab_panel.h"
#include "ui/shell/presenter_lesson.h"

#include <QMenu>

namespace minikafka::ui {

PresenterPage::PresenterPage(WindowModel& model, const PresenterActions& actions, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_stageArea(new QVBoxLayout)
    , m_lesson(new PresenterLesson(model))
    , m_narration(new QLabel)
    , m_nextLine(new ElidedLabel({}, "muted"))
    , m_buttons(new QWidget)
    , m_status(new ElidedLabel({}, "muted"))
    , m_rewind(menuButton(actions.rewind, "Rewind"))
{
    m_narration->setAccessibleName("Narration");
    m_narration->setTextFormat(Qt::RichText);
    m_narration->setWordWrap(true);
    m_narration->setContentsMargins(14, 0, 14, 0);
    m_narration->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_nextLine->setAccessibleName("Next line");
    m_nextLine->setContentsMargins(14, 0, 14, 4);
    m_nextLine->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_status->setAlignment(Qt::AlignCenter);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* row = new QHBoxLayout(m_buttons);
    row->setContentsMargins({});
    row->setSpacing(10);
    row->addWidget(buttonFor(actions.produce, "Produce", "primary"), 4);
    m_consumerButtons = {buttonFor(actions.consume, "Consume", "primary"), buttonFor(actions.commit, "Commit"),
                         m_rewind, buttonFor(actions.crash, "Crash")};
    for (QPushButton* button : m_consumerButtons)
        row->addWidget(button, button == m_consumerButtons.back() ? 3 : 4);
    row->addWidget(m_status, 5);
    auto* more = new QMenu(this);
    more->addActions(actions.more);
    QPushButton* moreButton = menuButton(more, "More", "quiet");
    moreButton->setAccessibleName("More controls");
    row->addWidget(moreButton);
    QPushButton* leave = buttonFor(actions.leave, "Exit", "quiet");
    leave->setCheckable(false);
    row->addWidget(leave);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 10, 10, 10);
    layout->setSpacing(4);
    layout->addLayout(m_stageArea, 1);
    layout->addWidget(m_lesson);
    layout->addWidget(m_narration);
    layout->addWidget(m_nextLine);
    layout->addWidget(m_buttons);
    addClickerKeys(actions);

    connect(actions.rewind->menuAction(), &QAction::enabledChanged, m_rewind, &QWidget::setEnabled);
    m_rewind->setEnabled(actions.rewind->menuAction()->isEnabled());
    connect(&model, &WindowModel::folderChanged, this, [this] { say({}); });
    connect(&model, &WindowModel::topicChanged, this, [this] { m_lost.reset(); });
    connect(&model, &WindowModel::updated, this, &PresenterPage::tellOfLosses);
    connect(&model.theme(), &Theme::changed, this, &PresenterPage::showNarration);
    connect(&model, &WindowModel::wentBack, this, [this] { say({}); });
    connect(&model, &WindowModel::activityArrived, this, &PresenterPage::take);
    connect(&model, &WindowModel::updated, this, &PresenterPage::showSnapshot);
}

void PresenterPage::addClickerKeys(const PresenterActions& actions)
{
    addCommand(this, "Clicker forward", {Qt::Key_PageDown}, {}, [this, step = actions.step] {
        if (!(m_lab && m_lab->goForward()) && !m_lesson->goForward())
            step->trigger();
        showSnapshot();
    });
    addCommand(this, "Clicker back", {Qt::Key_PageUp}, {}, [this, back = actions.back] {
        if (m_lab && m_lab->goBack())
            return;
        if (!m_lesson->goBack())
            back->trigger();
        if (!m_model.snapshot().sandbox)
            say({"Nothing in a data folder can be undone", "To step back, open a lesson or the free sandbox."});
    });
    addCommand(this, "Stop presenting", {Qt::Key_Escape}, {}, [leave = actions.leave] { leave->trigger(); });
}

void PresenterPage::addMemberButtons(const QList<QPushButton*>& buttons)
{
    m_memberButtons = buttons;
    auto* row = qobject_cast<QBoxLayout*>(m_buttons->layout());
    for (QPushButton* button : buttons)
        row->insertWidget(row->indexOf(m_status), button, button == buttons.front() ? 5 : 3);
    showSnapshot();
}

void PresenterPage::addCopyButtons(const QList<QPushButton*>& buttons)
{
    m_copyButtons = buttons;
    auto* row = qobject_cast<QBoxLayout*>(m_buttons->layout());
    for (QPushButton* button : buttons)
        row->insertWidget(button == buttons.front() ? 1 : row->indexOf(m_status), button,
                          button == buttons.front() ? 4 : 3);
    showSnapshot();
}

void PresenterPage::setShowsLab(bool showsLab)
{
    m_buttons->setHidden(showsLab);
    showSnapshot();
}

void PresenterPage::take(std::vector<ActivityEntry> entries)
{
    std::erase_if(entries, [&](const ActivityEntry& it) { // Clients that run out of sight.
        return it.origin == Origin::Paced && !it.topic.empty() && it.topic != m_model.topicName()
               && (!m_model.group() || it.group != m_model.group()->group);
    });
    if (!m_lossShown.hasExpired() && !m_model.snapshot().time.isPaused)
        std::erase_if(entries, [](const ActivityEntry& it) { return it.origin != Origin::Window; });
    // There is one line, and a class needs time to read it. What clients do routinely must not push it aside.
    constexpr std::int64_t readingMs = 4'000;
    const bool isFree = m_model.snapshot().time.isPaused || !m_sinceTold.isValid() || m_sinceTold.hasExpired(readingMs);
    const auto isRoutine
        = [](const ActivityEntry& it) { return it.call && it.line.empty() && it.origin != Origin::Http; };
    auto chosen = std::find_if_not(entries.rbegin(), entries.rend(), isRoutine);
    if (chosen == entries.rend()
        || (m_model.snapshot().time.isPaused && entries.back().origin == Origin::Paced
            && chosen->origin != Origin::Paced))
        chosen = isFree ? entries.rbegin() : entries.rend();
    if (chosen == entries.rend())
        return;
    // A read says that nothing was committed, which a consumer that commits by itself makes untrue at once.
    const bool hasSequel = chosen->isRead && chosen != entries.rbegin() && std::prev(chosen)->origin == Origin::Window;
    say(hasSequel ? Narration{chosen->narration.headline, concat("Then ", std::prev(chosen)->narration.headline, ".")}
                  : chosen->narration);
    m_sinceTold.start();
}

/// No broker or producer hears of a loss, so Activity has no line for it. Yet it is what the class is waiting for.
void PresenterPage::tellOfLosses()
{
    if (!m_model.topic())
        return;
    const std::int64_t lost = m_model.snapshot().receiptTotals.lost;
    const std::int64_t more = lost - std::exchange(m_lost, lost).value_or(lost);
    if (more <= 0)
        return;
    say({concat(counted(more, "acknowledged record"), " lost"),
         "The new leader's log ends before that, and the producer will never know."});
    m_lossShown.setRemainingTime(std::chrono::seconds(8));
}

void PresenterPage::say(Narration narration)
{
    m_lossShown = {};
    if (std::exchange(m_told, std::move(narration)) != m_told)
        showNarration();
}

void PresenterPage::showSnapshot()
{
    const Snapshot& snapshot = m_model.snapshot();
    const bool showsCopies = m_model.showsCopies();
    const bool showsMembers = m_model.showsBoard() && !m_model.remote();
    const auto shown = showsMembers  ? m_memberButtons + m_copyButtons.mid(0, m_model.hasCopies() ? 1 : 0)
                       : showsCopies ? m_consumerButtons.first(2) + m_copyButtons
                                     : m_consumerButtons;
    for (QPushButton* button : m_consumerButtons + m_memberButtons + m_copyButtons)
        button->setVisible(shown.contains(button));
    QStringList parts;
    if (const remote::RemoteState* cluster = m_model.remote())
        parts << (cluster->allowsWrites ? "real Kafka · writable" : "real Kafka · read-only");
    if (snapshot.time.isPaused && !showsMembers && !showsCopies)
        parts << "paused";
    if (const auto& sandbox = snapshot.sandbox)
        parts << QString("%1 of %2").arg(sandbox->point).arg(sandbox->length);
    const bool isAsking = snapshot.lesson && snapshot.lesson->phase == LessonState::Phase::Predict;
    m_lesson->setHidden(isAsking && m_lab && m_lab->asksForGuess());
    m_narration->setHidden(m_buttons->isHidden() || (isAsking && m_told == Narration{}));
    // It keeps its place at the end of a script, so that the stage does not jump.
    const std::string next = snapshot.sandbox ? snapshot.sandbox->nextLine : "";
    m_nextLine->setText(next.empty() ? QString() : "Next: " + oneLine(next));
    m_nextLine->setVisible(snapshot.sandbox && !snapshot.lesson && !m_buttons->isHidden());
    m_status->setText(parts.join(" · "));
    qobject_cast<QBoxLayout*>(m_buttons->layout())->setStretchFactor(m_status, showsMembers || showsCopies ? 3 : 5);
}

/// On one line, in the largest type that allows it; or, rather than go smaller still, on two.
void PresenterPage::showNarration()
{
    constexpr std::size_t longestSentence = 170;
    const QString headline = m_told.headline.empty() ? "" : oneLine(m_told.headline) + ".";
    const QString sentence = oneLine(shortened(m_told.sentence, longestSentence));
    const auto widthAt = [&](double pixels) {
        return QFontMetricsF(Theme::font(pixels, QFont::Bold)).horizontalAdvance(headline)
               + QFontMetricsF(Theme::font(pixels)).horizontalAdvance("  " + sentence);
    };
    const double scale = height() / 720.0;
    const double room = width() - 60;
    m_narration->setFont(
        Theme::font(std::floor(std::clamp(room / std::max(widthAt(100), 1.0) * 99, 24 * scale, 30 * scale))));
    m_narration->setText(QString("<b>%1</b> %2").arg(headline.toHtmlEscaped(), sentence.toHtmlEscaped()));
}

void PresenterPage::resizeEvent(QResizeEvent* /*event*/)
{
    const double scale = height() / 720.0;
    m_lesson->setScale(scale);
    m_narration->setFixedHeight(qRound(66 * scale));
    m_nextLine->setFont(Theme::monoFont(std::max(20 * scale, 1.0)));
    m_buttons->setStyleSheet(QString("QPushButton { font-size: %1px; min-height: %2px; border-radius: 10px; }"
                                     "QPushButton[role=\"quiet\"] { font-size: %3px; padding: 0 12px; }"
                                     "QPushButton[role=\"quiet\"][opensMenu=\"true\"] { padding-right: 26px; }"
                                     "QLabel { font-size: %3px; }")
                                 .arg(qRound(28 * scale))
                                 .arg(qRound(54 * scale))
                                 .arg(qRound(22 * scale)));
    showNarration();
}

} // namespace minikafka::ui

// What the window shows while presenting: the stage, one line of narration, and the main buttons, all large enough to
// read from the back of a room. A clicker's two keys step back and forward.
#include "ui/shell/panels.h"
#include "ui/shell/presenter_lesson.h"

#include <QDeadlineTimer>

namespace minikafka::ui {
namespace {

/// The presenter's one line of narration. It picks the event that the class should read, and fits it to the screen.
class NarrationLine final : public QLabel {
public:
    explicit NarrationLine(WindowModel& model) : m_model(model)
    {
        setAccessibleName("Narration");
        setTextFormat(Qt::RichText);
        setWordWrap(true);
        setContentsMargins(14, 0, 14, 0);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(&model, &WindowModel::folderChanged, this, [this] { say({}); });
        connect(&model, &WindowModel::wentBack, this, [this] { say({}); });
        connect(&model, &WindowModel::topicChanged, this, [this] { m_lost.reset(); });
        connect(&model, &WindowModel::updated, this, &NarrationLine::reportLosses);
        connect(&model, &WindowModel::activityArrived, this, &NarrationLine::take);
        connect(&model.theme(), &Theme::changed, this, &NarrationLine::fitText);
    }

    void say(Narration narration)
    {
        m_lossShown = {};
        if (std::exchange(m_shown, std::move(narration)) != m_shown)
            fitText();
    }

    [[nodiscard]] bool isEmpty() const { return m_shown == Narration{}; }

    /// Uses the largest font that fits on one line. If that would be too small, the text takes two lines.
    void fitText()
    {
        constexpr std::size_t longestSentence = 170;
        const QString headline = m_shown.headline.empty() ? "" : oneLine(m_shown.headline) + ".";
        const QString sentence = oneLine(shortened(m_shown.sentence, longestSentence));
        const auto widthAt = [&](double pixels) {
            return QFontMetricsF(Theme::font(pixels, QFont::Bold)).horizontalAdvance(headline)
                   + QFontMetricsF(Theme::font(pixels)).horizontalAdvance("  " + sentence);
        };
        const double scale = parentWidget()->height() / 720.0;
        const double room = parentWidget()->width() - 60;
        setFont(Theme::font(std::floor(std::clamp(room / std::max(widthAt(100), 1.0) * 99, 24 * scale, 30 * scale))));
        setText(QString("<b>%1</b> %2").arg(headline.toHtmlEscaped(), sentence.toHtmlEscaped()));
    }

private:
    void take(std::vector<ActivityEntry> entries)
    {
        std::erase_if(entries, [&](const ActivityEntry& it) { // Drops clients that are not on stage.
            return it.origin == Origin::Paced && !it.topic.empty() && it.topic != m_model.topicName()
                   && (!m_model.group() || it.group != m_model.group()->group);
        });
        const bool isPaused = m_model.snapshot().time.isPaused;
        if (!m_lossShown.hasExpired() && !isPaused)
            std::erase_if(entries, [](const ActivityEntry& it) { return it.origin != Origin::Window; });
        // A class needs time to read the line, so the routine reads and writes of clients must not replace it too soon.
        constexpr std::int64_t readingMs = 4'000;
        const bool isFree = isPaused || !m_sinceShown.isValid() || m_sinceShown.hasExpired(readingMs);
        const auto isRoutine
            = [](const ActivityEntry& it) { return it.call && it.line.empty() && it.origin != Origin::Http; };
        auto chosen = std::find_if_not(entries.rbegin(), entries.rend(), isRoutine);
        if (chosen == entries.rend()
            || (isPaused && entries.back().origin == Origin::Paced && chosen->origin != Origin::Paced))
            chosen = isFree ? entries.rbegin() : entries.rend();
        if (chosen == entries.rend())
            return;
        // The sentence for a read says that nothing was committed. If the consumer commits at once, say that instead.
        const bool hasSequel
            = chosen->isRead && chosen != entries.rbegin() && std::prev(chosen)->origin == Origin::Window;
        say(hasSequel
                ? Narration{chosen->narration.headline, concat("Then ", std::prev(chosen)->narration.headline, ".")}
                : chosen->narration);
        m_sinceShown.start();
    }

    /// Nobody tells a broker or a producer that records were lost, so Activity has no entry for it. But the class is
    /// waiting for exactly this.
    void reportLosses()
    {
        if (!m_model.topic())
            return;
        const std::int64_t lost = m_model.shown().receiptTotals.lost;
        const std::int64_t more = lost - std::exchange(m_lost, lost).value_or(lost);
        if (more <= 0)
            return;
        say({concat(counted(more, "acknowledged record"), " lost"),
             "The new leader's log ends before that, and the producer will never know."});
        m_lossShown.setRemainingTime(std::chrono::seconds(8));
    }

    WindowModel& m_model;
    Narration m_shown;
    QElapsedTimer m_sinceShown;
    std::optional<std::int64_t> m_lost; ///< How many acknowledged records the topic on stage has lost.
    QDeadlineTimer m_lossShown;
};

class PresenterPage final : public QWidget {
public:
    PresenterPage(const Panels& panels, QBoxLayout* stageArea) : m_panels(panels)
    {
        m_nextLine->setContentsMargins(14, 0, 14, 4);
        m_nextLine->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_status->setAlignment(Qt::AlignCenter);
        m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        addButtons();
        addClickerKeys();
        layOut(this, makeColumn({{stageArea, 1}, m_lesson, m_narration, m_nextLine, m_buttons}, 4), {10, 10, 10, 10});
        // The lab hides the Exit button, so it needs another way out.
        panels.lab->moreMenu()->addAction(panels.present);

        connect(&m_model, &WindowModel::updated, this, &PresenterPage::showSnapshot);
        connect(panels.lab, &LabPanel::openChanged, this, &PresenterPage::showSnapshot);
        showSnapshot();
    }

private:
    void resizeEvent(QResizeEvent* /*event*/) override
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
        m_narration->fitText();
    }

    void addButtons()
    {
        // What a lesson or a class may ask for, but has no button here.
        auto* more = new QMenu(this);
        more->addActions(
            {m_panels.producer->keepAction(), m_consumer.keepAction(), m_consumer.behaviourMenu()->menuAction()});
        more->addActions({m_panels.members->settingsMenu()->menuAction(), m_consumer.newGroupAction()});
        more->addActions({m_panels.topics->growAction(), m_panels.disk->settingsAction()});
        more->addAction(m_panels.time->speedMenu()->menuAction());
        more->addActions(m_panels.topics->turnActions());

        extend(m_buttonRow, {{buttonFor(m_panels.producer->produceAction(), "Produce", "primary"), 4}, {m_acks, 4}});
        for (QPushButton* button : m_consumerButtons)
            m_buttonRow->addWidget(button, button == m_consumerButtons.back() ? 3 : 4);
        for (QPushButton* button : m_memberButtons + m_timeButtons)
            m_buttonRow->addWidget(button, button == m_memberButtons.front() ? 5 : 3);
        QPushButton* moreButton = withName(menuButton(more, "More", "quiet"), "More controls");
        layOut(m_buttons,
               extend(m_buttonRow, {{m_status, 5}, moreButton, buttonFor(m_panels.present, "Exit", "quiet")}));
    }

    /// A clicker's key goes to the lab if that is open, then to the lesson, and then to the timeline.
    void addClickerKeys()
    {
        addCommand(this, "Clicker forward", {Qt::Key_PageDown}, {}, [this] {
            if (!m_panels.lab->goForward() && !m_lesson->goForward())
                m_panels.time->stepAction()->trigger();
            showSnapshot();
        });
        addCommand(this, "Clicker back", {Qt::Key_PageUp}, {}, [this] {
            if (m_panels.lab->goBack())
                return;
            if (!m_lesson->goBack())
                m_panels.time->backAction()->trigger();
            if (!m_model.snapshot().sandbox)
                m_narration->say(
                    {"Nothing in a data folder can be undone", "To step back, open a lesson or the free sandbox."});
        });
        addCommand(this, "Stop presenting", {Qt::Key_Escape}, {}, [this] { m_panels.present->trigger(); });
    }

    void showSnapshot()
    {
        const Snapshot& snapshot = m_model.snapshot();
        const bool showsLab = m_panels.lab->isOpen();
        const bool showsTime = m_model.showsMembers() || m_model.showsReplicas();
        m_buttons->setHidden(showsLab);
        m_acks->setVisible(showsTime && m_model.hasReplicas());
        for (QPushButton* button : m_consumerButtons) // Under the replicas there is room only for Consume and Commit.
            button->setVisible(!showsTime || (m_model.showsReplicas() && m_consumerButtons.indexOf(button) < 2));
        for (QPushButton* button : m_memberButtons)
            button->setVisible(m_model.showsMembers());
        for (QPushButton* button : m_timeButtons)
            button->setVisible(showsTime);
        m_timeButtons.front()->setText(snapshot.time.isPaused ? "Play" : "Pause");

        QStringList parts;
        if (snapshot.features.hasWriteSwitch)
            parts << (snapshot.features.isReadOnly ? "real Kafka · read-only" : "real Kafka · writable");
        if (snapshot.time.isPaused && !showsTime)
            parts << "paused";
        if (const auto& sandbox = snapshot.sandbox)
            parts << QString("%1 of %2").arg(sandbox->point).arg(sandbox->length);
        m_status->setText(parts.join(" · "));
        m_buttonRow->setStretchFactor(m_status, showsTime ? 3 : 5);

        const bool isAsking = snapshot.lesson && snapshot.lesson->phase == LessonState::Phase::Predict;
        m_lesson->setHidden(isAsking && m_panels.lab->asksForGuess());
        m_narration->setHidden(showsLab || (isAsking && m_narration->isEmpty()));
        // This label stays, empty, at the end of a script. Otherwise the stage would jump.
        const std::string next = snapshot.sandbox ? snapshot.sandbox->nextLine : "";
        m_nextLine->setText(next.empty() ? QString() : "Next: " + oneLine(next));
        m_nextLine->setVisible(snapshot.sandbox && !snapshot.lesson && !showsLab);
    }

    const Panels& m_panels;
    WindowModel& m_model = m_panels.model;
    const ConsumerPanel& m_consumer = *m_panels.consumer;
    PresenterLesson* m_lesson = new PresenterLesson(m_model);
    NarrationLine* m_narration = new NarrationLine(m_model);
    ElidedLabel* m_nextLine = withName(new ElidedLabel({}, "muted"), "Next line");
    QWidget* m_buttons = new QWidget;
    QBoxLayout* m_buttonRow = makeRow({}, 10);
    ElidedLabel* m_status = new ElidedLabel({}, "muted");
    QPushButton* m_acks = m_panels.producer->makeAcksButton("");
    QList<QPushButton*> m_consumerButtons{
        buttonFor(m_consumer.consumeAction(), "Consume", "primary"), buttonFor(m_consumer.commitAction(), "Commit"),
        buttonFor(m_consumer.rewindMenu(), "Rewind", {}), buttonFor(m_consumer.crashAction(), "Crash")};
    QList<QPushButton*> m_memberButtons = m_panels.members->makeButtons();
    QList<QPushButton*> m_timeButtons{buttonFor(m_panels.time->pauseAction(), "Pause"),
                                      buttonFor(m_panels.time->stepAction(), "Step")};
};

} // namespace

QWidget* makePresenterPage(const Panels& panels, QBoxLayout* stageArea)
{
    return new PresenterPage(panels, stageArea);
}

} // namespace minikafka::ui

// What the window shows while presenting: the stage, one line of narration, and the main buttons, all large enough to
// read from the back of a room. A clicker's two keys step back and forward.
#include "ui/shell/panels.h"
#include "ui/shell/presenter_lesson.h"

#include <ranges>

#include <QDeadlineTimer>

namespace minikafka::ui {
namespace {

/// The controls beside the title: which view is on stage, which group, and the brokers.
class StageChoices final : public QWidget {
public:
    explicit StageChoices(const Panels& panels)
        : m_panels(panels)
        , m_brokers(makeBrokersMenu(panels.model, panels.replication->overviewAction(), this))
    {
        layOut(this, makeRow({m_map, m_metrics, m_pipeline, m_groupButton, m_brokersButton}, 4));
        connect(m_groups, &QMenu::aboutToShow, this, &StageChoices::listGroups);
        connect(&panels.model, &WindowModel::updated, this, &StageChoices::showSnapshot);
    }

private:
    void listGroups()
    {
        constexpr std::size_t mostListed = 60;
        WindowModel& model = m_panels.model;
        m_groups->clear();
        for (const Lane& lane : std::views::take(model.shown().lanes, mostListed)) {
            QAction* choice = m_groups->addAction(groupName(shortened(lane.group, 40)).replace("&", "&&"), this,
                                                  [&model, name = lane.group] { model.selectGroup(name); });
            choice->setCheckable(true);
            choice->setChecked(&lane == model.lane());
        }
    }

    void showSnapshot()
    {
        const WindowModel& model = m_panels.model;
        for (QPushButton* view : {m_map, m_metrics})
            view->setVisible(m_panels.views->isOffered());
        m_pipeline->setVisible(m_panels.views->offersPipeline());
        m_groupButton->setVisible(model.showsTopic() && model.shown().lanes.size() > 1);
        m_groupButton->setText(model.lane() ? groupName(shortened(model.lane()->group, 16)).replace("&", "&&")
                                            : "Group");
        m_brokersButton->setVisible(m_brokers->menuAction()->isVisible());
    }

    const Panels& m_panels;
    QMenu* m_brokers;
    QMenu* m_groups = new QMenu(this);
    QPushButton* m_map = withName(buttonFor(m_panels.views->mapAction(), "Cluster", "quiet"), "Cluster map");
    QPushButton* m_metrics = buttonFor(m_panels.views->metricsAction(), "Metrics", "quiet");
    QPushButton* m_pipeline = buttonFor(m_panels.views->pipelineAction(), "Pipeline", "quiet");
    QPushButton* m_groupButton = menuButton(m_groups, "Group", "quiet");
    QPushButton* m_brokersButton = menuButton(m_brokers, "Brokers", "quiet");
};

class PresenterPage final : public QWidget {
public:
    PresenterPage(const Panels& panels, QBoxLayout* stageArea) : m_panels(panels)
    {
        m_nextLine->setContentsMargins(14, 0, 14, 4);
        m_nextLine->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_status->setAlignment(Qt::AlignCenter);
        m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_narration->setContentsMargins(14, 0, 14, 0);
        panels.stage->setPresenterControls(m_choices);
        addButtons();
        addClickerKeys();
        layOut(this, makeColumn({{stageArea, 1}, m_lesson, m_vote, m_narration, m_nextLine, m_buttons}, 4),
               {10, 10, 10, 10});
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
        scaleButtons();
        m_lesson->setScale(scale);
        m_vote->setScale(scale);
        m_narration->setPixelSizes(24 * scale, 30 * scale);
        m_nextLine->setFont(Theme::monoFont(std::max(20 * scale, 1.0)));
        m_choices->setStyleSheet(QString("QPushButton { font-size: %1px; min-height: %2px; }")
                                     .arg(qRound(20 * scale))
                                     .arg(qRound(36 * scale)));
    }

    /// Members and workers have more buttons than anything else, so theirs are smaller.
    void scaleButtons()
    {
        const double scale = height() / 720.0;
        const bool isTight = m_model.showsWorkers() || (m_model.showsMembers() && m_model.showsTopic());
        const QString style = QString("QPushButton { font-size: %1px; min-height: %2px; border-radius: 10px; %4 }"
                                      "QPushButton[role=\"quiet\"] { font-size: %3px; padding: 0 12px; }"
                                      "QPushButton[role=\"quiet\"][opensMenu=\"true\"] { padding-right: 26px; }"
                                      "QLabel { font-size: %3px; }")
                                  .arg(qRound((isTight ? 22 : 28) * scale))
                                  .arg(qRound(54 * scale))
                                  .arg(qRound((isTight ? 19 : 22) * scale))
                                  .arg(isTight ? "padding: 0 8px;" : "");
        if (m_buttons->styleSheet() != style)
            m_buttons->setStyleSheet(style);
    }

    void addButtons()
    {
        // What a lesson or a class may ask for, but has no button here.
        auto* more = new QMenu(this);
        more->addActions(
            {m_panels.producer->keepAction(), m_consumer.keepAction(), m_consumer.behaviourMenu()->menuAction()});
        more->addActions({m_panels.members->settingsMenu()->menuAction(), m_consumer.newGroupAction()});
        more->addActions(m_panels.workers->moreActions());
        more->addActions(m_panels.service->moreActions() << m_panels.stage->transactionBar().actions().front());
        more->addActions({m_panels.topics->growAction(), m_panels.disk->settingsAction()});
        more->addActions({m_panels.time->speedMenu()->menuAction(), m_panels.protocol->belowAction()});
        more->addMenu("Another topic")
            ->addActions(m_panels.topics->turnActions()); // Or the menu would not fit at 720p.
        more->addActions({m_panels.ask, m_panels.gradebook});

        extend(m_buttonRow,
               {{buttonFor(m_panels.producer->produceAction(), "Produce", "primary"), 4}, {m_follow, 6}, {m_acks, 4}});
        for (QPushButton* button : m_consumerButtons)
            m_buttonRow->addWidget(button, button == m_consumerButtons.back() ? 3 : 4);
        for (QPushButton* button : m_memberButtons + m_workerButtons + m_serviceButtons + m_timeButtons)
            m_buttonRow->addWidget(button,
                                   button == m_memberButtons.front() || button == m_workerButtons.front() ? 5 : 3);
        QPushButton* moreButton = withName(menuButton(more, "More", "quiet"), "More controls");
        layOut(m_buttons,
               extend(m_buttonRow, {{m_status, 5}, moreButton, buttonFor(m_panels.present, "Exit", "quiet")}));
    }

    /// A clicker's key goes to an open vote, then to the lab if that is open, the lesson, a followed record, and the
    /// timeline.
    void addClickerKeys()
    {
        addCommand(this, "Clicker forward", {Qt::Key_PageDown}, {}, [this] {
            if (!m_vote->goForward() && !m_panels.lab->goForward() && !m_lesson->goForward()
                && !(isAtEnd() && m_journey.goForward()))
                m_panels.time->stepAction()->trigger();
            showSnapshot();
        });
        addCommand(this, "Clicker back", {Qt::Key_PageUp}, {}, [this] {
            if (m_panels.lab->goBack() || (!m_model.snapshot().sandbox && m_journey.goBack()))
                return;
            if (!m_lesson->goBack())
                m_panels.time->backAction()->trigger();
            if (!m_model.snapshot().sandbox)
                m_narration->say(
                    {"Nothing in a data folder can be undone", "To step back, open a lesson or the free sandbox."});
        });
        addCommand(this, "Stop presenting", {Qt::Key_Escape}, {}, [this] { m_panels.present->trigger(); });
    }

    /// Whether the timeline, if there is one, has nothing left to play.
    [[nodiscard]] bool isAtEnd() const
    {
        const auto& sandbox = m_model.snapshot().sandbox;
        return !sandbox || sandbox->point == sandbox->length;
    }

    void showSnapshot()
    {
        const Snapshot& snapshot = m_model.snapshot();
        const bool showsLab = m_panels.lab->isOpen();
        const bool showsMap = m_model.stageKind() == StageKind::Cluster;
        const bool showsPipeline = m_model.showsPipeline();
        const bool showsMembers = m_model.showsMembers() && !showsPipeline;
        const bool showsWorkers = m_model.showsWorkers();
        const bool showsTime
            = m_model.showsMembers() || m_model.hasQueues() || m_model.showsReplicas() || !m_model.showsTopic();
        m_buttons->setHidden(showsLab);
        m_follow->setVisible(showsMap && snapshot.features.hasBrokerControls);
        m_acks->setVisible(showsTime && m_model.hasReplicas() && m_model.showsTopic());
        for (QPushButton* button :
             m_consumerButtons) // Beside Pause and Step there is room only for Consume and Commit.
            button->setVisible(
                !showsTime
                || (!showsMembers && !showsWorkers && !showsPipeline && m_consumerButtons.indexOf(button) < 2));
        for (QPushButton* button : m_memberButtons) // On the map, each member has a menu of its own.
            button->setVisible(showsMembers && (m_model.showsTopic() || button == m_memberButtons.front()));
        for (QPushButton* button : m_workerButtons)
            button->setVisible(showsWorkers && (m_model.showsTopic() || button == m_workerButtons.front()));
        scaleButtons();
        for (QPushButton* button : m_serviceButtons)
            button->setVisible(showsPipeline);
        for (QPushButton* button : m_timeButtons)
            button->setVisible(showsTime);
        m_timeButtons.front()->setText(snapshot.time.isPaused ? "Play" : "Pause");

        QStringList parts;
        if (snapshot.features.hasWriteSwitch)
            parts << (snapshot.features.isReadOnly ? "real Kafka · read-only" : "real Kafka · writable");
        if (snapshot.time.isPaused && !showsTime)
            parts << "paused";
        if (const auto& sandbox = snapshot.sandbox; sandbox && sandbox->length > 0)
            parts << QString("%1 of %2").arg(sandbox->point).arg(sandbox->length);
        m_status->setText(parts.join(" · "));
        m_buttonRow->setStretchFactor(m_status, showsTime && !showsWorkers && !showsMembers ? 3 : 5);

        const bool isAsking = snapshot.lesson && snapshot.lesson->phase == LessonState::Phase::Predict;
        m_lesson->setHidden(isAsking && m_panels.lab->asksForGuess());
        m_narration->setHidden(showsLab || (isAsking && m_narration->isEmpty())
                               || (snapshot.lesson && VotePanel::isWanted(snapshot)));
        // This label stays, empty, at the end of a script. Otherwise the stage would jump.
        const std::string next = snapshot.sandbox ? snapshot.sandbox->nextLine : "";
        m_nextLine->setText(next.empty() ? QString() : "Next: " + oneLine(next));
        m_nextLine->setVisible(snapshot.sandbox && !snapshot.lesson && !showsLab);
    }

    const Panels& m_panels;
    WindowModel& m_model = m_panels.model;
    const ConsumerPanel& m_consumer = *m_panels.consumer;
    PresenterLesson* m_lesson = new PresenterLesson(m_model);
    VotePanel* m_vote = new VotePanel(m_model, true);
    JourneyBar& m_journey = m_panels.stage->journeyBar();
    StageChoices* m_choices = new StageChoices(m_panels);
    CaptionLine* m_narration = new CaptionLine(m_model);
    QPushButton* m_follow = buttonFor(m_journey.followAction(), "Follow a record");
    ElidedLabel* m_nextLine = withName(new ElidedLabel({}, "muted"), "Next line");
    QWidget* m_buttons = new QWidget;
    QBoxLayout* m_buttonRow = makeRow({}, 10);
    ElidedLabel* m_status = new ElidedLabel({}, "muted");
    QPushButton* m_acks = m_panels.producer->makeAcksButton("");
    QList<QPushButton*> m_consumerButtons{
        buttonFor(m_consumer.consumeAction(), "Consume", "primary"), buttonFor(m_consumer.commitAction(), "Commit"),
        buttonFor(m_consumer.rewindMenu(), "Rewind", {}), buttonFor(m_consumer.crashAction(), "Crash")};
    QList<QPushButton*> m_memberButtons = m_panels.members->makeButtons();
    QList<QPushButton*> m_workerButtons = m_panels.workers->makeButtons();
    QList<QPushButton*> m_serviceButtons = m_panels.service->makeButtons();
    QList<QPushButton*> m_timeButtons{buttonFor(m_panels.time->pauseAction(), "Pause"),
                                      buttonFor(m_panels.time->stepAction(), "Step")};
};

} // namespace

QWidget* makePresenterPage(const Panels& panels, QBoxLayout* stageArea)
{
    return new PresenterPage(panels, stageArea);
}

} // namespace minikafka::ui

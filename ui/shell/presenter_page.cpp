#include "ui/shell/presenter_page.h"

#include "ui/kit/text.h"

namespace minikafka::ui {

PresenterPage::PresenterPage(const Panels& panels) : m_panels(panels), m_model(panels.model)
{
    m_nextLine->setContentsMargins(14, 0, 14, 4);
    m_nextLine->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_status->setAlignment(Qt::AlignCenter);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addButtons();
    addClickerKeys();
    layOut(this, makeColumn({{m_stageArea, 1}, m_lesson, m_narration, m_nextLine, m_buttons}, 4), {10, 10, 10, 10});
    panels.lab->moreMenu()->addAction(panels.present); // The lab hides the Exit button, so it needs another way out.

    connect(&m_model, &WindowModel::updated, this, &PresenterPage::showSnapshot);
    connect(panels.lab, &LabPanel::openChanged, this, &PresenterPage::showSnapshot);
    showSnapshot();
}

void PresenterPage::addButtons()
{
    const ConsumerPanel& consumer = *m_panels.consumer;
    m_acks = m_panels.producer->acksMenu().makeOpener("");
    m_consumerButtons
        = {buttonFor(consumer.consumeAction(), "Consume", "primary"), buttonFor(consumer.commitAction(), "Commit"),
           buttonFor(consumer.rewindMenu(), "Rewind", {}), buttonFor(consumer.crashAction(), "Crash")};
    m_memberButtons = m_panels.members->makeButtons();
    m_timeButtons = {buttonFor(m_panels.time->pauseAction(), "Pause"), buttonFor(m_panels.time->stepAction(), "Step")};

    // What a lesson or a class may ask for, but has no button here.
    auto* more = new QMenu(this);
    more->addActions({m_panels.producer->keepAction(), consumer.keepAction(), consumer.behaviourMenu()->menuAction()});
    more->addActions({m_panels.members->settingsMenu()->menuAction(), consumer.newGroupAction()});
    more->addActions({m_panels.topics->growAction(), m_panels.disk->settingsAction()});
    more->addAction(m_panels.time->speedMenu()->menuAction());
    more->addActions(m_panels.topics->turnActions());

    extend(m_buttonRow, {{buttonFor(m_panels.producer->produceAction(), "Produce", "primary"), 4}, {m_acks, 4}});
    for (QPushButton* button : m_consumerButtons)
        m_buttonRow->addWidget(button, button == m_consumerButtons.back() ? 3 : 4);
    for (QPushButton* button : m_memberButtons + m_timeButtons)
        m_buttonRow->addWidget(button, button == m_memberButtons.front() ? 5 : 3);
    QPushButton* moreButton = withName(menuButton(more, "More", "quiet"), "More controls");
    layOut(m_buttons, extend(m_buttonRow, {{m_status, 5}, moreButton, buttonFor(m_panels.present, "Exit", "quiet")}));
}

/// A clicker's key goes to the lab if that is open, then to the lesson, and then to the timeline.
void PresenterPage::addClickerKeys()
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

void PresenterPage::showSnapshot()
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
    m_narration->fitText();
}

} // namespace minikafka::ui

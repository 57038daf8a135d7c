#include "ui/stage/cluster/journey_bar.h"

namespace minikafka::ui {
namespace {

bool hasEnded(const Journey& journey)
{
    return journey.isLost || journey.stopsPassed() == std::ssize(journeyStopNames);
}

} // namespace

JourneyBar::JourneyBar(WindowModel& model) : m_model(model)
{
    QBoxLayout* row = makeRow({}, 3);
    for (const std::string_view name : journeyStopNames) {
        const auto stop = static_cast<JourneyStop>(m_stops.size());
        QPushButton* button = withName(makeButton({}, "stop"), "Stop: " + toQt(name));
        button->setCheckable(true);
        button->setMinimumWidth(1);
        connect(button, &QPushButton::clicked, this, [this, stop] {
            m_model.run(Command{command::FollowStep{stop}, {}});
            m_awaitsStop = true;
            showStops();
        });
        row->addWidget(button, 1);
        m_stops << button;
    }
    layOut(this, extend(row, {spacer(6), m_next, m_close}), {0, 4, 0, 0});
    m_close->setToolTip("Stop following this record");
    connect(m_next, &QPushButton::clicked, this, &JourneyBar::goForward);
    connect(m_close, &QPushButton::clicked, this, [this] { m_model.run(Command{command::StopFollowing{}, {}}); });
    connect(&model, &WindowModel::folderChanged, this, [this] {
        m_appendedBefore.reset();
        m_hasPaused = m_awaitsStop = m_isLettingTimeRun = false;
    });
    connect(&model, &WindowModel::updated, this, &JourneyBar::showSnapshot);
    hide();
}

void JourneyBar::setScale(double scale)
{
    m_scale = scale;
    setStyleSheet(scale > 1 ? QString("QPushButton { font-size: %1px; min-height: %2px; }")
                                  .arg(qRound(12 * scale))
                                  .arg(qRound(22 * scale))
                            : "");
}

std::int64_t JourneyBar::appendedSoFar() const
{
    return m_model.topic() ? m_model.topic()->info.total().logEndOffset : 0;
}

void JourneyBar::setPaused(bool isPaused)
{
    using Move = command::Time::Move;
    m_model.run(Command{command::Time{isPaused ? Move::Pause : Move::Resume}, {}});
}

void JourneyBar::followNewRecord()
{
    m_hasPaused = m_hasPaused || !m_model.snapshot().time.isPaused;
    setPaused(true);
    m_appendedBefore = appendedSoFar();
    m_produce->trigger();
    if (m_model.shown().producer.settings.linger > Milliseconds(0))
        m_model.run(command::Flush{});
}

bool JourneyBar::goForward()
{
    const auto& journey = m_model.snapshot().journey;
    if (!journey || isHidden())
        return false;
    if (!m_model.isSettled())
        return true;
    if (hasEnded(*journey))
        m_model.run(Command{command::StopFollowing{}, {}});
    else if (journey->at(journey->current).hasHappened)
        m_model.run(Command{command::FollowStep{}, {}});
    m_awaitsStop = true;
    steerTime();
    return true;
}

bool JourneyBar::goBack()
{
    const auto& journey = m_model.snapshot().journey;
    if (!journey || isHidden() || journey->current == JourneyStop::Key)
        return false;
    m_stops.at(static_cast<int>(journey->current) - 1)->click();
    return true;
}

void JourneyBar::steerTime()
{
    if (!m_model.isSettled())
        return;
    if (const auto before = std::exchange(m_appendedBefore, std::nullopt); before && appendedSoFar() > *before)
        return m_model.run(command::Follow{}); // If the write was refused, there is nothing to follow.
    const auto& journey = m_model.snapshot().journey;
    const bool isPaused = m_model.snapshot().time.isPaused;
    if (!journey) {
        m_awaitsStop = m_isLettingTimeRun = false;
        if (std::exchange(m_hasPaused, false) && isPaused)
            setPaused(false);
    } else if (journey->at(journey->current).hasHappened || journey->isLost) {
        m_awaitsStop = false;
        if (std::exchange(m_isLettingTimeRun, false))
            setPaused(true);
    } else if (std::exchange(m_awaitsStop, false) && isPaused) {
        m_isLettingTimeRun = true;
        setPaused(false);
    }
}

void JourneyBar::showSnapshot()
{
    steerTime();
    m_follow->setVisible(m_model.features().hasBrokerControls);
    m_follow->setEnabled(m_model.isTopicUsable() && m_model.isUsersTopic());
    setVisible(m_model.snapshot().journey && m_model.stageKind() == StageKind::Cluster);
    showStops();
}

void JourneyBar::showStops()
{
    const auto& journey = m_model.snapshot().journey;
    if (!journey)
        return;
    bool isReachable = true;
    for (int index = 0; QPushButton * button : m_stops) {
        const auto stop = static_cast<JourneyStop>(index++);
        const QString name = toQt(journeyStopNames.at(static_cast<std::size_t>(stop)));
        button->setText(stop == JourneyStop::Acknowledgement && width() < 1100 * m_scale ? "Ack" : name);
        button->setChecked(stop == journey->current);
        button->setEnabled(isReachable);
        isReachable = isReachable && journey->at(stop).hasHappened;
    }
    m_next->setText(hasEnded(*journey) ? "Done" : "Next stop");
}

} // namespace minikafka::ui

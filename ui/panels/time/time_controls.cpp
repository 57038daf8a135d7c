#include "ui/panels/time/time_controls.h"

namespace minikafka::ui {
namespace {

QString speedLabel(int percent)
{
    return toQt(decimal(percent / 100.0)) + "×";
}

} // namespace

TimeControls::TimeControls(WindowModel& model) : m_model(model)
{
    for (const int percent : {25, 50, 100, 200, 400})
        m_speeds->addChoice(
            speedLabel(percent), [this, percent] { move(Move::Speed, percent); },
            [this, percent] { return m_model.snapshot().time.speedPercent == percent; });
    addAction(m_speeds->menuAction());
    m_speedButton->setToolTip("How fast time runs");
    m_pauseButton->setFixedWidth(54);

    layOut(this, makeRow({m_pauseButton, buttonFor(m_step, "Step", "quiet"), m_speedButton}, 0));
    connect(&model, &WindowModel::updated, this, &TimeControls::showSnapshot);
    hide();
    showSnapshot();
}

void TimeControls::showSnapshot()
{
    const Snapshot& snapshot = m_model.snapshot();
    const TimeState& time = snapshot.time;
    const bool canGoBack = snapshot.sandbox && snapshot.sandbox->point > 0;
    m_pause->setText(time.isPaused ? "&Play" : "&Pause");
    m_step->setEnabled(time.hasNext);
    m_back->setEnabled(canGoBack);
    m_restart->setEnabled(canGoBack);

    m_pauseButton->setText(m_pause->iconText());
    setRole(m_pauseButton, time.isPaused ? "urgent" : "quiet");
    m_speedButton->setText(speedLabel(time.speedPercent));
    if (parentWidget())
        setVisible(snapshot.sandbox || m_model.hasReplicas() || time.hasNext || time.isPaused
                   || time.speedPercent != 100);
}

} // namespace minikafka::ui

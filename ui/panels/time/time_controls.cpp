#include "ui/panels/time/time_controls.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

#include <QActionGroup>

namespace minikafka::ui {
namespace {

using Move = command::Time::Move;

QString speedLabel(int percent)
{
    return toQt(decimal(percent / 100.0)) + "×";
}

} // namespace

TimeControls::TimeControls(WindowModel& model)
    : m_model(model)
    , m_pause(addCommand(this, "&Pause", {"Ctrl+Space"},
                         "Stop time for the window's producers and consumers, or let it run",
                         [this] { move(m_model.snapshot().time.isPaused ? Move::Resume : Move::Pause); }))
    , m_step(addCommand(this, "&Step", {"Ctrl+Y"}, "Pause, and let just the next thing happen",
                        [this] { move(Move::Step, 1); }))
    , m_back(addCommand(this, "Step &back", {"Ctrl+Z"}, "Go back to before the last thing that happened",
                        [this] { move(Move::Back, 1); }))
    , m_restart(addCommand(this, "&Restart", {}, "Go back to the beginning", [this] { move(Move::GoTo, 0); }))
    , m_pauseButton(buttonFor(m_pause, "Pause", "quiet"))
    , m_speedButton(menuButton(m_speeds, "Speed", "quiet"))
{
    auto* speeds = new QActionGroup(this);
    for (const int percent : {25, 50, 100, 200, 400}) {
        QAction* action = speeds->addAction(
            m_speeds->addAction(speedLabel(percent), this, [this, percent] { move(Move::Speed, percent); }));
        action->setCheckable(true);
        action->setData(percent);
    }
    addAction(m_speeds->menuAction());
    m_speedButton->setToolTip("How fast time runs");
    m_pauseButton->setFixedWidth(54);

    layOut(this, makeRow({m_pauseButton, buttonFor(m_step, "Step", "quiet"), m_speedButton}, 0));
    connect(&model, &WindowModel::updated, this, &TimeControls::showSnapshot);
    hide();
    showSnapshot();
}

void TimeControls::move(Move move, std::int64_t amount)
{
    m_model.run(Command{command::Time{move, amount}, {}});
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
    for (QAction* action : m_speeds->actions())
        action->setChecked(action->data().toInt() == time.speedPercent);

    m_pauseButton->setText(m_pause->iconText());
    setRole(m_pauseButton, time.isPaused ? "urgent" : "quiet");
    m_speedButton->setText(speedLabel(time.speedPercent));
    if (parentWidget())
        setVisible(snapshot.sandbox || m_model.hasReplicas() || time.hasNext || time.isPaused
                   || time.speedPercent != 100);
}

} // namespace minikafka::ui

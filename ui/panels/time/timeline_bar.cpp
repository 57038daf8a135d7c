#include "ui/panels/time/timeline_bar.h"

#include <QMouseEvent>
#include <QStyle>

namespace minikafka::ui {
namespace {

/// A slider whose handle jumps to where the mouse is pressed, as on a video's timeline.
class Scrubber final : public QSlider {
public:
    Scrubber() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override
    {
        setSliderDown(event->button() == Qt::LeftButton);
        mouseMoveEvent(event);
    }
    void mouseMoveEvent(QMouseEvent* event) override
    {
        constexpr int handle = 14;
        if (isSliderDown())
            setValue(QStyle::sliderValueFromPosition(0, maximum(), event->pos().x() - (handle / 2), width() - handle));
    }
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { setSliderDown(false); }
};

} // namespace

TimelineBar::TimelineBar(WindowModel& model, const TimeControls& time, QAction* leave)
    : m_model(model)
    , m_slider(withName(new Scrubber, "Timeline"))
{
    m_slider->setToolTip("Drag to go back in time. Acting at an earlier point drops what came after it.");
    m_slider->setFocusPolicy(Qt::TabFocus);
    m_slider->setCursor(Qt::PointingHandCursor);
    m_place->setProperty("role", "muted");
    m_place->setFont(Theme::font(12));
    m_place->setAlignment(Qt::AlignCenter);
    m_place->setMinimumWidth(74);

    QBoxLayout* row = makeRow(
        {buttonFor(time.restartAction(), "Start over", "small"), buttonFor(time.backAction(), "Step back", "small")},
        6);
    extend(row, {spacer(4), {m_slider, 1}, m_place, buttonFor(leave, "Leave the sandbox", "quiet")});
    layOut(this, row, {0, 6, 0, 0});

    connect(m_slider, &QSlider::valueChanged, this, [this](int point) {
        m_wanted = point;
        sendWanted();
    });
    connect(m_slider, &QSlider::sliderReleased, this, &TimelineBar::showSnapshot);
    connect(&model, &WindowModel::folderChanged, this, [this] { m_wanted.reset(); });
    connect(&model, &WindowModel::updated, this, &TimelineBar::showSnapshot);
    hide();
}

void TimelineBar::sendWanted()
{
    if (m_wanted && m_model.isSettled())
        m_model.run(Command{command::Time{command::Time::Move::GoTo, *std::exchange(m_wanted, {})}, {}});
}

void TimelineBar::showSnapshot()
{
    const auto& sandbox = m_model.snapshot().sandbox;
    setVisible(sandbox.has_value());
    if (!sandbox)
        return;
    sendWanted();
    const auto point = static_cast<int>(sandbox->point);
    const auto length = static_cast<int>(sandbox->length);
    m_place->setText(number(point) + " of " + number(length));
    if (m_slider->isSliderDown() || !m_model.isSettled())
        return;
    const QSignalBlocker notTheUser(m_slider);
    m_slider->setRange(0, length);
    m_slider->setValue(point);
    m_slider->setEnabled(length > 0);
}

} // namespace minikafka::ui

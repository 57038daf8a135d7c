#include "ui/panels/time/timeline_bar.h"

#include "ui/kit/text.h"

#include <QMouseEvent>
#include <QStyle>

namespace minikafka::ui {
namespace {

/// A press anywhere takes hold of the handle there, as on a video's timeline.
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

TimelineBar::TimelineBar(WindowModel& model, const TimeControls& time, QAction* leave, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_slider(new Scrubber)
    , m_place(new QLabel)
{
    m_slider->setAccessibleName("Timeline");
    m_slider->setToolTip("Drag to go back in time. Acting at an earlier point drops what came after it.");
    m_slider->setFocusPolicy(Qt::TabFocus);
    m_slider->setCursor(Qt::PointingHandCursor);
    m_place->setProperty("role", "muted");
    m_place->setFont(Theme::font(12));
    m_place->setAlignment(Qt::AlignCenter);
    m_place->setMinimumWidth(74);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 6, 0, 0);
    row->setSpacing(6);
    row->addWidget(buttonFor(time.restartAction(), "Restart", "small"));
    row->addWidget(buttonFor(time.backAction(), "Step back", "small"));
    row->addSpacing(4);
    row->addWidget(m_slider, 1);
    row->addWidget(m_place);
    row->addWidget(buttonFor(leave, "Leave the sandbox", "quiet"));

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

#include "ui/panels/lesson/pointer.h"
#include "ui/kit/canvas.h"

#include <QEvent>
#include <QPainter>
#include <QPointer>
#include <QVariantAnimation>
#include <QWidget>

namespace minikafka::ui {
namespace {

struct NeededControl {
    std::string name;
    int turn = 0; ///< 1 for the control to use first. 0 if the order does not matter.

    bool operator==(const NeededControl&) const = default;
};

/// A ring that lies over the window, follows its target, and lets clicks through. It pulses twice, and then stays
/// still.
class Ring final : public QWidget {
public:
    Ring(QWidget* target, int turn, const Theme& theme)
        : QWidget(target->window())
        , m_target(target)
        , m_turn(turn)
        , m_theme(theme)
    {
        setObjectName("ring");
        setAccessibleName(turn > 0 ? QString("Use this as number %1").arg(turn) : "Use this");
        setAccessibleDescription(target->accessibleName());
        setAttribute(Qt::WA_TransparentForMouseEvents);
        for (QWidget* widget = target; widget; widget = widget->parentWidget())
            widget->installEventFilter(this);
        m_pulse.setStartValue(0.0);
        m_pulse.setEndValue(1.0);
        m_pulse.setDuration(650);
        m_pulse.setLoopCount(2);
        connect(&m_pulse, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
        m_pulse.start();
        follow();
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        const QEvent::Type type = event->type();
        if (type == QEvent::Move || type == QEvent::Resize || type == QEvent::Show || type == QEvent::Hide)
            QMetaObject::invokeMethod(this, [this] { follow(); }, Qt::QueuedConnection);
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const auto ring = [&](double gap, double alpha) {
            painter.setPen(QPen(withAlpha(m_theme.colours().pointer, alpha), 2.5));
            const double inset = reach - gap;
            painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), 7 + gap, 7 + gap);
        };
        const double done = m_pulse.currentValue().toDouble();
        ring(2.5, 1);
        ring(2.5 + ((reach - 4) * (1 - done)), 0.6 * done * (done < 1 ? 1 : 0));
        if (m_turn == 0)
            return;
        const Canvas canvas{painter, m_theme.colours()};
        const QRectF badge(reach - 13, reach - 13, 18, 18);
        canvas.drawCircle(badge.center(), badge.width() / 2, QPen(canvas.colours.card, 1.5), canvas.colours.pointer);
        canvas.drawLabel(badge, QString::number(m_turn), Theme::font(12, QFont::Bold), canvas.colours.card);
    }

    static constexpr int reach = 14;

    void follow()
    {
        const bool isOnScreen = m_target && m_target->isVisible() && m_target->window() == window();
        setVisible(isOnScreen);
        const int wider = reach + (m_target && m_target->inherits("QCheckBox") ? 4 : 0); // A check box has no padding.
        if (isOnScreen)
            setGeometry(
                QRect(m_target->mapTo(window(), QPoint()), m_target->size()).adjusted(-wider, -reach, wider, reach));
    }

    QPointer<QWidget> m_target;
    int m_turn;
    const Theme& m_theme;
    QVariantAnimation m_pulse;
};

std::vector<NeededControl> controlsOf(const Goal& goal, const LessonState& state)
{
    constexpr auto underMore = std::to_array<std::string_view>(
        {"keep-producing", "keep-consuming", "behaviour", "member-settings", "new-group", "add-partition", "settings",
         "topics", "add-service", "service-settings", "worker-settings", "worker-menu"});
    std::vector<NeededControl> controls;
    for (int turn = 0; const std::string& name : goal.controls) {
        turn += goal.areControlsInOrder ? 1 : 0;
        // A new member needs some seconds to meet a goal. Meanwhile, a ring would ask for one member too many.
        if (state.hasEnoughMembers && (name == "add-member" || name == "add-worker"))
            continue;
        controls.push_back({name, turn});
        if (std::ranges::count(underMore, name) > 0)
            controls.push_back({"more", turn}); // While presenting, the control is in the More menu.
    }
    return controls;
}

std::vector<NeededControl> neededControls(const WindowModel& model)
{
    const auto& state = model.snapshot().lesson;
    if (!state || state->phase != LessonState::Phase::Act || state->isShown)
        return {};
    if (state->isOffCourse)
        return {{"step-back"}};

    std::vector<NeededControl> controls;
    if (const auto open = std::find(state->ticks.begin(), state->ticks.end(), false); open != state->ticks.end())
        controls
            = controlsOf(model.lessonStep()->goals.at(static_cast<std::size_t>(open - state->ticks.begin())), *state);
    const TimeState& time = model.snapshot().time;
    if (time.isPaused && time.hasNext && model.hasReplicas() && !model.snapshot().journey)
        controls.push_back({"pause"}); // No follower fetches until time runs.
    return controls;
}

} // namespace

QString widgetNameOf(std::string_view control)
{
    if (control == "count")
        return "Records to consume";
    if (control == "more")
        return "More controls";
    if (control == "restart")
        return "Start over";
    if (control == "hundred")
        return "×100";
    if (control.starts_with("broker-"))
        return QString("Stop or start broker %1").arg(control.back());
    if (control.starts_with("pause-"))
        return QString("Isolate or restore broker %1").arg(control.back());
    QString name = QString::fromUtf8(control).replace('-', ' ');
    return name.replace(0, 1, name.left(1).toUpper());
}

void pointAtNeededControls(WindowModel& model, QWidget* window)
{
    const auto ringed = std::make_shared<std::vector<NeededControl>>();
    QObject::connect(&model, &WindowModel::updated, window, [&model, window, ringed] {
        const std::vector<NeededControl> controls = neededControls(model);
        if (std::exchange(*ringed, controls) == controls)
            return;

        qDeleteAll(window->findChildren<QWidget*>("ring"));
        for (const auto& [control, turn] : controls) {
            for (QWidget* widget : window->findChildren<QWidget*>()) {
                if (widget->accessibleName() == widgetNameOf(control) && widget->focusPolicy() != Qt::NoFocus)
                    new Ring(widget, turn, model.theme()); // The window owns it.
            }
        }
    });
}

} // namespace minikafka::ui

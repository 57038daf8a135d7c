#include "ui/shell/port_switch.h"

#include "ui/kit/canvas.h"
#include "ui/kit/dialogs.h"

namespace minikafka::ui {

constexpr int textLeft = 45;

PortSwitch::PortSwitch(Notice::Kind kind, WindowModel& model, Banner& banner, int port)
    : m_isHttp(kind == Notice::Kind::Http)
    , m_model(model)
    , m_banner(banner)
    , m_port(port)
{
    m_copy = addCommand(this, m_isHttp ? "&Copy the address" : "Copy the Kafka &address", {}, {}, [this] {
        copyToClipboard(toQt(m_isHttp ? m_model.baseUrl() : withPort("127.0.0.1", m_port)));
    });
    addCommand(this, m_isHttp ? "Use another &port…" : "Use an&other Kafka port…", {}, {}, [this] {
        askNumber(this, {name() + " port", "Port 0 picks any free one.", "Listen"}, {0, UINT16_MAX, m_port},
                  [this](std::int64_t typed) { start(static_cast<int>(typed)); });
    });

    m_copy->setEnabled(false);
    setCheckable(true);
    setText(name() + " off");
    setAccessibleName(name() + " switch");
    setToolTip(m_isHttp ? "Lets curl and other programs on this computer use the same log"
                        : "Lets real Kafka clients on this computer use the same log");
    setFont(Theme::font(13, QFont::Medium));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    connect(this, &QAbstractButton::clicked, this, &PortSwitch::flip);
    connect(&model, &WindowModel::updated, this, &PortSwitch::showSnapshot);
}

void PortSwitch::flip()
{
    if (m_shown.isOn)
        m_model.engine().stopPort(portKind());
    else
        start(m_port);
}

void PortSwitch::showSnapshot()
{
    const PortState& state = m_isHttp ? m_model.snapshot().http : m_model.snapshot().kafka;
    if (std::exchange(m_shown, state) == state)
        return;
    m_port = state.port > 0 ? state.port : m_port;
    setChecked(state.isOn);
    m_serve->setChecked(state.isOn);
    m_copy->setEnabled(state.isOn);
    setText(state.isOn ? label() : name() + " off");
    if (!m_isHttp)
        setToolTip("Lets real Kafka clients on this computer use the same log"
                   + (state.networkAddress.empty()
                          ? ""
                          : toQt(concat(".\nGuests log in at ", withPort(state.networkAddress, state.port),
                                        ", with their name and the join code."))));
    setAccessibleDescription(text());

    const Notice::Kind kind = m_isHttp ? Notice::Kind::Http : Notice::Kind::Kafka;
    if (state.problem.empty())
        return m_banner.withdraw(kind);
    const char* consequence = m_isHttp ? " HTTP is off." : " The Kafka port is off.";
    Notice notice{kind, toQt(state.problem) + (state.isOn ? "" : consequence)};
    if (const int other = state.suggestedPort; other != 0)
        notice.remedies.push_back({QString("Use port %1").arg(other), [this, other] { start(other); }});
    m_banner.post(std::move(notice));
}

QSize PortSwitch::sizeHint() const
{
    // It keeps its width while it is off, so that it does not move away from under the mouse.
    return {textLeft + fontMetrics().horizontalAdvance(label()) + 13, 30};
}

void PortSwitch::paintEvent(QPaintEvent* /*event*/)
{
    const Colours& colours = m_model.theme().colours();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Canvas canvas{painter, colours};
    canvas.drawBox(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, hasFocus() ? colours.link : colours.outline,
                   isDown() ? colours.field : colours.card);

    const QRectF slot(10, (height() / 2.0) - 7.5, 27, 15);
    const QColor lit = m_shown.isOn ? colours.good : colours.disabled;
    canvas.drawBox(slot, 7.5, Qt::NoPen, lit);
    canvas.drawCircle({slot.left() + (m_shown.isOn ? 19.5 : 7.5), slot.center().y()}, 5.5, Qt::NoPen, colours.card);

    painter.setPen(m_shown.isOn ? colours.text : colours.muted);
    painter.drawText(rect().adjusted(textLeft, 0, 0, 0), Qt::AlignVCenter, text());
}

} // namespace minikafka::ui

#include "ui/window/http_switch.h"

#include "ui/common/dialogs.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>

namespace minikafka::ui {
namespace {

constexpr int textLeft = 45;

QString labelFor(int port)
{
    return QString("HTTP  127.0.0.1:%1").arg(port);
}

} // namespace

HttpSwitch::HttpSwitch(WindowModel& model, Banner& banner, int port, QWidget* parent)
    : QAbstractButton(parent)
    , m_model(model)
    , m_banner(banner)
    , m_port(port)
    , m_serve(addCommand(this, "&Serve HTTP", {}, {}, [this] { flip(); }))
    , m_copy(addCommand(this, "&Copy the address", {}, {},
                        [this] { QGuiApplication::clipboard()->setText(toQt(m_model.baseUrl())); }))
{
    addCommand(this, "Use another &port…", {}, {}, [this] { askForPort(); });
    m_serve->setCheckable(true);
    setCheckable(true);
    setText("HTTP off");
    setAccessibleName("HTTP switch");
    setToolTip("Lets curl and other programs on this computer use the same log");
    setFont(Theme::font(13, QFont::Medium));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    connect(this, &QAbstractButton::clicked, this, &HttpSwitch::flip);
    connect(&model, &WindowModel::updated, this, &HttpSwitch::showSnapshot);
}

void HttpSwitch::flip()
{
    if (m_shown.isOn)
        m_model.engine().stopHttp();
    else
        m_model.engine().startHttp(m_port);
}

void HttpSwitch::askForPort()
{
    askNumber(this, {"HTTP port", "The broker listens on this computer only. Port 0 picks any free one.", "Listen"},
              {0, UINT16_MAX, m_port},
              [this](std::int64_t port) { m_model.engine().startHttp(static_cast<int>(port)); });
}

void HttpSwitch::showSnapshot()
{
    const HttpState& http = m_model.snapshot().http;
    if (std::exchange(m_shown, http) == http)
        return;
    m_port = http.port;
    setChecked(http.isOn);
    m_serve->setChecked(http.isOn);
    m_copy->setEnabled(http.isOn);
    setText(http.isOn ? labelFor(http.port) : "HTTP off");
    setAccessibleDescription(text());

    if (http.problem.empty())
        return m_banner.withdraw(Notice::Kind::Http);
    Notice notice{Notice::Kind::Http, toQt(http.problem) + (http.isOn ? "" : " HTTP is off.")};
    if (const int other = http.suggestedPort; other != 0)
        notice.remedies.push_back(
            {QString("Use port %1").arg(other), [this, other] { m_model.engine().startHttp(other); }});
    m_banner.post(std::move(notice));
}

QSize HttpSwitch::sizeHint() const
{
    // As wide when off, so that a second click finds it where the first did.
    return {textLeft + fontMetrics().horizontalAdvance(labelFor(m_port)) + 13, 30};
}

void HttpSwitch::paintEvent(QPaintEvent* /*event*/)
{
    const Colours& colours = m_model.theme().colours();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? colours.link : colours.outline);
    painter.setBrush(isDown() ? colours.field : colours.card);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);

    const QRectF slot(10, (height() / 2.0) - 7.5, 27, 15);
    painter.setPen(Qt::NoPen);
    painter.setBrush(m_shown.isOn ? colours.good : colours.disabled);
    painter.drawRoundedRect(slot, 7.5, 7.5);
    painter.setBrush(colours.card);
    painter.drawEllipse(QPointF(m_shown.isOn ? slot.right() - 7.5 : slot.left() + 7.5, slot.center().y()), 5.5, 5.5);

    painter.setPen(m_shown.isOn ? colours.text : colours.muted);
    painter.drawText(rect().adjusted(textLeft, 0, 0, 0), Qt::AlignVCenter, text());
}

} // namespace minikafka::ui

#include "ui/panels/lesson/tile.h"

#include "ui/kit/layout.h"
#include "ui/panels/lesson/prose.h"

#include <QPainter>

namespace minikafka::ui {

Tile::Tile(const Colours& colours, const QColor& fill, const QString& markdown, int pixels)
    : m_colours(colours)
    , m_fill(fill)
{
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    auto* prose = new Prose(markdown, pixels, colours.text);
    setAccessibleName(prose->accessibleName());
    layOut(this, makeColumn({prose}, 2), {11, 6, 9, 5});
}

void Tile::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isChecked() || hasFocus() ? m_colours.link : underMouse() ? m_colours.disabled : m_colours.outline);
    painter.setBrush(isChecked() ? m_colours.selection : m_fill);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
}

} // namespace minikafka::ui

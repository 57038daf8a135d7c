#include "ui/kit/canvas.h"

#include <QCache>
#include <QCoreApplication>
#include <QPaintEngine>
#include <QPixmapCache>
#include <QStaticText>
#include <QtMath>

#include <cmath>

namespace minikafka::ui {
namespace {

QStaticText shape(const QString& text, const QFont& font, Qt::TextElideMode elide, int room)
{
    QString shown = QFontMetricsF(font).elidedText(text, elide, room);
    if (elide == Qt::ElideLeft && shown.size() < 2 && text.size() > 1) // The last character says more than "…".
        shown = text.right(text.back().isLowSurrogate() ? 2 : 1);
    QStaticText shaped(shown);
    shaped.setTextFormat(Qt::PlainText);
    shaped.prepare({}, font);
    return shaped;
}

/// Turning text into glyphs is most of a frame's work, and most texts are the same in the next frame.
QStaticText cachedShape(const QString& text, const QFont& font, Qt::TextElideMode elide = Qt::ElideNone, int room = 0)
{
    using Key = std::pair<std::pair<QString, QFont>, std::pair<int, int>>;
    constexpr int capacity = 4'000;
    static QCache<Key, QStaticText> cache(capacity);
    [[maybe_unused]] static const bool hasCleanup = [] { // Fonts must be destroyed before the application is.
        qAddPostRoutine([] { cache.clear(); });
        return true;
    }();
    const Key key{{text, font}, {elide, room}};
    if (const QStaticText* known = cache.object(key))
        return *known;
    QStaticText shaped = shape(text, font, elide, room);
    cache.insert(key, new QStaticText(shaped));
    return shaped;
}

QPixmap discOf(int radius, int borderWidth, const QColor& border, const QColor& fill)
{
    const QString key = QString::asprintf("disc %d %d %x %x", radius, borderWidth, border.rgba(), fill.rgba());
    QPixmap disc;
    if (QPixmapCache::find(key, &disc))
        return disc;
    disc = QPixmap(2 * radius, 2 * radius);
    disc.fill(Qt::transparent);
    QPainter painter(&disc);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const auto& [size, colour] : {std::pair(radius, border), {radius - borderWidth, fill}}) {
        painter.setBrush(colour);
        painter.drawEllipse(QPoint(radius, radius), size, size);
    }
    painter.end();
    QPixmapCache::insert(key, disc);
    return disc;
}

} // namespace

void Canvas::drawText(const QRectF& room, const QString& text, const QFont& font, const QColor& colour,
                      Qt::Alignment alignment, Qt::TextElideMode elide) const
{
    if (text.isEmpty())
        return;
    const QStaticText shown = cachedShape(text, font, elide, elide == Qt::ElideNone ? 0 : qCeil(room.width()));
    const double spare = room.width() - shown.size().width();
    const double indent = alignment == Qt::AlignRight ? spare : alignment == Qt::AlignHCenter ? spare / 2 : 0;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawStaticText(QPointF(room.left() + indent, std::round(room.center().y() - (shown.size().height() / 2))),
                           shown);
}

void Canvas::write(const QRectF& room, int flags, const QString& text, const QFont& font, const QColor& colour) const
{
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(room, flags, text);
}

void Canvas::drawBox(const QRectF& box, double radius, const QPen& border, const QBrush& fill) const
{
    painter.setPen(border);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, radius, radius);
}

void Canvas::drawPanel(const QRectF& box, double radius, const QColor& border, const QColor& fill,
                       double borderWidth) const
{
    const QRect area = box.toRect();
    const int width = std::max(qRound(borderWidth), 1);
    const int corner = std::min({qRound(radius), area.width() / 2, area.height() / 2});
    if (painter.paintEngine()->type() != QPaintEngine::Raster || painter.deviceTransform().isScaling()
        || corner < width) {
        const double inset = width / 2.0;
        return drawBox(QRectF(area).adjusted(inset, inset, -inset, -inset), corner - inset, QPen(border, width), fill);
    }
    // Smooth edges are slow to draw, and only the corners need them. So those are the quarters of a stored disc.
    const QPixmap disc = discOf(corner, width, border, fill);
    const QRect inner = area.adjusted(corner, corner, -corner, -corner);
    for (const int right : {0, 1}) {
        for (const int low : {0, 1})
            painter.drawPixmap(area.x() + (right * (area.width() - corner)),
                               area.y() + (low * (area.height() - corner)), disc, right * corner, low * corner, corner,
                               corner);
    }
    for (const int y : {area.y(), area.y() + area.height() - width})
        painter.fillRect(inner.x(), y, inner.width(), width, border);
    for (const int x : {area.x(), area.x() + area.width() - width})
        painter.fillRect(x, inner.y(), width, inner.height(), border);
    for (const int y : {area.y() + width, inner.y() + inner.height()})
        painter.fillRect(inner.x(), y, inner.width(), corner - width, fill);
    painter.fillRect(area.x() + width, inner.y(), area.width() - (2 * width), inner.height(), fill);
}

void Canvas::drawCircle(QPointF centre, double radius, const QPen& border, const QBrush& fill) const
{
    painter.setPen(border);
    painter.setBrush(fill);
    painter.drawEllipse(centre, radius, radius);
}

void Canvas::drawLine(const QPolygonF& points, const QPen& pen) const
{
    painter.setPen(pen);
    painter.drawPolyline(points);
}

void Canvas::fillPolygon(const QPolygonF& corners, const QColor& colour) const
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(corners);
}

/// Draws the lines one by one, because a brush's pattern does not grow with the picture.
void Canvas::hatch(const QRectF& area, const QPen& pen, double spacing) const
{
    const QRectF box = area.adjusted(1.5, 1.5, -1.5, -1.5);
    for (int line = 1; line * spacing < box.width() + box.height() && box.width() > 0; ++line) {
        const double along = line * spacing;
        const QPointF from(std::min(along, box.width()), std::max(along - box.width(), 0.0));
        const QPointF to(std::max(along - box.height(), 0.0), std::min(along, box.height()));
        drawLine({box.topLeft() + from, box.topLeft() + to}, pen);
    }
}

void Canvas::drawTick(QPointF centre, double size, const QColor& colour) const
{
    const auto at = [&](double x, double y) { return centre + (QPointF(x, y) * size); };
    drawLine({at(-0.45, 0.04), at(-0.13, 0.35), at(0.45, -0.33)},
             QPen(colour, size / 4.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void Canvas::clip(const QRectF& area, const std::function<void()>& paint) const
{
    painter.save();
    painter.setClipRect(area);
    paint();
    painter.restore();
    if (painter.paintEngine()->type() == QPaintEngine::SVG) { // Qt cannot clip in SVG, so we cover both sides.
        painter.fillRect(QRectF(QPointF(-400, area.top()), area.bottomLeft()), colours.card);
        painter.fillRect(QRectF(area.topRight(), QSizeF(800, area.height())), colours.card);
    }
}

QPainterPath wire(QPointF from, QPointF to)
{
    const double middle = (from.x() + to.x()) / 2;
    QPainterPath path(from);
    path.cubicTo({middle, from.y()}, {middle, to.y()}, to);
    return path;
}

double textWidth(const QString& text, const QFont& font)
{
    return cachedShape(text, font).size().width();
}

QString firstThatFits(const QStringList& texts, const QFont& font, double room)
{
    const auto found = std::ranges::find_if(texts, [&](const QString& text) { return textWidth(text, font) <= room; });
    return found == texts.end() ? texts.back() : *found;
}

} // namespace minikafka::ui

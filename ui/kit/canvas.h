// The few shapes from which every picture is made. Each call sets its own pen, brush and font, so the
// result never depends on what was drawn before.
#pragma once

#include "ui/kit/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <functional>

namespace minikafka::ui {

struct Canvas {
    QPainter& painter;
    const Colours& colours;

    /// Draws one line of text, and shortens it with "…" if it does not fit.
    void drawText(const QRectF& room, const QString& text, const QFont& font, const QColor& colour,
                  Qt::Alignment alignment = Qt::AlignLeft, Qt::TextElideMode elide = Qt::ElideRight) const;
    /// Draws one line of text in the centre of `room`, and never shortens it.
    void drawLabel(const QRectF& room, const QString& text, const QFont& font, const QColor& colour) const
    {
        drawText(room, text, font, colour, Qt::AlignHCenter, Qt::ElideNone);
    }
    /// Draws text with QPainter's own `flags`. It is not cached, and not moved to a whole pixel.
    void write(const QRectF& room, int flags, const QString& text, const QFont& font, const QColor& colour) const;
    /// Draws muted text, which may take several lines.
    void drawNote(const QRectF& room, const QString& text, const QFont& font, Qt::Alignment alignment) const
    {
        write(room, static_cast<int>(alignment) | Qt::TextWordWrap, text, font, colours.muted);
    }
    void drawBox(const QRectF& box, double radius, const QPen& border, const QBrush& fill = {}) const;
    /// Like drawBox() with a solid border, but moved to whole pixels. That makes it sharp, and quick for a large box.
    void drawPanel(const QRectF& box, double radius, const QColor& border, const QColor& fill,
                   double borderWidth = 1) const;
    void drawCircle(QPointF centre, double radius, const QPen& border, const QBrush& fill) const;
    void drawLine(const QPolygonF& points, const QPen& pen) const;
    void fillPolygon(const QPolygonF& corners, const QColor& colour) const;
    /// Fills `area` with slanting lines.
    void hatch(const QRectF& area, const QPen& pen, double spacing) const;
    /// Draws a tick without using a font, so it looks the same on every computer. `size` is its width.
    void drawTick(QPointF centre, double size, const QColor& colour) const;
    /// Calls `paint`, and hides whatever it draws to the left or to the right of `area`.
    void clip(const QRectF& area, const std::function<void()>& paint) const;
};

/// A drawing that can be saved as a file.
struct Picture {
    QSizeF size;
    std::function<void(const Canvas&)> paint;
};

/// A curve that is horizontal at both ends.
[[nodiscard]] QPainterPath wire(QPointF from, QPointF to);
[[nodiscard]] double textWidth(const QString& text, const QFont& font);
/// Returns the first of `texts` that is no wider than `room`. If none fits, returns the last.
[[nodiscard]] QString firstThatFits(const QStringList& texts, const QFont& font, double room);

} // namespace minikafka::ui

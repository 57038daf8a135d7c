#include "ui/stage/strip/flags.h"

#include "ui/kit/text.h"

#include <QPainterPath>

namespace minikafka::ui {
namespace {

QString flagLabel(const char* name, Offset offset, const PartitionInfo& log)
{
    return QString("%1 %2%3").arg(name, number(offset), log.isInRange(offset) ? "" : " (out of range)");
}

/// A rounded box. The corner that meets the pole is square.
QPainterPath bannerShape(const Flag& flag, double radius)
{
    const QRectF box = flag.banner;
    const QPointF atPole(flag.poleX > box.center().x() ? box.right() : box.left(),
                         flag.id.kind == FlagKind::Position ? box.top() : box.bottom());
    QPainterPath shape({box.center().x(), box.top()});
    for (double angle = 90;
         const QPointF corner : {box.topLeft(), box.bottomLeft(), box.bottomRight(), box.topRight()}) {
        const QPointF inwards(corner.x() == box.left() ? radius : -radius, corner.y() == box.top() ? radius : -radius);
        if (flag.isInView && corner == atPole)
            shape.lineTo(corner);
        else
            shape.arcTo(QRectF(corner, corner + (2 * inwards)).normalized(), angle, 90);
        angle += 90;
    }
    shape.closeSubpath();
    return shape;
}

void paintBanner(const Canvas& canvas, const Strip& strip, const Flag& flag)
{
    const QPainterPath shape = bannerShape(flag, 5 * strip.unit);
    const bool isSolid = flag.offset && flag.id.kind == FlagKind::Committed;
    const QColor ink = flag.offset ? flag.colour : canvas.colours.muted;
    if (strip.activeFlag == flag.id)
        canvas.painter.strokePath(shape,
                                  QPen(withAlpha(flag.colour, 0.35), 7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    canvas.painter.setPen(flag.offset ? QPen(ink, isSolid ? 2 : 1.5) : QPen(ink, 1, Qt::DashLine));
    canvas.painter.setBrush(isSolid ? ink : canvas.colours.card);
    canvas.painter.drawPath(shape);
    canvas.drawLabel(flag.banner, flag.label, strip.boldFont(12), isSolid ? canvas.colours.card : ink);
}

void paintPin(const Canvas& canvas, const Strip& strip, const Flag& flag)
{
    const bool isActive = strip.activeFlag == flag.id;
    if (!flag.offset && !isActive)
        return;
    const QColor ink = flag.offset ? flag.colour : canvas.colours.muted;
    const double size = (isActive ? 5.5 : 4) * strip.unit;
    const QPointF foot(flag.poleX, strip.rect.bottom() + (4 * strip.unit));
    canvas.drawLine({QPointF(flag.poleX, strip.rect.top()), foot},
                    QPen(ink, 2 * strip.unit, Qt::SolidLine, Qt::FlatCap));
    canvas.fillPolygon({foot - QPointF(0, 1.5 * size), foot - QPointF(size, 0), foot + QPointF(size, 0)}, ink);
}

} // namespace

Flag commitFlag(const Strip& strip, const std::string& group, std::optional<Offset> committed, bool isCommitLost,
                const QColor& colour)
{
    const QString absent = isCommitLost ? "commit lost" : "no commit";
    const QString label = committed ? flagLabel("committed", *committed, strip.log) : absent;
    return {{strip.where, group, FlagKind::Committed}, committed, label, colour};
}

Flag startFlag(const Strip& strip, const std::string& group, std::optional<Offset> start, const QColor& colour)
{
    return {{strip.where, group, FlagKind::Committed},
            start,
            start ? flagLabel("start offset", *start, strip.log) : "not begun",
            colour};
}

Flag positionFlag(const Strip& strip, const std::string& group, Offset position, const QColor& colour)
{
    return {{strip.where, group, FlagKind::Position}, position, flagLabel("position", position, strip.log), colour};
}

void placeFlag(Flag& flag, const Strip& strip, double at, const QRectF& room)
{
    const double x = strip.viewport.xOf(std::min(at, strip.highWatermarkAt));
    flag.poleX = strip.poleX(at);
    flag.isInView = std::abs(flag.poleX - x) < 1;
    if (!flag.isInView)
        flag.label = x < flag.poleX ? "← " + flag.label : flag.label + " →";
    const double width = std::ceil(textWidth(flag.label, strip.boldFont(12)) + (16 * strip.unit));
    const Side side = flag.id.kind == FlagKind::Position && flag.isInView ? Side::Right : Side::Left;
    flag.banner
        = {bannerLeft(flag.poleX, width, side, room.left() - 1, room.right()), room.top(), width, room.height()};
}

void placePin(Flag& flag, const Strip& strip, double at, const QRectF& room)
{
    flag.isPin = true;
    flag.poleX = strip.poleX(at);
    flag.banner = {flag.poleX - (5 * strip.unit), room.top(), 10 * strip.unit, room.height()};
}

void paintLagBar(const Canvas& canvas, const Strip& strip, const Flag& committed, double y)
{
    const double thickness = (committed.isPin ? 2.5 : 5) * strip.unit;
    if (committed.offset)
        canvas.drawBox({committed.poleX, y - (thickness / 2), strip.endX() - committed.poleX, thickness}, 2, Qt::NoPen,
                       mixed(canvas.colours.card, committed.colour, committed.isPin ? 0.9 : 0.55));
}

void paintPole(const Canvas& canvas, const Strip& strip, const Flag& flag, double bottom, double opacity)
{
    const Qt::PenStyle style = flag.id.kind == FlagKind::Position ? Qt::DotLine : Qt::SolidLine;
    if (flag.offset && flag.isInView && !flag.isPin)
        canvas.drawLine({QPointF(flag.poleX, strip.rect.bottom() + 2), QPointF(flag.poleX, bottom)},
                        QPen(withAlpha(flag.colour, opacity), 2 * strip.unit, style, Qt::FlatCap));
}

void paintFlags(const Canvas& canvas, const Strip& strip)
{
    for (const Flag& flag : strip.flags)
        (flag.isPin ? paintPin : paintBanner)(canvas, strip, flag);
}

} // namespace minikafka::ui

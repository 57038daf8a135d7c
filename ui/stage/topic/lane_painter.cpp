// Draws the groups: a lane for each, with its flags and its lag, and their marks on the overview.
#include "core/base/text/text.h"
#include "ui/kit/text.h"
#include "ui/stage/topic/scene.h"

#include <QPainter>
#include <QPainterPath>

namespace minikafka::ui {
namespace {

class LanePainter {
public:
    LanePainter(QPainter& painter, const Scene& scene, const LaneScene& lane)
        : m_painter(painter)
        , m_scene(scene)
        , m_lane(lane)
        , m_colours(*scene.colours)
        , m_unit(scene.layout.unit)
        , m_middle(lane.rect.center().y())
        , m_endX(xInPlot(scene.highWatermarkAt))
    {
    }

    void paintTrack()
    {
        const double left = m_scene.layout.plotLeft;
        m_painter.setPen(Qt::NoPen);
        if (m_lane.isSelected && m_scene.lanes.size() > 1) {
            m_painter.setBrush(withAlpha(m_lane.colour, 0.07));
            m_painter.drawRoundedRect(m_lane.rect, 7 * m_unit, 7 * m_unit);
        }
        const auto bar = [&](double from, const QColor& colour) {
            m_painter.setBrush(colour);
            m_painter.drawRoundedRect(QRectF(from, m_middle - (2.5 * m_unit), m_endX - from, 5 * m_unit), 2, 2);
        };
        bar(left, m_colours.track);
        if (m_lane.lane.committed) // The lag, as a length.
            bar(std::min(xInPlot(m_lane.committedAt), m_endX), mixed(m_colours.card, m_lane.colour, 0.55));

        m_painter.setFont(m_scene.font(13, QFont::DemiBold));
        m_painter.setPen(m_lane.colour);
        const auto total = m_lane.lane.ledger.total;
        const QRectF name(6 * m_unit, m_lane.rect.top() - (total ? 8 * m_unit : 0), left - (11 * m_unit),
                          m_lane.rect.height());
        m_painter.drawText(
            name, Qt::AlignVCenter,
            QFontMetricsF(m_painter.font()).elidedText(groupName(m_lane.lane.group), Qt::ElideMiddle, name.width()));
        if (total)
            paintTotal(*total, name.translated(0, 17 * m_unit));
        paintTrouble();
    }

    void paintPoles()
    {
        // Only the selected group's poles are at full strength, or many lanes would be a thicket.
        const QColor colour = withAlpha(m_lane.colour, m_lane.isSelected || m_scene.lanes.size() < 4 ? 1 : 0.35);
        const auto pole = [&](const Flag& flag, double bottom, Qt::PenStyle style) {
            m_painter.setPen(QPen(colour, 2, style, Qt::FlatCap));
            if (flag.isInView)
                m_painter.drawLine(QPointF(flag.poleX, m_scene.layout.strip.bottom() + 2), QPointF(flag.poleX, bottom));
        };
        if (m_lane.lane.committed)
            pole(m_lane.committed, m_middle + (2.5 * m_unit), Qt::SolidLine);
        if (m_lane.position)
            pole(*m_lane.position, m_lane.position->banner.center().y(), Qt::DotLine);
    }

    void paintFlagsAndLabels()
    {
        paintLag();
        paintCaption();
        paintLastFetch();
        paintBehaviour();
        paintFlag(m_lane.committed);
        if (m_lane.position)
            paintFlag(*m_lane.position);
    }

private:
    [[nodiscard]] double xInPlot(double offset) const
    {
        return std::clamp(m_scene.viewport.xOf(offset), m_scene.layout.plotLeft, m_scene.layout.plotRight);
    }

    void paintTotal(double total, const QRectF& room)
    {
        m_painter.setFont(m_scene.font(12));
        m_painter.setPen(m_colours.text);
        // A number is never cut short: one that does not fit is rounded, and says so.
        const auto fits = [&](const QString& text) {
            return QFontMetricsF(m_painter.font()).horizontalAdvance(text) <= room.width();
        };
        const QString exact = toQt(decimal(total));
        m_painter.drawText(room, Qt::AlignVCenter,
                           fits("total " + exact) ? "total " + exact
                           : fits("Σ " + exact)   ? "Σ " + exact
                                                  : "Σ ≈" + QString::number(total, 'g', 3));
    }

    /// Every group's duplicates and losses show on its own lane. The selected group's also get words, on the strip.
    void paintTrouble()
    {
        m_painter.setPen(QPen(m_colours.card, 1));
        for (const LedgerRun& run : m_lane.lane.runs) {
            if (run.fate != Fate::Repeated && run.fate != Fate::Never)
                continue;
            const double from = xInPlot(static_cast<double>(run.offsets.first));
            const double to = std::min(xInPlot(static_cast<double>(run.offsets.end)), m_endX);
            m_painter.setBrush(run.fate == Fate::Never ? m_colours.danger : m_colours.warning);
            if (to > from)
                m_painter.drawRoundedRect(QRectF(from, m_middle - (3.5 * m_unit), std::max(to - from, 3.0), 7 * m_unit),
                                          2, 2);
        }
    }

    void paintFlag(const Flag& flag)
    {
        // Rounded, but for the corner that meets the pole.
        const QRectF box = flag.banner;
        const double radius = 5 * m_unit;
        QPainterPath shape;
        shape.addRoundedRect(box, radius, radius);
        if (flag.isInView) {
            QPainterPath corner;
            corner.addRect(flag.poleX > box.center().x() ? box.right() - radius : box.left(),
                           flag.look == Flag::Look::Hollow ? box.top() : box.bottom() - radius, radius, radius);
            shape = shape.united(corner);
        }

        const bool isSolid = flag.look == Flag::Look::Solid;
        const QColor ink = flag.look == Flag::Look::Absent ? m_colours.muted : m_lane.colour;
        if (flag.isActive)
            m_painter.strokePath(shape,
                                 QPen(withAlpha(m_lane.colour, 0.35), 7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.setPen(flag.look == Flag::Look::Absent ? QPen(ink, 1, Qt::DashLine) : QPen(ink, isSolid ? 2 : 1.5));
        m_painter.setBrush(isSolid ? ink : m_colours.card);
        m_painter.drawPath(shape);
        m_painter.setFont(m_scene.font(12, QFont::DemiBold));
        m_painter.setPen(isSolid ? m_colours.card : ink);
        m_painter.drawText(box, Qt::AlignCenter, flag.label);
    }

    void paintLag()
    {
        auto committed = m_lane.lane.committed;
        if (committed && !m_scene.partition.hasLagFrom(*committed))
            committed.reset(); // "lag 0" would say that it has caught up.
        const double left = std::max(m_endX, m_lane.committed.banner.right()) + (9 * m_unit);
        // Level with the lane, unless the hollow flag, or the words about an HTTP fetch, reach into the margin.
        const bool makesWay = (m_lane.position && m_lane.position->banner.right() > left - m_unit)
                              || (m_lane.lane.lastFetch && m_endX - m_scene.layout.plotLeft < 280 * m_unit);
        const double top = m_middle - ((makesWay ? 22 : 11) * m_unit);
        m_painter.setFont(m_scene.font(14, committed ? QFont::Bold : QFont::Normal));
        m_painter.setPen(committed ? m_lane.colour : m_colours.muted);
        m_painter.drawText(QRectF(left, top, m_lane.rect.right() - left, 22 * m_unit), Qt::AlignVCenter,
                           "lag "
                               + (m_scene.hidesLag ? "?"
                                  : committed      ? number(m_scene.partition.lagFrom(*committed))
                                                   : "–"));
    }

    void paintCaption()
    {
        if (!m_lane.position || m_lane.positionAt <= m_lane.committedAt)
            return;
        const QString& caption = m_lane.caption;
        const double left = m_lane.committed.banner.right();
        const QRectF room(left, m_lane.committed.banner.top(), m_lane.position->poleX - left, 18 * m_unit);
        m_painter.setFont(m_scene.font(11));
        m_painter.setPen(m_lane.colour);
        if (QFontMetricsF(m_painter.font()).horizontalAdvance(caption) + 6 < room.width())
            m_painter.drawText(room, Qt::AlignCenter, caption);
    }

    /// Beyond the end of a short log, if there is room; or else under the lane, beside the hollow flag.
    void paintBehaviour()
    {
        const QString text = behaviourText(m_lane.lane.consumer.settings);
        if (text.isEmpty())
            return;
        m_painter.setFont(m_scene.font(11));
        m_painter.setPen(m_colours.muted);
        const QFontMetricsF metrics(m_painter.font());
        const QRectF beyond(QPointF(m_endX + (98 * m_unit), m_lane.rect.top()), m_lane.rect.bottomRight());
        constexpr int wrapped = Qt::AlignVCenter | static_cast<int>(Qt::TextWordWrap);
        if (beyond.width() > 110 * m_unit && metrics.boundingRect(beyond, wrapped, text).height() <= beyond.height())
            return m_painter.drawText(beyond, wrapped, text);

        QRectF room(QPointF(m_scene.layout.plotLeft, m_middle + (5 * m_unit)),
                    QPointF(m_endX - 4, m_lane.rect.bottom()));
        if (const auto& flag = m_lane.position; flag && flag->banner.center().x() < room.center().x())
            room.setLeft(flag->banner.right() + (6 * m_unit));
        else if (flag)
            room.setRight(flag->banner.left() - (6 * m_unit));
        if (!m_lane.lane.lastFetch) // Its label goes there.
            m_painter.drawText(room, Qt::AlignVCenter, metrics.elidedText(text, Qt::ElideRight, room.width()));
    }

    /// An outside consumer has no hollow flag, because a broker does not know its position.
    void paintLastFetch()
    {
        const auto fetch = m_lane.lane.lastFetch;
        if (!fetch || fetch->isEmpty() || fetch->end == m_lane.lane.committed
            || !m_scene.partition.isInRange(fetch->end))
            return;
        const double x = xInPlot(static_cast<double>(fetch->end));
        const double size = 5 * m_unit;
        const double beyond = m_scene.viewport.xOf(static_cast<double>(fetch->end)) - x;
        if (std::abs(beyond) < 1) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(m_lane.colour);
            m_painter.drawPolygon(QPolygonF(
                {{x, m_middle + size - 2}, {x - size, m_middle + (2.3 * size)}, {x + size, m_middle + (2.3 * size)}}));
        }

        const QString label = QString("%1fetched up to %2%3")
                                  .arg(beyond <= -1 ? "← " : "", number(fetch->end), beyond >= 1 ? " →" : "");
        m_painter.setFont(m_scene.font(11));
        m_painter.setPen(m_lane.colour);
        const double width = QFontMetricsF(m_painter.font()).horizontalAdvance(label) + (18 * m_unit);
        for (const double left : {x - width, x}) {
            const QRectF place(left, m_middle + (3 * m_unit), width, 17 * m_unit);
            if (left >= m_scene.layout.plotLeft - size && place.right() <= m_lane.rect.right()
                && !(m_lane.position && m_lane.position->banner.intersects(place)))
                return m_painter.drawText(place, Qt::AlignCenter, label);
        }
    }

    QPainter& m_painter;
    const Scene& m_scene;
    const LaneScene& m_lane;
    const Colours& m_colours;
    double m_unit;
    double m_middle;
    double m_endX;
};

} // namespace

void paintLanes(QPainter& painter, const Scene& scene)
{
    const StageLayout& layout = scene.layout;
    const double bottom = scene.lanes.empty() ? layout.strip.bottom() + 4 : scene.lanes.back().rect.bottom();
    for (const LaneScene& lane : scene.lanes)
        LanePainter(painter, scene, lane).paintTrack();
    for (const LaneScene& lane : scene.lanes)
        LanePainter(painter, scene, lane).paintPoles();
    if (const double x = scene.viewport.xOf(scene.highWatermarkAt); x >= layout.plotLeft - 1 && !scene.isEndBeyond()) {
        painter.setPen(
            QPen(scene.colours->text, scene.copies.empty() ? 2 : 2 * layout.unit, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(QPointF(x, 2), QPointF(x, bottom));
    }
    for (const LaneScene& lane : scene.lanes)
        LanePainter(painter, scene, lane).paintFlagsAndLabels();

    const QRectF spare(QPointF(layout.plotLeft + 4, bottom + 4), layout.lanes.bottomRight());
    if (spare.height() >= (16 * layout.unit) + (scene.lanes.empty() ? 12 : 0)) {
        painter.setFont(scene.font(12));
        painter.setPen(scene.colours->muted);
        painter.drawText(spare.adjusted(0, scene.lanes.empty() ? 12 : 0, 0, 0), Qt::TextWordWrap, scene.laneHint);
    }
}

void paintOverview(QPainter& painter, const Scene& scene)
{
    const Colours& colours = *scene.colours;
    const QRectF whole = scene.layout.overview;
    const double radius = 5 * scene.layout.unit;
    painter.setFont(scene.font(11));
    painter.setPen(colours.muted);
    painter.drawText(QRectF(6 * scene.layout.unit, whole.top(), whole.left(), whole.height()), Qt::AlignVCenter,
                     "whole log");
    painter.setPen(colours.border);
    painter.setBrush(colours.field);
    painter.drawRoundedRect(whole.translated(0.5, 0.5), radius, radius);
    if (scene.partition.highWatermark == scene.partition.logStartOffset)
        return;

    constexpr double narrowest = 10;
    const double left = std::min(scene.overviewX(scene.viewport.first), whole.right() - narrowest);
    const double right = std::max(scene.overviewX(scene.viewport.first + scene.viewport.span()), left + narrowest);
    painter.setPen(colours.muted);
    painter.setBrush(withAlpha(colours.muted, 0.09));
    painter.drawRoundedRect(QRectF(left + 0.5, whole.top() + 0.5, right - left, whole.height()), radius, radius);

    for (const LaneScene& lane : scene.lanes) {
        const double x = std::clamp(scene.overviewX(lane.committedAt), whole.left() + 4, whole.right() - 3);
        if (lane.lane.committed)
            painter.fillRect(QRectF(x - 1.5, whole.top() + 3, 3, whole.height() - 5), lane.colour);
    }
}

} // namespace minikafka::ui

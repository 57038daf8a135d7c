// Draws the copies of a partition: a row of cells for each, all under one watermark, and the messages between them.
#include "ui/kit/text.h"
#include "ui/stage/replicas/copy_words.h"
#include "ui/stage/topic/scene.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace minikafka::ui {
namespace {

class CopiesPainter {
public:
    CopiesPainter(QPainter& painter, const Scene& scene)
        : m_painter(painter)
        , m_scene(scene)
        , m_colours(*scene.colours)
        , m_layout(scene.layout)
        , m_unit(scene.layout.unit)
        , m_cellWidth(scene.viewport.cellWidth)
    {
    }

    void paint()
    {
        const double left = m_layout.plotLeft - 2;
        const double right = m_layout.plotRight + 2;
        const double bottom = m_layout.lanes.top();
        m_painter.save();
        m_painter.setClipRect(QRectF(QPointF(left, 0), QPointF(right, bottom)));
        paintUnreadable();
        for (const CopyScene& row : m_scene.copies) {
            paintRecords(row);
            paintCut(row);
            paintCarried(row);
        }
        m_painter.restore();
        if (m_painter.paintEngine()->type() == QPaintEngine::SVG) { // It does not clip, so what sticks out is covered.
            m_painter.fillRect(QRectF(-400, 0, left + 400, bottom), m_colours.card);
            m_painter.fillRect(QRectF(right, 0, 800, bottom), m_colours.card);
        }
        for (const CopyScene& row : m_scene.copies) {
            paintTrip(row);
            paintRemarks(row);
        }
        paintLabels();
    }

private:
    [[nodiscard]] QRectF spanOf(const CopyScene& row, OffsetRange offsets) const
    {
        const double gap = std::min(3 * m_unit, m_cellWidth / 14);
        const QRectF cells = m_scene.cellsRect(offsets);
        return {QPointF(cells.left() + gap, row.rect.top()), QPointF(cells.right() - gap, row.rect.bottom())};
    }

    [[nodiscard]] OffsetRange inView(OffsetRange offsets) const
    {
        return {std::max(offsets.first, floorToOffset(m_scene.viewport.first)),
                std::min(offsets.end, floorToOffset(m_scene.viewport.offsetAt(m_layout.plotRight)) + 1)};
    }

    [[nodiscard]] double xInPlot(Offset offset) const
    {
        return std::clamp(m_scene.viewport.xOf(static_cast<double>(offset)), m_layout.plotLeft, m_layout.plotRight);
    }

    [[nodiscard]] bool hasCells() const { return m_cellWidth >= 12; }

    /// Calls `draw` for each cell of `offsets` or, zoomed out, once for them all.
    void forCells(const CopyScene& row, OffsetRange offsets, const std::function<void(QRectF, Offset)>& draw) const
    {
        const OffsetRange shown = inView(offsets);
        if (!hasCells() && !shown.isEmpty())
            return draw(spanOf(row, shown), shown.first);
        for (Offset offset = shown.first; offset < shown.end; ++offset)
            draw(spanOf(row, {offset, offset + 1}), offset);
    }

    void drawBox(const QRectF& box, const QPen& pen, const QBrush& brush)
    {
        const double radius = std::min(7 * m_unit, box.width() / 5);
        m_painter.setPen(pen);
        m_painter.setBrush(brush);
        m_painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    }

    void paintUnreadable()
    {
        QRectF area = m_scene.cellsRect({0, m_scene.partition.logEndOffset}).adjusted(0, -3, 1, 3);
        area.setLeft(std::max(m_scene.viewport.xOf(m_scene.highWatermarkAt), 0.0));
        if (area.width() > 2)
            m_painter.fillRect(area, mixed(m_colours.card, m_colours.pointer, 0.11));
    }

    void paintRecords(const CopyScene& row)
    {
        const auto& [info, strip] = *row.copy;
        m_painter.setOpacity(info.broker.isStopped ? 0.55 : 1);
        const OffsetRange shown = inView(info.offsets);
        // Zoomed out, a box is a run of records that are alike.
        for (Offset offset = shown.first, end = 0; offset < shown.end; offset = end) {
            end = hasCells() ? offset + 1 : info.epochs.endOf(info.epochs.epochAt(offset), shown.end);
            for (const Offset edge : {m_scene.partition.highWatermark, info.agreedEnd, shown.end})
                end = edge > offset ? std::min(end, edge) : end;
            const auto record = std::ranges::lower_bound(strip.records, offset, {}, &RecordPreview::offset);
            const bool isThere = record != strip.records.end() && record->offset == offset;
            const bool isGap = !isThere && hasCells() && strip.bandSize == 1 && strip.covered.contains(offset);
            paintRun(row, {offset, end}, isThere ? &*record : nullptr, isGap);
        }
        m_painter.setOpacity(1);
    }

    void paintRun(const CopyScene& row, OffsetRange offsets, const RecordPreview* record, bool isGap)
    {
        const ReplicaInfo& info = row.copy->info;
        const Offset offset = offsets.first;
        const QRectF cell = spanOf(row, offsets);
        const int epoch = info.epochs.epochAt(offset);
        const bool differs = offset >= info.agreedEnd;
        const Glow& glow = m_scene.appended;
        if (differs)
            drawBox(cell, QPen(m_colours.danger, 1.5, Qt::DashLine), mixed(m_colours.card, m_colours.danger, 0.1));
        else if (isGap || offset >= m_scene.partition.highWatermark)
            drawBox(cell, QPen(m_colours.muted, 1, isGap ? Qt::DotLine : Qt::DashLine), m_colours.card);
        else
            drawBox(cell, Qt::NoPen,
                    m_colours.epoch(epoch, glow.offsets.contains(offset) ? 0.35 * (1 - glow.progress) : 0));
        if (!hasCells())
            return drawLine(cell, 0.5, QString("epoch %1").arg(epoch), m_scene.font(11), m_colours.muted);

        const bool isLeading = m_scene.partition.leader == info.broker.id;
        if (const Glow& read = m_scene.read; isLeading && read.progress < 1 && read.offsets.contains(offset))
            drawBox(cell, Qt::NoPen, withAlpha(read.colour, 0.35 * (1 - read.progress)));
        if (m_scene.selectedOffset == offset && !differs)
            drawBox(cell, QPen(m_scene.stripHasFocus ? m_colours.link : m_colours.text, 2), Qt::NoBrush);
        paintWords(cell, offset, record ? captionOf(*record) : "", isGap ? -1 : epoch,
                   differs ? m_colours.danger
                   : isGap ? m_colours.muted
                           : m_colours.text);
    }

    [[nodiscard]] static QString captionOf(const RecordPreview& record)
    {
        return !record.key ? "no key" : oneLine(*record.key) + (record.valueKind == ValueKind::Null ? " ∅" : "");
    }

    /// A gap has no epoch.
    void paintWords(const QRectF& cell, Offset offset, const QString& key, int epoch, const QColor& colour)
    {
        const int lines = cell.width() < 30 * m_unit || cell.height() < 31 * m_unit ? 1
                          : cell.height() < 44 * m_unit                             ? 2
                                                                                    : 3;
        drawOffset(cell, lines == 1 ? 0.5 : lines == 2 ? 0.34 : 0.25, offset, colour);
        if (lines == 3)
            drawLine(cell, 0.57, QFontMetricsF(m_scene.font(10.5)).elidedText(key, Qt::ElideLeft, cell.width() - 3),
                     m_scene.font(10.5), colour);
        if (lines > 1)
            drawLine(cell, lines == 2 ? 0.74 : 0.82,
                     epoch < 0 ? "gap"
                               : QString(cell.width() < 46 * m_unit || epoch > 99 ? "e%1" : "epoch %1").arg(epoch),
                     m_scene.font(10), mixed(m_colours.muted, colour, 0.3));
    }

    /// The cells tip over and drop away.
    void paintCut(const CopyScene& row)
    {
        const double fallen = row.motion.fallen;
        if (fallen >= 1)
            return;
        forCells(row, row.copy->info.lastCut, [&](QRectF cell, Offset offset) {
            m_painter.save();
            m_painter.setOpacity(1 - (fallen * fallen));
            m_painter.translate(cell.center() + (QPointF(14 * fallen, 30 * fallen * fallen) * m_unit));
            m_painter.rotate(hasCells() ? 16 * fallen : 0);
            cell.moveCenter({});
            drawBox(cell, QPen(m_colours.danger, 1.5), mixed(m_colours.card, m_colours.danger, 0.2));
            drawOffset(cell, 0.5, offset, m_colours.danger);
            m_painter.restore();
        });
    }

    /// The places that records are on their way to, or a stroke through those that must go.
    void paintCarried(const CopyScene& row)
    {
        const ReplicaInfo& info = row.copy->info;
        const double share = row.motion.travelled;
        if (info.phase == FetchPhase::Receiving) {
            forCells(row, info.carried, [&](const QRectF& cell, Offset offset) {
                drawBox(cell, QPen(m_colours.good, 1, Qt::DotLine), withAlpha(m_colours.good, 0.16 * share));
                drawOffset(cell, 0.5, offset, withAlpha(m_colours.good, 0.35 + (0.65 * share)));
            });
        } else if (info.phase == FetchPhase::Cutting) {
            const double from = xInPlot(info.carried.first);
            const double y = row.rect.center().y();
            m_painter.setPen(QPen(m_colours.danger, 2.5 * m_unit, Qt::SolidLine, Qt::RoundCap));
            m_painter.drawLine(QPointF(from, row.rect.top() - 2), QPointF(from, row.rect.bottom() + 2));
            m_painter.drawLine(QPointF(from, y), QPointF(from + ((xInPlot(info.carried.end) - from) * share), y));
        }
    }

    /// A fetch goes to the leader as a ring, and its answer comes back as a disc.
    void paintTrip(const CopyScene& row)
    {
        const ReplicaInfo& info = row.copy->info;
        const auto leader = std::ranges::find_if(
            m_scene.copies, [&](const CopyScene& it) { return m_scene.partition.leader == it.copy->info.broker.id; });
        if (info.phase == FetchPhase::Idle || info.phase == FetchPhase::Waiting || leader == m_scene.copies.end())
            return;
        const bool isAsking = info.phase == FetchPhase::Asking;
        const double down = row.rect.top() > leader->rect.top() ? 1 : -1;
        const auto rows = std::round(std::abs(row.rect.top() - leader->rect.top()) / row.rect.height());
        const QPointF bow(std::min(12 + (7 * rows), 26.0) * m_unit, 0); // So that two followers' paths lie apart.
        const QPointF there(xInPlot(leader->copy->info.offsets.end), leader->rect.center().y());
        const QPointF here(xInPlot(std::max(info.offsets.end, info.carried.end)), row.rect.center().y());
        const auto [from, to] = isAsking ? std::pair(here, there) : std::pair(there, here);
        const QPointF turn(std::max(from.x(), to.x()), 0);
        QPainterPath path(from);
        path.cubicTo(turn + bow + QPointF(0, from.y()), turn + bow + QPointF(0, to.y()), to);

        const QColor colour = errandOf(info, m_colours).colour;
        m_painter.setBrush(Qt::NoBrush);
        m_painter.setPen(QPen(colour, 1.6 * m_unit, Qt::DotLine, Qt::RoundCap));
        m_painter.drawPath(path);

        const double share = std::clamp(row.motion.travelled, 0.0, 1.0);
        const QPointF at = path.pointAtPercent(share);
        const double tip = (isAsking ? -down : down) * 2.2 * m_unit;
        m_painter.setPen(QPen(colour, 1.6 * m_unit));
        m_painter.setBrush(isAsking ? m_colours.card : colour);
        m_painter.drawEllipse(at, 7.5 * m_unit, 7.5 * m_unit);
        m_painter.setPen(
            QPen(isAsking ? colour : m_colours.card, 1.8 * m_unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.drawPolyline(QPolygonF{at + QPointF(-3.4 * m_unit, -tip * 0.6), at + QPointF(0, tip),
                                         at + QPointF(3.4 * m_unit, -tip * 0.6)});
    }

    void paintRemarks(const CopyScene& row)
    {
        const ReplicaInfo& info = row.copy->info;
        if (!info.problem.empty())
            return drawRemarks(row, m_layout.plotLeft + (8 * m_unit), {{oneLine(info.problem), m_colours.danger}});
        const double end = m_scene.viewport.xOf(static_cast<double>(info.offsets.end));
        const QString label = QString("%1log end %2%3")
                                  .arg(end < m_layout.plotLeft - 1 ? "← " : "", number(info.offsets.end),
                                       end > m_layout.plotRight + 1 ? " →" : "");
        std::vector<Remark> remarks{{label, m_colours.text}, errandOf(info, m_colours), warningOf(info, m_colours)};
        std::erase_if(remarks, [](const Remark& it) { return it.text.isEmpty(); });
        while (remarks.size() > 1 && static_cast<double>(remarks.size()) * 13 * m_unit > row.rect.height() + 2)
            remarks.erase(remarks.end() - (remarks.size() == 3 ? 2 : 1));

        double x = xInPlot(std::max({info.offsets.end, info.carried.end, row.motion.fallen < 1 ? info.lastCut.end : 0,
                                     info.phase == FetchPhase::Idle ? 0 : m_scene.partition.logEndOffset}));
        const double watermark = m_scene.viewport.xOf(m_scene.highWatermarkAt);
        if (x < watermark && watermark < x + (142 * m_unit) && !m_scene.isEndBeyond())
            x = watermark;                            // Or its line would run through the words.
        drawRemarks(row, x + (30 * m_unit), remarks); // Messages pass in between.
    }

    void drawRemarks(const CopyScene& row, double x, const std::vector<Remark>& remarks)
    {
        const double pitch = std::min(15 * m_unit, (row.rect.height() + 2) / static_cast<double>(remarks.size()));
        QRectF line(x, row.rect.center().y() - (pitch * static_cast<double>(remarks.size()) / 2),
                    m_layout.strip.right() - x, pitch);
        for (const Remark& remark : remarks) {
            m_painter.setFont(m_scene.font(11.5, remark.colour == m_colours.muted ? QFont::Normal : QFont::DemiBold));
            m_painter.setPen(remark.colour);
            m_painter.drawText(line, Qt::AlignVCenter | Qt::TextDontClip,
                               QFontMetricsF(m_painter.font()).elidedText(remark.text, Qt::ElideRight, line.width()));
            line.translate(0, pitch);
        }
    }

    void paintLabels()
    {
        const QRectF row = m_layout.labels;
        const Offset watermark = m_scene.partition.highWatermark;
        const double x = m_scene.viewport.xOf(m_scene.highWatermarkAt);
        const QString text
            = QString("%1high watermark %2%3")
                  .arg(x < row.left() - 1 ? "← " : "", number(watermark), m_scene.isEndBeyond() ? " →" : "");
        m_painter.setFont(m_scene.font(12, QFont::DemiBold));
        m_painter.setPen(m_colours.text);
        const double width = QFontMetricsF(m_painter.font()).horizontalAdvance(text) + (14 * m_unit);
        const double pole = std::clamp(x, row.left(), m_layout.plotRight);
        const QRectF taken(bannerLeft(pole, width, Side::Left, row.left(), row.right()), row.top(), width,
                           row.height());
        m_painter.drawText(taken, Qt::AlignCenter, text);
        if (m_scene.partition.logEndOffset <= watermark || m_scene.isEndBeyond())
            return;

        const bool isStuck = m_scene.partition.inSync.size() < m_scene.topic->minInSync;
        const QRectF room(QPointF(std::max(taken.right(), pole) + (7 * m_unit), row.top()), row.bottomRight());
        m_painter.setFont(m_scene.font(11.5));
        m_painter.setPen(m_colours.warning);
        const QString why = !m_scene.partition.leader ? "no leader"
                            : isStuck                 ? "too few in sync"
                                                      : "not on every copy in sync";
        for (const QString& words : {why + ": consumers cannot read these", QString("not readable yet")}) {
            if (QFontMetricsF(m_painter.font()).horizontalAdvance(words) <= room.width())
                return m_painter.drawText(room, Qt::AlignVCenter, words);
        }
    }

    void drawOffset(const QRectF& cell, double height, Offset offset, const QColor& colour)
    {
        const QString text = QString::number(offset);
        const double pixels = std::min(cell.height() >= 56 * m_unit ? 18.0 : 15.0,
                                       (cell.width() - 2) / m_unit / (0.66 * static_cast<double>(text.size())));
        if (pixels >= 9.5 && hasCells())
            drawLine(cell, height, text, m_scene.font(std::floor(pixels), QFont::DemiBold), colour);
    }

    void drawLine(const QRectF& cell, double height, const QString& text, const QFont& font, const QColor& colour)
    {
        const QFontMetricsF metrics(font);
        const double width = metrics.horizontalAdvance(text);
        m_painter.setFont(font);
        m_painter.setPen(colour);
        if (width <= cell.width())
            m_painter.drawText(QPointF(cell.center().x() - (width / 2),
                                       std::round(cell.top() + (cell.height() * height) + (metrics.capHeight() / 2))),
                               text);
    }

    QPainter& m_painter;
    const Scene& m_scene;
    const Colours& m_colours;
    const StageLayout& m_layout;
    double m_unit;
    double m_cellWidth;
};

} // namespace

void paintCopies(QPainter& painter, const Scene& scene)
{
    CopiesPainter(painter, scene).paint();
    paintBrokerCards(painter, scene);
}

} // namespace minikafka::ui

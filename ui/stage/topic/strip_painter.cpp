// Draws the log: a cell for each record in view, or a band for each run of them when zoomed out.
#include "ui/kit/text.h"
#include "ui/stage/topic/cell_text.h"
#include "ui/stage/topic/scene.h"

#include <QPaintEngine>
#include <QPainter>

#include <cmath>
#include <span>

namespace minikafka::ui {
namespace {

class StripPainter {
public:
    StripPainter(QPainter& painter, const Scene& scene)
        : m_painter(painter)
        , m_scene(scene)
        , m_colours(*scene.colours)
        , m_unit(scene.layout.unit)
        , m_cellWidth(scene.viewport.cellWidth)
        , m_keyFont(scene.font(m_cellWidth > 90 * m_unit ? 13 : 12))
        , m_valueFont(scene.font(m_cellWidth > 90 * m_unit ? 12 : 10))
    {
        // The largest type in which the longest offset in view fits its cell.
        const Offset longest = std::min(floorToOffset(scene.viewport.offsetAt(scene.layout.strip.right())),
                                        scene.partition.highWatermark);
        const double digits = static_cast<double>(QString::number(longest).size());
        const double pixels = std::min(18.0, (m_cellWidth - (8 * m_unit)) / m_unit / (0.66 * digits));
        if (pixels >= 9.5)
            m_offsetFont = scene.font(std::floor(pixels), QFont::DemiBold);
    }

    void paint()
    {
        const QRectF strip = m_scene.layout.strip;
        m_painter.save();
        const double right = m_scene.isEndBeyond() ? m_scene.layout.plotRight + 2 : strip.right();
        const double bottom = strip.bottom() + ((m_scene.topic->lastCompaction ? 20 : 12) * m_unit);
        m_painter.setClipRect(QRectF(QPointF(strip.left() - 3, 0), QPointF(right, bottom)));
        paintExpired();
        paintRecords();
        paintNextSlot();
        paintBrackets(m_painter, m_scene);
        paintUncommitted();
        paintGlow(m_scene.read);
        paintSelection();
        paintSuperseding(m_painter, m_scene);
        paintLedger(m_painter, m_scene);
        m_painter.restore();
        if (m_painter.paintEngine()->type() == QPaintEngine::SVG) { // It does not clip, so what sticks out is covered.
            m_painter.fillRect(QRectF(-400, 0, strip.left() + 397, bottom), m_colours.card);
            m_painter.fillRect(QRectF(right, 0, 800, bottom), m_colours.card);
        }
        paintBracketNames(m_painter, m_scene);
        paintLabels();
    }

private:
    void paintRecords()
    {
        const StripSnapshot& strip = m_scene.topic->strip;
        const Viewport& viewport = m_scene.viewport;
        const OffsetRange inView{std::max(floorToOffset(viewport.first), m_scene.partition.logStartOffset),
                                 std::min(floorToOffset(viewport.offsetAt(m_scene.layout.strip.right())) + 1,
                                          m_scene.partition.highWatermark)};
        if (inView.isEmpty())
            return;

        // What the snapshot does not cover yet, for a frame after a jump, is left blank rather than guessed.
        const Offset first = std::max(inView.first / strip.bandSize * strip.bandSize, strip.covered.first);
        auto record = std::partition_point(strip.records.begin(), strip.records.end(),
                                           [&](const RecordPreview& it) { return it.offset < first; });
        for (Offset start = first; start < std::min(inView.end, strip.covered.end); start += strip.bandSize) {
            const OffsetRange band{start, std::min(start + strip.bandSize, m_scene.partition.highWatermark)};
            const auto end = std::find_if(record, strip.records.end(),
                                          [&](const RecordPreview& it) { return it.offset >= band.end; });
            if (strip.bandSize > 1 || m_cellWidth < 12)
                paintBand(band, {record, end});
            else if (record != end)
                paintCell(*record);
            else
                paintGap(start);
            record = end;
        }
    }

    [[nodiscard]] QRectF cellRect(Offset offset) const
    {
        const double gap = std::min(3 * m_unit, m_cellWidth / 14);
        return m_scene.cellsRect({offset, offset + 1}).adjusted(gap, 0, -gap, 0);
    }

    [[nodiscard]] QColor fillOf(const RecordPreview& record, double strength) const
    {
        const Glow& glow = m_scene.appended;
        if (glow.offsets.contains(record.offset))
            strength += 0.45 * (1 - glow.progress);
        return m_colours.key(record.key ? std::optional(record.keyHash) : std::nullopt, strength);
    }

    /// A band is shared out among the keys of its first few records, in the same order in every band.
    void paintBand(OffsetRange band, std::span<const RecordPreview> samples)
    {
        std::vector<QColor> fills;
        for (const RecordPreview& sample : samples)
            fills.push_back(fillOf(sample, 0.16));
        std::sort(fills.begin(), fills.end(), [](const QColor& a, const QColor& b) { return a.hue() < b.hue(); });

        const QRectF area = m_scene.cellsRect(band);
        const int left = qRound(area.left());
        const int width = std::max(qRound(area.right()) - left - 1, 1);
        const double height = area.height() / static_cast<double>(std::max<std::size_t>(fills.size(), 1));
        for (double top = area.top(); const QColor& fill : fills) {
            m_painter.fillRect(left, qRound(top), width, qRound(top + height) - qRound(top), fill);
            top += height;
        }
    }

    void paintCell(const RecordPreview& record)
    {
        QRectF cell = cellRect(record.offset);
        const double radius = std::min(7 * m_unit, cell.width() / 5);
        if (m_scene.appended.offsets.contains(record.offset)) // It drops into its slot.
            cell.translate(0, -14 * m_unit * std::pow(std::max(1 - (2.5 * m_scene.appended.progress), 0.0), 2));
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(fillOf(record, m_cellWidth < 30 ? 0.2 : 0));
        m_painter.drawRoundedRect(cell, radius, radius);

        const bool isTombstone = record.valueKind == ValueKind::Null && record.key && m_scene.topic->info.isSegmented();
        if (isTombstone) { // A dark foot, which shows however narrow the cell.
            m_painter.setBrush(m_colours.text);
            m_painter.drawRoundedRect(cell.adjusted(0, cell.height() * 0.7, 0, 0), radius, radius);
        }

        drawOffset(cell, record.offset, m_colours.text);
        if (cell.width() < 16 * m_unit)
            return;
        drawKey(cell,
                !record.key           ? "no key"
                : record.key->empty() ? "\"\""
                                      : oneLine(*record.key),
                record.key ? m_colours.text : m_colours.muted);
        if (cell.width() < 36 * m_unit)
            return;
        if (isTombstone)
            return drawLine(cell, 0.85, cell.width() < 52 * m_unit ? "null" : "tombstone", m_valueFont, m_colours.card,
                            Qt::ElideNone);
        QFont font = m_valueFont;
        font.setItalic(record.valueKind == ValueKind::Null || record.valueKind == ValueKind::Binary);
        drawLine(cell, 0.81, cellValue(record), font, mixed(m_colours.muted, m_colours.text, 0.4),
                 record.valueBytes < 24 ? Qt::ElideMiddle : Qt::ElideRight);
    }

    void paintEmptyCell(const QRectF& cell, Offset offset, const QString& caption)
    {
        m_painter.setPen(QPen(m_colours.muted, 1, Qt::DashLine));
        m_painter.setBrush(Qt::NoBrush);
        const double radius = std::min(7 * m_unit, cell.width() / 5);
        m_painter.drawRoundedRect(cell.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
        drawOffset(cell, offset, m_colours.muted);
        if (cell.width() >= 30 * m_unit)
            drawLine(cell, 0.57, caption, m_keyFont, m_colours.muted, Qt::ElideRight);
    }

    void paintGap(Offset offset)
    {
        const QRectF cell = cellRect(offset);
        const Removal* removal = removalOf(*m_scene.topic, offset);
        if (isDamaged(*m_scene.topic, offset)) {
            hatch(cell, withAlpha(m_colours.danger, 0.3));
            paintEmptyCell(cell, offset, "damaged");
        } else if (removal && removal->reason != Removal::Reason::NoKey && cell.width() >= 36 * m_unit) {
            paintEmptyCell(cell, offset, {});
            drawKey(cell, oneLine(removal->key), m_colours.muted);
            const bool isSuperseded = removal->reason == Removal::Reason::Superseded;
            drawLine(cell, 0.79, isSuperseded ? QString("now at %1").arg(removal->by) : "deleted", m_valueFont,
                     m_colours.muted, Qt::ElideLeft);
        } else {
            const TopicInfo& topic = m_scene.topic->info;
            paintEmptyCell(cell, offset, topic.isRemote() && !topic.isCompacted() ? "marker" : "gap");
        }
    }

    void paintExpired()
    {
        const OffsetRange expired{firstShown(m_scene.partition), m_scene.partition.logStartOffset};
        if (expired.isEmpty())
            return;
        hatch(m_scene.cellsRect(expired).adjusted(0, 0, -std::min(3 * m_unit, m_cellWidth / 14), 0),
              withAlpha(m_colours.muted, 0.22));
        for (Offset offset = expired.first; offset < expired.end; ++offset) {
            drawOffset(cellRect(offset), offset, m_colours.disabled);
            if (m_cellWidth >= 50 * m_unit)
                drawLine(cellRect(offset), 0.57, "expired", m_keyFont, m_colours.muted, Qt::ElideRight);
        }
    }

    /// With lines of our own, since a brush's pattern does not grow with the picture.
    void hatch(const QRectF& area, const QColor& colour)
    {
        const QRectF box = area.adjusted(1.5, 1.5, -1.5, -1.5);
        const double spacing = 8 * m_unit;
        m_painter.setPen(QPen(colour, m_unit));
        for (int line = 1; line * spacing < box.width() + box.height() && box.width() > 0; ++line) {
            const double along = line * spacing;
            m_painter.drawLine(
                QPointF(box.left() + std::min(along, box.width()), box.top() + std::max(along - box.width(), 0.0)),
                QPointF(box.left() + std::max(along - box.height(), 0.0), box.top() + std::min(along, box.height())));
        }
    }

    void paintNextSlot()
    {
        const QRectF strip = m_scene.layout.strip;
        const double x = m_scene.viewport.xOf(m_scene.highWatermarkAt);
        if (m_scene.isEndBeyond())
            return;
        const double room = strip.right() - m_scene.layout.plotRight;
        const std::int64_t waiting = m_scene.topic->waitingFetches;
        const Offset unreadable = m_scene.partition.logEndOffset - m_scene.partition.highWatermark;
        const QString note = unreadable > 0          ? number(unreadable) + " written"
                             : m_scene.lingering > 0 ? number(m_scene.lingering) + " linger"
                             : waiting > 0           ? number(waiting) + (waiting == 1 ? " waits" : " wait")
                                                     : "";
        const QFont noteFont = m_scene.font(10, QFont::DemiBold);
        const double needed = QFontMetricsF(noteFont).horizontalAdvance(note) + (13 * m_unit);
        const QRectF slot(x + (4 * m_unit), strip.top(),
                          std::min(std::max({m_cellWidth, needed, 44 * m_unit}), room) - (7 * m_unit), strip.height());
        m_painter.fillRect(QRectF(x, strip.top() - 16 * m_unit, strip.right() - x, strip.height() + 16 * m_unit),
                           m_colours.card); // New cells come out from under it as it moves on.
        paintEmptyCell(slot, m_scene.partition.highWatermark, unreadable > 0 ? "not yet" : "next");
        if (!note.isEmpty())
            drawLine(slot, 0.81, note, noteFont, m_colours.link, Qt::ElideNone);

        if (m_scene.partition.highWatermark == 0 && unreadable <= 0 && m_scene.invitesToProduce) {
            m_painter.setFont(m_scene.font(14));
            m_painter.setPen(m_colours.muted);
            m_painter.drawText(strip.adjusted(slot.right() - strip.left() + (16 * m_unit), 0, 0, 0),
                               Qt::AlignVCenter | Qt::TextWordWrap,
                               "This log is empty. Press Produce to append its first record.");
        }
    }

    /// Rings what the selected group has been given but has not committed: what a crash would deliver again.
    void paintUncommitted()
    {
        for (const LaneScene& lane : m_scene.lanes) {
            const auto& fetch = lane.lane.lastFetch;
            const Offset readFrom = lane.positionAt || !fetch ? lane.lane.consumer.readFrom : fetch->first;
            const double from = std::max(lane.committedAt, static_cast<double>(readFrom));
            const double to = lane.positionAt.value_or(fetch ? static_cast<double>(fetch->end) : 0);
            if (!lane.isSelected || to <= from || to > static_cast<double>(m_scene.partition.highWatermark))
                continue;
            const QRectF strip = m_scene.layout.strip;
            const auto x
                = [&](double offset) { return std::clamp(m_scene.viewport.xOf(offset), 0.0, strip.right() + 20); };
            m_painter.setPen(QPen(lane.colour, 2, lane.positionAt ? Qt::SolidLine : Qt::DotLine));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRoundedRect(QRectF(QPointF(x(from), strip.top() - 3), QPointF(x(to), strip.bottom() + 3)),
                                      8 * m_unit, 8 * m_unit);
        }
    }

    void paintGlow(const Glow& glow)
    {
        if (glow.progress >= 1)
            return;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(withAlpha(glow.colour, 0.35 * (1 - glow.progress)));
        m_painter.drawRoundedRect(m_scene.cellsRect(glow.offsets).adjusted(-1, -3, 1, 3), 8 * m_unit, 8 * m_unit);
    }

    void paintSelection()
    {
        if (!m_scene.selectedOffset || *m_scene.selectedOffset >= m_scene.partition.highWatermark)
            return;
        const QRectF cell = cellRect(*m_scene.selectedOffset);
        const double radius = std::min(7 * m_unit, cell.width() / 5);
        m_painter.setPen(QPen(m_scene.stripHasFocus ? m_colours.link : m_colours.text, 2));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRoundedRect(cell.adjusted(0.5, 1, -0.5, -1), radius, radius);
    }

    void paintLabels()
    {
        const QRectF row = m_scene.layout.labels;
        const double x = m_scene.viewport.xOf(m_scene.highWatermarkAt);
        const bool isBeyond = m_scene.isEndBeyond();
        const QString text
            = QString("high watermark %1%2").arg(number(m_scene.partition.highWatermark), isBeyond ? " →" : "");
        m_painter.setFont(m_scene.font(12, QFont::DemiBold));
        m_painter.setPen(m_colours.text);
        const double width = QFontMetricsF(m_painter.font()).horizontalAdvance(text) + (14 * m_unit);
        const QRectF taken(bannerLeft(isBeyond ? row.right() : x, width, Side::Left, row.left(), row.right()),
                           row.top(), width, row.height());
        m_painter.drawText(taken, Qt::AlignCenter, text);

        m_painter.setFont(m_scene.font(11.5));
        m_painter.setPen(m_colours.muted);
        if (isBeyond) {
            const QRectF beyond(QPointF(m_scene.layout.plotRight + 4, m_scene.layout.strip.top()),
                                m_scene.layout.strip.bottomRight());
            const Offset hidden = m_scene.partition.highWatermark
                                  - floorToOffset(m_scene.viewport.offsetAt(m_scene.layout.plotRight + 1));
            const PartitionInfo& log = m_scene.partition;
            const bool hasGaps = log.assignment || log.recordCount != log.highWatermark - log.logStartOffset;
            m_painter.drawText(beyond, Qt::AlignCenter,
                               number(hidden) + (hasGaps || hidden > log.recordCount ? "\nmore\noffsets" : "\nmore"));
        }
        const QFontMetricsF metrics(m_painter.font());
        const auto drawAt = [&](Offset offset, const QString& label) {
            const QRectF place(m_scene.viewport.xOf(static_cast<double>(offset)) + 3, row.top(),
                               metrics.horizontalAdvance(label) + 2, row.height());
            const bool fits
                = place.left() >= row.left() && place.right() < std::min(x, row.right()) && !place.intersects(taken);
            if (fits)
                m_painter.drawText(place, Qt::AlignVCenter, label);
            return fits;
        };
        if (m_offsetFont) {
            if (m_scene.partition.highWatermark > 0)
                drawAt(m_scene.partition.logStartOffset, m_scene.partition.logStartOffset > 0
                                                             ? "log start " + number(m_scene.partition.logStartOffset)
                                                             : "oldest");
            return;
        }

        // The cells are too narrow for their offsets, so a ruler gives them.
        const double widest = metrics.horizontalAdvance(number(m_scene.partition.highWatermark)) + (36 * m_unit);
        const std::int64_t step = roundStep(widest / m_cellWidth);
        const Offset end = std::min(floorToOffset(m_scene.viewport.offsetAt(m_scene.layout.plotRight)),
                                    m_scene.partition.highWatermark);
        for (Offset offset = floorToOffset(m_scene.viewport.first) / step * step; offset < end; offset += step) {
            const double tick = m_scene.viewport.xOf(static_cast<double>(offset));
            if (drawAt(offset, number(offset)))
                m_painter.drawLine(QPointF(tick, row.top() + (5 * m_unit)), QPointF(tick, row.bottom() + 2));
        }
    }

    void drawKey(const QRectF& cell, QString key, const QColor& colour)
    {
        const bool isCommit = m_scene.topic->info.isInternal;
        if (isCommit && cell.width() < 120 * m_unit)
            key = key.section(' ', 0, -2); // Just the group.
        drawLine(cell, 0.57, key, m_keyFont, colour,
                 isCommit ? Qt::ElideRight : Qt::ElideLeft); // Keys differ at their ends.
    }

    void drawOffset(const QRectF& cell, Offset offset, const QColor& colour)
    {
        if (m_offsetFont)
            drawLine(cell, 0.27, QString::number(offset), *m_offsetFont, colour, Qt::ElideNone);
    }

    void drawLine(const QRectF& cell, double height, const QString& text, const QFont& font, const QColor& colour,
                  Qt::TextElideMode elide)
    {
        const QFontMetricsF metrics(font);
        QString shown = metrics.elidedText(text, elide, cell.width() - 2);
        if (shown.size() < 2 && text.size() > 1)
            shown = text.right(text.back().isLowSurrogate() ? 2 : 1);
        m_painter.setFont(font);
        m_painter.setPen(colour);
        m_painter.drawText(QPointF(cell.center().x() - (metrics.horizontalAdvance(shown) / 2),
                                   std::round(cell.top() + (cell.height() * height) + (metrics.capHeight() / 2))),
                           shown);
    }

    QPainter& m_painter;
    const Scene& m_scene;
    const Colours& m_colours;
    double m_unit;
    double m_cellWidth;
    QFont m_keyFont;
    QFont m_valueFont;
    std::optional<QFont> m_offsetFont; ///< None if offsets do not fit.
};

} // namespace

void paintStrip(QPainter& painter, const Scene& scene)
{
    if (!scene.copies.empty())
        return paintCopies(painter, scene);
    StripPainter(painter, scene).paint();
}

} // namespace minikafka::ui

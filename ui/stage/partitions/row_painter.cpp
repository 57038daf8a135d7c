// Draws one partition of the board: its last records, their segments, and where the group stands in it.
#include "core/teaching/narration/storage_narration.h"
#include "ui/kit/text.h"
#include "ui/stage/partitions/board.h"
#include "ui/stage/topic/scene.h"

#include <QPainter>

namespace minikafka::ui {
namespace {

using Detail = BoardLayout::Detail;

class RowPainter {
public:
    RowPainter(QPainter& painter, const Board& board, const BoardRow& row)
        : m_painter(painter)
        , m_board(board)
        , m_row(row)
        , m_colours(*board.colours)
        , m_unit(board.layout.unit)
        , m_isCompact(board.layout.detail == Detail::Compact)
        , m_showsKeys(row.cells.height() >= 27 * m_unit)
        , m_endX(board.poleX(row, row.endAt))
        , m_inView{floorToOffset(row.first), row.log.highWatermark}
    {
    }

    void paint()
    {
        paintLabel();
        if (m_row.log.isOffline)
            return drawFitted(m_painter, m_row.cells, "offline: click its name to see why", m_board.font(12),
                              m_colours.danger);
        if (m_row.log.highWatermark == 0 && m_row.log.logEndOffset == 0 && !m_row.owner && !m_board.isAwaited(m_row)
            && !(m_isCompact && m_board.group))
            drawFitted(m_painter, m_row.cells.translated(8 * m_unit, 0), "empty", m_board.font(11.5), m_colours.muted);
        if (m_row.log.logStartOffset == m_row.log.highWatermark && m_row.log.highWatermark > 0 && !m_row.owner
            && !m_isCompact)
            drawFitted(m_painter, m_row.cells.translated(8 * m_unit, 0),
                       "all before " + number(m_row.log.highWatermark) + " has expired", m_board.font(11.5),
                       m_colours.muted);
        if (m_row.tail) {
            paintCells();
            paintSegments();
        }
        paintUncommitted();
        paintFetched();
        paintLedger();
        m_painter.setPen(QPen(m_colours.text, (m_isCompact ? 1.5 : 2) * m_unit, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(
            QPointF(m_endX, m_row.cells.top() - m_unit),
            QPointF(m_endX, m_isCompact || !m_board.group ? m_row.cells.bottom() + m_unit : m_row.flag.bottom()));
        if (m_board.group)
            paintCommit();
    }

private:
    void paintLabel()
    {
        if (m_row.isHovered || (m_row.isSelected && (m_board.hasFocus || m_board.selectedOffset))) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(m_colours.selection);
            m_painter.drawRoundedRect(m_row.label, 5 * m_unit, 5 * m_unit);
        }
        QRectF name = m_row.label;
        if (const PartitionAssignment* assignment = m_row.log.assignment.get();
            (assignment || m_row.log.replicas.size() > 1) && m_showsKeys) {
            const auto leader = assignment ? assignment->leader : m_row.log.leader;
            const bool isWhole = assignment ? assignment->inSync.size() >= assignment->replicas.size()
                                            : m_row.log.inSync.size() == std::ssize(m_row.log.replicas);
            drawFitted(m_painter, name.translated(0, 7 * m_unit), leader ? QString("B%1").arg(*leader) : "–",
                       m_board.font(10, QFont::DemiBold), isWhole ? m_colours.link : m_colours.warning,
                       Qt::AlignHCenter, Qt::ElideNone);
            name.translate(0, -6 * m_unit);
        }
        drawFitted(m_painter, name, QString("P%1").arg(m_row.log.partition),
                   m_board.font(m_isCompact ? 11.5 : 13, QFont::DemiBold), m_colours.text, Qt::AlignHCenter,
                   Qt::ElideNone);
    }

    /// While the log slides, its first and last cells are narrower, so nothing needs to be clipped.
    [[nodiscard]] QRectF spanOf(OffsetRange offsets) const
    {
        const double gap = (m_isCompact ? 1 : 2) * m_unit;
        return {QPointF(m_board.poleX(m_row, static_cast<double>(offsets.first)) + gap, m_row.cells.top()),
                QPointF(m_board.poleX(m_row, static_cast<double>(offsets.end)) - gap, m_row.cells.bottom())};
    }

    void paintCells()
    {
        const StripSnapshot& strip = m_row.tail->strip;
        auto record = strip.records.begin();
        for (Offset offset = std::max(m_inView.first, strip.covered.first); offset < strip.covered.end; ++offset) {
            record = std::find_if(record, strip.records.end(), [&](const auto& it) { return it.offset >= offset; });
            const bool isDamaged = std::any_of(strip.damaged.begin(), strip.damaged.end(),
                                               [&](OffsetRange it) { return it.contains(offset); });
            paintCell(offset, record != strip.records.end() && record->offset == offset ? &*record : nullptr,
                      isDamaged);
        }
    }

    void paintCell(Offset offset, const RecordPreview* record, bool isDamaged)
    {
        const QRectF cell = spanOf({offset, offset + 1});
        if (cell.width() < 2)
            return;
        const bool isAwaited = m_board.travelled < 1 && m_board.routed && offset + 1 == m_row.log.highWatermark
                               && m_board.routed->where.partition == m_row.log.partition;
        const double radius = std::min(6 * m_unit, cell.height() / 4);
        m_painter.setOpacity(isAwaited ? 0.3 : 1);
        m_painter.setPen(record ? QPen(Qt::NoPen)
                                : QPen(isDamaged ? m_colours.danger : m_colours.muted, 1, Qt::DashLine));
        m_painter.setBrush(record ? QBrush(m_colours.key(record->key ? std::optional(record->keyHash) : std::nullopt,
                                                         m_showsKeys ? 0 : 0.08))
                                  : QBrush());
        m_painter.drawRoundedRect(cell, radius, radius);
        if (m_row.isSelected && m_board.selectedOffset == offset) {
            m_painter.setPen(QPen(m_board.hasFocus ? m_colours.link : m_colours.text, 2));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRoundedRect(cell.adjusted(0.5, 1, -0.5, -1), radius, radius);
        }
        if (cell.width() > m_board.layout.cellWidth - (8 * m_unit))
            paintWords(cell, offset, record);
        m_painter.setOpacity(1);
    }

    void paintWords(const QRectF& cell, Offset offset, const RecordPreview* record)
    {
        const double height = cell.height();
        // There is room for a value only if it is one short word.
        const QString value = !record                                ? ""
                              : record->valueKind == ValueKind::Null ? "null"
                              : record->value.starts_with('"')       ? oneLine(record->value).remove('"')
                                                                     : "";
        const bool showsValue = !value.isEmpty() && height >= 40 * m_unit;
        const auto band = [&](double top, double bottom) {
            return QRectF(cell.left() - m_unit, cell.top() + (height * top), cell.width() + (2 * m_unit),
                          height * (bottom - top));
        };
        const double pixels = !m_showsKeys ? 10.5 : height >= 38 * m_unit && !showsValue ? 14.5 : 12;
        drawFitted(m_painter, !m_showsKeys ? cell : band(0.06, showsValue ? 0.4 : 0.58), QString::number(offset),
                   m_board.font(pixels, QFont::DemiBold), record ? m_colours.text : m_colours.muted, Qt::AlignHCenter,
                   Qt::ElideNone);
        if (!m_showsKeys || !record)
            return;
        const QString key = !record->key ? "no key" : record->key->empty() ? "\"\"" : oneLine(*record->key);
        // Keys tend to differ at their ends.
        drawFitted(m_painter, showsValue ? band(0.38, 0.66) : band(0.5, 0.9), key, m_board.font(10),
                   record->key ? m_colours.text : m_colours.muted, Qt::AlignHCenter, Qt::ElideLeft);
        if (showsValue)
            drawFitted(m_painter, band(0.64, 0.94), value, m_board.font(9.5, QFont::DemiBold), m_colours.text,
                       Qt::AlignHCenter);
    }

    void paintSegments()
    {
        if (m_board.layout.detail != Detail::Full)
            return;
        const QFont font = Theme::monoFont(10 * m_unit);
        const double y = std::round(m_row.cells.top() - (5 * m_unit)) + 0.5;
        for (const SegmentInfo& segment : m_row.tail->strip.segments) {
            const QRectF span = spanOf(segment.offsets);
            if (span.width() < 2)
                continue;
            const QColor colour = segment.isActive ? m_colours.link : m_colours.muted;
            const double foot = y + (3 * m_unit);
            m_painter.setPen(QPen(colour, std::round(m_unit)));
            m_painter.drawPolyline(
                QPolygonF({{span.left(), foot}, {span.left(), y}, {span.right(), y}, {span.right(), foot}}));
            QString name = toQt(shortSegmentName(segment.offsets.first)) + (segment.isActive ? " active" : "");
            const double room
                = segment.isActive ? m_board.layout.plotRight + (10 * m_unit) - span.left() : span.width();
            if (segment.isActive && QFontMetricsF(font).horizontalAdvance(name) > room)
                name = "active";
            if (QFontMetricsF(font).horizontalAdvance(name) <= room)
                drawFitted(m_painter, {span.left(), y - (13 * m_unit), room, 12 * m_unit}, name, font, colour);
        }
    }

    /// Rings what has been polled and not committed: what the next owner would be given again.
    void paintUncommitted()
    {
        const auto& [committed, position, fetchedUpTo, runs, isCommitLost] = m_row.lane;
        if (!position || m_row.isFlagActive)
            return;
        const auto firstRun = runs.empty() ? m_row.log.logStartOffset : runs.front().offsets.first;
        const QRectF span = spanOf({committed.value_or(firstRun), *position});
        if (span.width() < 2)
            return;
        m_painter.setPen(QPen(m_row.colour, (m_isCompact ? 1.2 : 1.8) * m_unit));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRoundedRect(span.adjusted(-m_unit, -m_unit, m_unit, m_unit), 6 * m_unit, 6 * m_unit);
    }

    /// A dotted ring, since what an outside consumer has been sent is not what it has read.
    void paintFetched()
    {
        const PartitionLane& lane = m_row.lane;
        const QRectF span = spanOf({lane.committed.value_or(m_row.log.logStartOffset), lane.fetchedUpTo.value_or(0)});
        if (lane.position || !lane.fetchedUpTo || lane.fetchedUpTo > m_row.log.highWatermark || span.width() < 2)
            return;
        m_painter.setPen(QPen(m_row.colour, (m_isCompact ? 1.2 : 1.8) * m_unit, Qt::DotLine));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRoundedRect(span.adjusted(-m_unit, -m_unit, m_unit, m_unit), 6 * m_unit, 6 * m_unit);
    }

    void paintLedger()
    {
        for (const LedgerRun& run : m_row.lane.runs) {
            if (run.fate == Fate::Pending || (run.fate == Fate::Once && !m_showsKeys))
                continue;
            const Offset end = std::min(run.offsets.end, m_inView.end);
            for (Offset offset = std::max(run.offsets.first, m_inView.first); offset < end; ++offset) {
                const QRectF cell = spanOf({offset, offset + 1});
                const double scale = (m_showsKeys ? 0.8 : 0.62) * m_unit;
                if (cell.width() > m_board.layout.cellWidth / 2)
                    paintFate(m_painter, m_colours, run, m_colours.good,
                              {run.fate == Fate::Never ? cell.center().x() : cell.right() - (7 * scale),
                               cell.top() + (3 * scale)},
                              scale, cell.width());
            }
        }
    }

    void paintCommit()
    {
        const bool hasCommit = m_row.lane.committed.has_value();
        const QColor colour = hasCommit ? m_row.colour : m_colours.muted;
        const double x = m_board.poleX(m_row, m_row.committedAt);
        const double y = m_isCompact ? m_row.cells.bottom() + (2 * m_unit) : m_row.flag.center().y();
        const double thickness = (m_isCompact ? 2.5 : 5) * m_unit;
        if (hasCommit) // The lag, as a length.
            m_painter.fillRect(QRectF(x, y - (thickness / 2), m_endX - x, thickness),
                               mixed(m_colours.card, colour, m_isCompact ? 0.9 : 0.55));

        const QFont font = m_board.font(m_isCompact ? 11.5 : 12.5, hasCommit ? QFont::DemiBold : QFont::Normal);
        if (m_isCompact) {
            const BoardLayout& layout = m_board.layout;
            drawFitted(m_painter,
                       {QPointF(layout.plotRight + (6 * m_unit), m_row.cells.top()),
                        QPointF(layout.wiresLeft, m_row.cells.bottom())},
                       m_board.lagText(m_row), font, colour, Qt::AlignLeft, Qt::ElideNone);
            if (hasCommit || m_row.isFlagActive)
                paintPin(x, colour);
            return;
        }
        if (hasCommit) {
            const QString lag = m_board.lagText(m_row);
            const QRectF place(std::max(m_endX, m_row.flag.right()) + (6 * m_unit), m_row.flag.top(),
                               QFontMetricsF(font).horizontalAdvance(lag) + m_unit, m_row.flag.height());
            m_painter.fillRect(place, m_colours.card); // Wires pass behind it.
            drawFitted(m_painter, place, lag, font, colour, Qt::AlignLeft, Qt::ElideNone);
        }
        paintFlag(x, colour, hasCommit);
    }

    void paintPin(double x, const QColor& colour)
    {
        const double size = (m_row.isFlagActive ? 5.5 : 4) * m_unit;
        const double foot = m_row.cells.bottom() + (4 * m_unit);
        m_painter.setPen(QPen(colour, 2 * m_unit, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(QPointF(x, m_row.cells.top()), QPointF(x, foot));
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colour);
        m_painter.drawPolygon(QPolygonF({{x, foot - (1.5 * size)}, {x - size, foot}, {x + size, foot}}));
    }

    void paintFlag(double x, const QColor& colour, bool hasCommit)
    {
        if (hasCommit) {
            m_painter.setPen(QPen(colour, 2 * m_unit, Qt::SolidLine, Qt::FlatCap));
            m_painter.drawLine(QPointF(x, m_row.cells.bottom()), QPointF(x, m_row.flag.bottom() - (2 * m_unit)));
        }
        m_painter.setPen(m_row.isFlagActive ? QPen(m_colours.text, 1.5 * m_unit)
                         : hasCommit        ? QPen(Qt::NoPen)
                                            : QPen(colour, 1, Qt::DashLine));
        m_painter.setBrush(hasCommit ? colour : m_colours.card);
        m_painter.drawRoundedRect(m_row.flag, 4 * m_unit, 4 * m_unit);
        drawFitted(m_painter, m_row.flag, m_row.flagText, m_board.font(11.5, QFont::DemiBold),
                   hasCommit ? m_colours.card : colour, Qt::AlignHCenter, Qt::ElideNone);
    }

    QPainter& m_painter;
    const Board& m_board;
    const BoardRow& m_row;
    const Colours& m_colours;
    double m_unit;
    bool m_isCompact;
    bool m_showsKeys;
    double m_endX;
    OffsetRange m_inView;
};

} // namespace

void paintRow(QPainter& painter, const Board& board, const BoardRow& row)
{
    RowPainter(painter, board, row).paint();
}

} // namespace minikafka::ui

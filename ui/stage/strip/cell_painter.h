// The one painter of cells. The size of a cell decides how much it says: its offset, then its key, and then its value
// or its leader epoch. Zoomed far out, one band stands for many records.
#pragma once

#include "ui/kit/canvas.h"
#include "ui/stage/strip/strip.h"

namespace minikafka::ui {

/// A line of text in a cell, under the offset.
struct CellLine {
    QString text = {};
    QColor colour = {};
    Qt::TextElideMode elide = Qt::ElideLeft; ///< Keys tend to differ at their ends.
    QFont::Weight weight = QFont::Normal;
    bool isItalic = false;
};

class CellPainter {
public:
    CellPainter(const Canvas& canvas, const Strip& strip);

    /// Paints all the strip's cells that are in view, and the outline of the selected one.
    void paintLog() const;

    // With these, a view adds cells of its own, such as the slot for the next record.
    void paintBox(const QRectF& cell, const QPen& border, const QBrush& fill = {}) const;
    void paintText(const QRectF& cell, Offset offset, const QColor& colour, const CellLine& key = {},
                   const CellLine& note = {}) const;
    void paintEmptyCell(const QRectF& cell, Offset offset, const QString& caption, const CellLine& note = {}) const;

    /// False if the cells are too narrow for their offsets.
    [[nodiscard]] bool showsOffsets() const { return m_offsetFont.has_value(); }

private:
    void paintRecords(OffsetRange shown) const;
    void paintBand(OffsetRange band, std::span<const RecordPreview> samples) const;
    void paintRecord(const RecordPreview& record) const;
    void paintAborted(const QRectF& cell, Offset offset, CellLine key, CellLine value) const;
    void paintMarker(Offset offset, BatchStanding standing) const;
    void paintGap(Offset offset) const;
    void paintReplica(OffsetRange shown) const;
    void paintReplicaCell(OffsetRange offsets) const;
    [[nodiscard]] CellLine keyLine(const QString& key, const QColor& colour) const;
    [[nodiscard]] CellLine valueLine(const RecordPreview& record) const;
    /// 1 for a record that has just been appended. It fades to 0.
    [[nodiscard]] double glowOf(Offset offset) const
    {
        return m_strip.appended.offsets.contains(offset) ? 1 - m_strip.appended.progress : 0;
    }
    [[nodiscard]] QColor keyColour(const RecordPreview& record, double strength) const
    {
        return m_colours.key(record.key ? std::optional(record.keyHash) : std::nullopt,
                             strength + (0.45 * glowOf(record.offset)));
    }
    [[nodiscard]] double radiusOf(const QRectF& cell) const
    {
        return std::min({7 * m_unit, cell.width() / 5, cell.height() / 4});
    }

    const Canvas& m_canvas;
    const Strip& m_strip;
    const Colours& m_colours = m_canvas.colours;
    double m_unit = m_strip.unit;
    double m_width = (m_strip.viewport.cellWidth - (2 * m_strip.gap())) / m_unit; ///< Of a cell, in units.
    double m_height = m_strip.rect.height() / m_unit;                             ///< Of a cell, in units.
    bool m_isTall = m_height >= 53;
    /// How many lines of text fit in a cell, with the offset.
    int m_lineCount = m_height >= 40 ? 3 : m_height >= 27 ? 2 : 1;
    QFont m_keyFont = m_strip.font(!m_isTall ? 10 : m_width > 84 ? 13 : 12);
    QFont m_noteFont = m_strip.font(m_isTall && m_width > 84 ? 12 : 10);
    std::optional<QFont> m_offsetFont;
};

} // namespace minikafka::ui

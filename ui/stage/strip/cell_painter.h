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
    void hatch(const QRectF& area, const QColor& colour) const;

    /// False if the cells are too narrow for their offsets.
    [[nodiscard]] bool showsOffsets() const { return m_offsetFont.has_value(); }

private:
    void paintRecords(OffsetRange shown) const;
    void paintBand(OffsetRange band, std::span<const RecordPreview> samples) const;
    void paintRecord(const RecordPreview& record) const;
    void paintGap(Offset offset) const;
    void paintReplica(OffsetRange shown) const;
    void paintReplicaCell(OffsetRange offsets) const;
    void paintLine(const QRectF& cell, double height, const CellLine& line, const QFont& font) const;
    [[nodiscard]] CellLine keyLine(const QString& key, const QColor& colour) const;
    [[nodiscard]] CellLine valueLine(const RecordPreview& record) const;
    [[nodiscard]] double glowOf(Offset offset) const;
    [[nodiscard]] QColor keyColour(const RecordPreview& record, double strength) const;
    [[nodiscard]] double radiusOf(const QRectF& cell) const;

    const Canvas& m_canvas;
    const Colours& m_colours;
    const Strip& m_strip;
    double m_unit;
    double m_width;  ///< Of a cell, in units.
    double m_height; ///< Of a cell, in units.
    bool m_isTall;
    int m_lineCount; ///< How many lines of text fit in a cell, with the offset.
    QFont m_keyFont;
    QFont m_noteFont;
    std::optional<QFont> m_offsetFont;
};

} // namespace minikafka::ui

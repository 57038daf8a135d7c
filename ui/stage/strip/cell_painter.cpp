#include "ui/stage/strip/cell_painter.h"

#include "core/kafka/record/commit_record.h"
#include "ui/kit/text.h"
#include "ui/stage/strip/cell_text.h"
#include "ui/stage/strip/transaction_marks.h"

namespace minikafka::ui {

CellPainter::CellPainter(const Canvas& canvas, const Strip& strip) : m_canvas(canvas), m_strip(strip)
{
    // Offsets get the largest type that suits the cell's height, and in which the longest offset in view fits.
    const double largest = m_isTall ? 18 : std::clamp(m_height * (m_lineCount == 1 ? 0.46 : 0.38), 11.0, 15.0);
    const auto digits = static_cast<double>(QString::number(strip.inView(strip.offsets()).end).size());
    const double margins = m_isTall ? 1 : 0.86; // Short cells stand close together, so their offsets need more room.
    if (const double fitting = (m_width - 2) / (0.66 * digits); fitting >= 9.5)
        m_offsetFont = strip.boldFont(std::floor(std::clamp(fitting * margins, 9.5, largest)));
}

void CellPainter::paintLog() const
{
    if (!m_strip.contents)
        return;
    const OffsetRange shown = m_strip.inView(m_strip.offsets());
    if (m_strip.replica)
        paintReplica(shown);
    else if (!shown.isEmpty())
        paintRecords(shown);

    if (const auto selected = m_strip.selectedOffset; selected && *selected < m_strip.offsets().end) {
        const QRectF cell = m_strip.cellRect(*selected).adjusted(0, 0.5, 0, -0.5);
        paintBox(cell, QPen(m_strip.hasFocus ? m_colours.link : m_colours.text, 2));
    }
}

/// For a frame after a jump, the snapshot may not cover all that is in view. That part stays blank.
void CellPainter::paintRecords(OffsetRange shown) const
{
    const StripSnapshot& contents = *m_strip.contents;
    const Offset first = std::max(shown.first / contents.bandSize * contents.bandSize, contents.covered.first);
    auto record = std::ranges::lower_bound(contents.records, first, {}, &RecordPreview::offset);
    for (Offset start = first; start < std::min(shown.end, contents.covered.end); start += contents.bandSize) {
        const OffsetRange band{start, std::min(start + contents.bandSize, m_strip.log.highWatermark)};
        const auto end = std::find_if(record, contents.records.end(),
                                      [&](const RecordPreview& later) { return later.offset >= band.end; });
        if (contents.bandSize > 1 || m_strip.isZoomedOut())
            paintBand(band, {record, end});
        else if (record != end)
            paintRecord(*record);
        else
            paintGap(start);
        record = end;
    }
}

/// A band has a stripe for the key of each of its first few records. The colours are in the same order in every band.
void CellPainter::paintBand(OffsetRange band, std::span<const RecordPreview> samples) const
{
    std::vector<QColor> fills;
    for (const RecordPreview& sample : samples)
        fills.push_back(keyColour(sample, 0.16));
    std::ranges::sort(fills, {}, &QColor::hue);

    const QRectF area = m_strip.areaBetween(static_cast<double>(band.first), static_cast<double>(band.end));
    const int left = qRound(area.left());
    const int width = std::max(qRound(area.right()) - left - 1, 1);
    const double height = area.height() / static_cast<double>(std::max<std::size_t>(fills.size(), 1));
    for (double top = area.top(); const QColor& fill : fills) {
        m_canvas.painter.fillRect(left, qRound(top), width, qRound(top + height) - qRound(top), fill);
        top += height;
    }
}

void CellPainter::paintRecord(const RecordPreview& record) const
{
    QRectF cell = m_strip.cellRect(record.offset);
    if (m_strip.appended.offsets.contains(record.offset)) // A new record drops into its slot.
        cell.translate(0, -14 * m_unit * std::pow(std::max(1 - (2.5 * m_strip.appended.progress), 0.0), 2));
    m_canvas.painter.setOpacity(m_strip.arrivingOffset == record.offset ? 0.3 : 1);
    // A small cell needs a stronger colour.
    const double strength = m_lineCount == 1 ? 0.08 : m_strip.viewport.cellWidth < 30 ? 0.2 : 0;
    const CellLine key = record.key ? keyLine(record.key->empty() ? "\"\"" : oneLine(*record.key), m_colours.text)
                                    : keyLine("no key", m_colours.muted);
    CellLine value = valueLine(record);
    const BatchInfo* batch = m_strip.contents->transactionalAt(record.offset);
    if (batch && batch->standing == BatchStanding::Aborted) {
        paintAborted(cell, record.offset, key, value);
        return m_canvas.painter.setOpacity(1);
    }
    const bool isOpen = batch && batch->standing == BatchStanding::Open;
    paintBox(cell, isOpen ? QPen(m_colours.warning, 1.6 * m_unit, Qt::DashLine) : QPen(Qt::NoPen),
             keyColour(record, strength));

    if (m_isTall && record.key && record.valueKind == ValueKind::Null && m_strip.topic->isSegmented()) {
        // A tombstone has a dark foot, which shows even in a narrow cell.
        const QRectF foot = cell.adjusted(0, cell.height() * 0.7, 0, 0);
        m_canvas.drawBox(foot, radiusOf(cell), Qt::NoPen, m_colours.text);
        if (!std::exchange(value, {}).text.isEmpty())
            m_canvas.drawLabel(foot, m_width < 52 ? "null" : "tombstone", m_noteFont, m_colours.card);
    }
    paintText(cell, record.offset, m_colours.text, key, value);
    m_canvas.painter.setOpacity(1);
}

void CellPainter::paintAborted(const QRectF& cell, Offset offset, CellLine key, CellLine value) const
{
    paintBox(cell, QPen(m_colours.outline, 1.2 * m_unit));
    key.colour = value.colour = m_colours.muted;
    paintText(cell, offset, m_colours.muted, key, value);
    const double inset = std::min(6 * m_unit, cell.height() / 6);
    if (cell.width() > 3 * inset)
        m_canvas.drawLine({cell.bottomLeft() + QPointF(inset, -inset), cell.topRight() + QPointF(-inset, inset)},
                          QPen(withAlpha(m_colours.danger, 0.8), 1.4 * m_unit, Qt::SolidLine, Qt::RoundCap));
}

void CellPainter::paintMarker(Offset offset, BatchStanding standing) const
{
    const QRectF cell = m_strip.cellRect(offset);
    const QColor colour = colourOf(standing, m_colours);
    const bool commits = standing == BatchStanding::Committed;
    paintBox(cell, QPen(colour, 1.6 * m_unit), mixed(m_colours.card, colour, 0.06 + (0.3 * glowOf(offset))));
    if (m_lineCount == 1)
        return m_canvas.drawLabel(cell,
                                  cell.width() < 12 * m_unit ? ""
                                  : commits                  ? "C"
                                                             : "A",
                                  m_strip.boldFont(11), colour);
    const QStringList names = commits ? QStringList{"COMMIT", "C"} : QStringList{"ABORT", "A"};
    const bool fitsLarge = textWidth(names.front(), m_keyFont) < cell.width() - (6 * m_unit);
    if (fitsLarge || !m_isTall)
        paintText(cell, offset, colour, {firstThatFits(names, m_keyFont, cell.width() - 3), colour, Qt::ElideNone});
    else
        paintText(
            cell, offset, colour, {},
            {firstThatFits(names, m_strip.boldFont(10), cell.width() - 3), colour, Qt::ElideNone, QFont::DemiBold});
}

void CellPainter::paintGap(Offset offset) const
{
    const QRectF cell = m_strip.cellRect(offset);
    const Removal* removal = removalOf(m_strip.lastCompaction, offset);
    if (const BatchInfo* batch = m_strip.contents->transactionalAt(offset); batch && batch->isMarker) {
        paintMarker(offset, batch->standing);
    } else if (isDamaged(*m_strip.contents, offset)) {
        m_canvas.hatch(cell, QPen(withAlpha(m_colours.danger, 0.3), m_unit), 8 * m_unit);
        paintEmptyCell(cell, offset, "damaged");
    } else if (removal && removal->reason != Removal::Reason::NoKey && m_width >= 36) {
        const bool isSuperseded = removal->reason == Removal::Reason::Superseded;
        paintBox(cell, QPen(m_colours.muted, 1, Qt::DashLine));
        paintText(cell, offset, m_colours.muted, keyLine(oneLine(removal->key), m_colours.muted),
                  {isSuperseded                                  ? QString("now at %1").arg(removal->by)
                   : removal->reason == Removal::Reason::Aborted ? "aborted"
                                                                 : "deleted",
                   m_colours.muted});
    } else {
        paintEmptyCell(cell, offset, m_strip.topic->countsOffsets && !m_strip.topic->isCompacted() ? "marker" : "gap");
    }
}

void CellPainter::paintReplica(OffsetRange shown) const
{
    const ReplicaInfo& replica = *m_strip.replica;
    m_canvas.painter.setOpacity(replica.broker.isStopped ? 0.55 : 1);
    // Zoomed out, one box stands for each run of records that would look alike.
    for (Offset offset = shown.first, end = 0; offset < shown.end; offset = end) {
        end = m_strip.isZoomedOut() ? replica.epochs.endOf(replica.epochs.epochAt(offset), shown.end) : offset + 1;
        for (const Offset edge : {m_strip.log.highWatermark, replica.agreedEnd, shown.end})
            end = edge > offset ? std::min(end, edge) : end;
        paintReplicaCell({offset, end});
    }
    m_canvas.painter.setOpacity(1);
}

void CellPainter::paintReplicaCell(OffsetRange offsets) const
{
    const Offset offset = offsets.first;
    const QRectF cell = m_strip.cellsRect(offsets);
    const RecordPreview* record = m_strip.recordAt(offset);
    const int epoch = m_strip.replica->epochs.epochAt(offset);
    const bool differsFromLeader = offset >= m_strip.replica->agreedEnd;
    const bool isGap = !record && !m_strip.isZoomedOut() && m_strip.contents->bandSize == 1
                       && m_strip.contents->covered.contains(offset);
    const BatchInfo* batch
        = m_strip.isZoomedOut() || differsFromLeader ? nullptr : m_strip.contents->transactionalAt(offset);
    if (batch && batch->isMarker)
        return paintMarker(offset, batch->standing);
    if (batch && batch->standing == BatchStanding::Aborted)
        return paintAborted(cell, offset, {record && record->key ? oneLine(*record->key) : ""}, {});

    if (differsFromLeader)
        paintBox(cell, QPen(m_colours.danger, 1.5, Qt::DashLine), mixed(m_colours.card, m_colours.danger, 0.1));
    else if (isGap || offset >= m_strip.log.highWatermark)
        paintBox(cell, QPen(m_colours.muted, 1, isGap ? Qt::DotLine : Qt::DashLine), m_colours.card);
    else if (m_strip.showsEpochs)
        paintBox(cell, Qt::NoPen, m_colours.epoch(epoch, 0.35 * glowOf(offset)));
    else
        paintBox(cell, Qt::NoPen, record ? keyColour(*record, 0.08) : m_colours.noKey);

    const QString epochName = QString("epoch %1").arg(epoch);
    if (m_strip.isZoomedOut()) {
        const QFont font = m_strip.font(11);
        return m_canvas.drawLabel(cell, firstThatFits({epochName, {}}, font, cell.width()), font, m_colours.muted);
    }

    const QColor ink = differsFromLeader ? m_colours.danger : isGap ? m_colours.muted : m_colours.text;
    CellLine key{{}, ink};
    if (record && m_height >= 44) // A lower cell leaves out the key, because the epoch matters more.
        key.text = !record->key ? "no key" : oneLine(*record->key) + (record->valueKind == ValueKind::Null ? " ∅" : "");
    const QString note = isGap ? "gap" : m_width < 46 || epoch > 99 ? QString("e%1").arg(epoch) : epochName;
    paintText(cell, offset, ink, key, {note, mixed(m_colours.muted, ink, 0.3), Qt::ElideNone});
}

void CellPainter::paintBox(const QRectF& cell, const QPen& border, const QBrush& fill) const
{
    const double inset = border.style() == Qt::NoPen ? 0 : 0.5; // This puts a thin line on whole pixels.
    if (cell.width() > 0)
        m_canvas.drawBox(cell.adjusted(inset, inset, -inset, -inset), radiusOf(cell), border, fill);
}

void CellPainter::paintText(const QRectF& cell, Offset offset, const QColor& colour, const CellLine& key,
                            const CellLine& note) const
{
    const double width = cell.width() / m_unit;
    if (!m_strip.isClipped && width < m_width - 4) // The cell is sliding into the view, or out of it.
        return;
    const bool hasKey = !key.text.isEmpty() && width >= 16 && m_lineCount > 1;
    const bool hasNote = !note.text.isEmpty() && width >= 30 && m_lineCount > (hasKey ? 2 : 1);

    // The heights of the offset, the key and the note. In a low cell the lines spread over the room that they have.
    std::array heights{0.5, 0.0, 0.0};
    if (m_isTall)
        heights = {0.27, 0.57, 0.81};
    else if (hasKey && hasNote)
        heights = {0.25, 0.56, 0.82};
    else if (hasKey || hasNote)
        heights = {0.33, 0.72, 0.72};
    const auto paintLine = [&](double height, const CellLine& line, const QFont& font) {
        const double inset = m_isTall ? 1 : 0;
        const QRectF room(cell.left() + inset, cell.top() + (cell.height() * height), cell.width() - (2 * inset), 0);
        m_canvas.drawText(room, line.text, font, line.colour, Qt::AlignHCenter, line.elide);
    };
    if (m_offsetFont)
        paintLine(heights[0], {QString::number(offset), colour, Qt::ElideNone}, *m_offsetFont);
    if (hasKey)
        paintLine(heights[1], key, m_keyFont);
    if (hasNote) {
        QFont font = note.weight == QFont::Normal ? m_noteFont : m_strip.font(10, note.weight);
        font.setItalic(note.isItalic);
        paintLine(heights[2], note, font);
    }
}

void CellPainter::paintEmptyCell(const QRectF& cell, Offset offset, const QString& caption, const CellLine& note) const
{
    paintBox(cell, QPen(m_colours.muted, 1, Qt::DashLine));
    const CellLine line{cell.width() >= 30 * m_unit ? caption : "", m_colours.muted, Qt::ElideRight};
    paintText(cell, offset, m_colours.muted, line, note);
}

CellLine CellPainter::keyLine(const QString& key, const QColor& colour) const
{
    if (m_strip.topic->name
        == offsetsTopicName) // Each key names a group and a partition. A narrow cell names only the group.
        return {m_width < 120 ? key.section(' ', 0, -2) : key, colour, Qt::ElideRight};
    return {key, colour};
}

CellLine CellPainter::valueLine(const RecordPreview& record) const
{
    const bool isNull = record.valueKind == ValueKind::Null;
    if (m_lineCount < 3 || m_width < 36)
        return {};
    // Of a schema registry's framing, a narrow cell has room only for the schema's id.
    const bool showsSchemaOnly = m_width < 120 && record.value.starts_with("schema ");
    if (m_isTall)
        return {showsSchemaOnly ? cellValue(record).section(" · ", 0, 0) : cellValue(record),
                mixed(m_colours.muted, m_colours.text, 0.4), record.valueBytes < 24 ? Qt::ElideMiddle : Qt::ElideRight,
                QFont::Normal, isNull || record.valueKind == ValueKind::Binary};
    // A low cell has room for a value only if it is one short word or a number.
    if (isNull || record.value.starts_with('"') || toReal(record.value))
        return {cellValue(record).remove('"'), m_colours.text, Qt::ElideRight, QFont::DemiBold};
    return {m_strip.showsValues ? cellValue(record).remove('"') : "", m_colours.text, Qt::ElideRight};
}

} // namespace minikafka::ui

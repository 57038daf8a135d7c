#include "ui/panels/answers/bars_view.h"

#include "ui/kit/text.h"

namespace minikafka::ui {
namespace {

constexpr double barRowShare = 1.45;   ///< The height of a row, as a multiple of the size of its type.
constexpr double roundTitleRows = 0.8; ///< The height of the line that names the rounds.
constexpr double columnType = 0.9;     ///< The size of the type in columns, as a share of that in rows.
constexpr double signShare = 1.4;      ///< The room for a letter or a tick, as a multiple of the size of the type.

QString percentText(std::int64_t count, std::int64_t voters)
{
    return QString("%1%").arg(voters > 0 ? qRound(100.0 * static_cast<double>(count) / static_cast<double>(voters))
                                         : 0);
}

QString countText(std::int64_t count, std::int64_t voters)
{
    return number(count) + " · " + percentText(count, voters);
}

/// `text` takes the place of the count, if it is not empty.
void drawAnswerBar(const Canvas& canvas, const QRectF& room, std::int64_t count, std::int64_t voters,
                   const QColor& colour, const QFont& font, const QString& text = {})
{
    const double figureWidth = textWidth(text.isEmpty() ? countText(voters, voters) : "100% → 00%", font) + 12;
    const double thickness = room.height() * 0.56;
    QRectF bar(room.left(), room.center().y() - (thickness / 2), std::max(room.width() - figureWidth, 8.0), thickness);
    canvas.drawBox(bar, 4, Qt::NoPen, canvas.colours.field);
    canvas.drawText(room.adjusted(bar.width() + 8, 0, 0, 0), text.isEmpty() ? countText(count, voters) : text, font,
                    count > 0 ? canvas.colours.text : canvas.colours.muted);
    if (count > 0) {
        bar.setWidth(std::max(bar.width() * static_cast<double>(count) / static_cast<double>(voters), 3.0));
        canvas.drawBox(bar, 4, Qt::NoPen, colour);
    }
}

} // namespace

BarsView::BarsView(const Theme& theme, double pixels) : m_theme(theme), m_pixels(pixels)
{
    setAccessibleName("Answers");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
}

void BarsView::setBars(const AnswerBars& bars)
{
    if (std::exchange(m_bars, bars) == bars)
        return;
    QStringList lines;
    for (const AnswerBar& bar : bars.bars)
        lines << oneLine(bar.label) + (bars.voters ? ": " + number(bar.count) : "") + (bar.isRight ? " (right)" : "");
    setAccessibleDescription(lines.join('\n'));
    setToolTip(plainToolTip(accessibleDescription()));
    updateGeometry();
    update();
}

void BarsView::setPixels(double pixels)
{
    m_pixels = pixels;
    updateGeometry();
}

void BarsView::setLow(bool isLow)
{
    if (std::exchange(m_isLow, isLow) != isLow)
        updateGeometry();
}

std::vector<double> BarsView::columnWidths() const
{
    const double pixels = std::floor(m_pixels * columnType);
    const double narrowest = pixels * (m_bars.firstVoters ? 10 : 7.5);
    std::vector<double> widths;
    widths.reserve(m_bars.bars.size());
    double spare = width();
    for (const AnswerBar& bar : m_bars.bars) {
        const double words = textWidth(oneLine(bar.label), Theme::font(pixels, QFont::DemiBold));
        spare -= widths.emplace_back(std::max(words + ((signShare + 0.8) * pixels), narrowest));
    }
    if (!m_isLow || !m_bars.voters || spare < 0)
        return {};
    for (double& it : widths)
        it += spare / static_cast<double>(widths.size());
    return widths;
}

double BarsView::rowCount() const
{
    if (!columnWidths().empty())
        return 2 * columnType * columnType;
    return static_cast<double>(m_bars.bars.size()) + (m_bars.firstVoters ? roundTitleRows : 0);
}

QSize BarsView::sizeHint() const
{
    return {300, qRound(rowCount() * m_pixels * barRowShare)};
}

void BarsView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Canvas canvas{painter, m_theme.colours()};
    if (const std::vector<double> widths = columnWidths(); !widths.empty())
        paintColumns(canvas, widths);
    else
        paintRows(canvas);
}

void BarsView::paintLabel(const Canvas& canvas, std::size_t index, const QRectF& room, double pixels,
                          double labelPixels) const
{
    const Colours& colours = canvas.colours;
    const AnswerBar& bar = m_bars.bars[index];
    if (bar.isRight)
        canvas.drawTick({room.left() + (pixels * 0.45), room.center().y()}, pixels * 0.8, colours.good);
    else if (m_bars.hasLetters)
        canvas.drawText(room, toQt(choiceLetter(index)), Theme::font(pixels, QFont::DemiBold), colours.link);
    canvas.drawText(room.adjusted(signShare * pixels, 0, 0, 0), oneLine(bar.label),
                    Theme::font(labelPixels, bar.isRight ? QFont::DemiBold : QFont::Normal),
                    bar.isRight ? colours.good : colours.text);
}

void BarsView::paintColumns(const Canvas& canvas, const std::vector<double>& widths) const
{
    const double line = height() / 2.0;
    const double pixels = std::floor(std::clamp(line / 1.15, 6.0, std::max(m_pixels * columnType, 6.0)));
    const double barWidth = std::ranges::min(widths) - (2 * pixels); // The same for all, so that they can be compared.
    double left = 0;
    for (std::size_t index = 0; index < widths.size(); left += widths[index++]) {
        const AnswerBar& bar = m_bars.bars[index];
        paintLabel(canvas, index, {left, 0, widths[index], line}, pixels, pixels);
        const QString change = m_bars.firstVoters ? percentText(bar.firstCount, *m_bars.firstVoters) + " → "
                                                        + percentText(bar.count, *m_bars.voters)
                                                  : "";
        drawAnswerBar(canvas, {left + (signShare * pixels), line, barWidth, line}, bar.count, *m_bars.voters,
                      bar.isRight ? canvas.colours.good : canvas.colours.accent, Theme::font(std::floor(pixels * 0.9)),
                      change);
    }
}

void BarsView::paintRows(const Canvas& canvas) const
{
    const Colours& colours = canvas.colours;
    const double rowHeight = height() / std::max(rowCount(), 1.0);
    const double pixels = std::clamp(rowHeight / 1.2, 6.0, std::max(m_pixels, 6.0));
    const double signWidth = signShare * pixels;

    // The labels get up to three fifths of the width. Long ones get smaller type before they are cut.
    const double labelRoom = (width() * (m_bars.voters ? (m_bars.firstVoters ? 0.52 : 0.6) : 1.0)) - signWidth;
    double widest = 1;
    for (const AnswerBar& bar : m_bars.bars)
        widest = std::max(widest, textWidth(oneLine(bar.label), Theme::font(pixels, QFont::DemiBold)));
    const double labelPixels = std::floor(pixels * std::clamp(labelRoom / widest, 0.8, 1.0));
    const double barsLeft = signWidth + std::min(widest + 2, labelRoom) + pixels;
    const double barWidth = (width() - barsLeft) / (m_bars.firstVoters ? 2 : 1);
    const QFont figures = Theme::font(std::floor(pixels * 0.9));

    QRectF row(0, 0, width(), rowHeight);
    if (m_bars.firstVoters) {
        const QRectF title(barsLeft, 0, barWidth, rowHeight * roundTitleRows);
        const QFont font = Theme::font(std::floor(pixels * 0.8));
        canvas.drawText(title, "First round", font, colours.muted);
        canvas.drawText(title.translated(barWidth, 0), "Latest round", font, colours.muted);
        row.moveTop(title.bottom());
    }
    for (std::size_t index = 0; index < m_bars.bars.size(); ++index, row.translate(0, rowHeight)) {
        const AnswerBar& bar = m_bars.bars[index];
        paintLabel(canvas, index, {0, row.top(), signWidth + labelRoom, rowHeight}, pixels, labelPixels);
        const QRectF room(barsLeft, row.top(), barWidth, rowHeight);
        if (m_bars.firstVoters)
            drawAnswerBar(canvas, room.adjusted(0, 0, -pixels / 2, 0), bar.firstCount, *m_bars.firstVoters,
                          colours.disabled, figures);
        if (m_bars.voters)
            drawAnswerBar(canvas, room.translated(m_bars.firstVoters ? barWidth : 0, 0), bar.count, *m_bars.voters,
                          bar.isRight ? colours.good : colours.accent, figures);
    }
}

} // namespace minikafka::ui

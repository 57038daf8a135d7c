#include "ui/panels/answers/bars_view.h"

#include "ui/kit/text.h"

namespace minikafka::ui {
namespace {

constexpr double barRowShare = 1.45;   ///< The height of a row, as a multiple of the size of its type.
constexpr double roundTitleRows = 0.8; ///< The height of the line that names the rounds.

QString countText(std::int64_t count, std::int64_t voters)
{
    return QString("%1 · %2%")
        .arg(count)
        .arg(voters > 0 ? qRound(100.0 * static_cast<double>(count) / static_cast<double>(voters)) : 0);
}

void drawAnswerBar(const Canvas& canvas, const QRectF& room, std::int64_t count, std::int64_t voters,
                   const QColor& colour, const QFont& font)
{
    const double figureWidth = textWidth(countText(voters, voters), font) + 12;
    const double thickness = room.height() * 0.56;
    QRectF bar(room.left(), room.center().y() - (thickness / 2), std::max(room.width() - figureWidth, 8.0), thickness);
    canvas.drawBox(bar, 4, Qt::NoPen, canvas.colours.field);
    canvas.drawText(room.adjusted(bar.width() + 8, 0, 0, 0), countText(count, voters), font,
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

double BarsView::rowCount() const
{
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
    const Colours& colours = canvas.colours;
    const double rowHeight = height() / std::max(rowCount(), 1.0);
    const double pixels = std::clamp(rowHeight / 1.2, 6.0, std::max(m_pixels, 6.0));
    const double signWidth = 1.4 * pixels;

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
        if (bar.isRight)
            canvas.drawTick({pixels * 0.45, row.center().y()}, pixels * 0.8, colours.good);
        else if (m_bars.hasLetters)
            canvas.drawText(row, toQt(choiceLetter(index)), Theme::font(pixels, QFont::DemiBold), colours.link);
        canvas.drawText({signWidth, row.top(), labelRoom, rowHeight}, oneLine(bar.label),
                        Theme::font(labelPixels, bar.isRight ? QFont::DemiBold : QFont::Normal),
                        bar.isRight ? colours.good : colours.text);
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

#include "ui/stage/replicas/receipts_view.h"

#include "ui/kit/tables.h"
#include "ui/kit/text.h"

namespace minikafka::ui {
namespace {

using Tone = ReceiptLine::Tone;

QVariant textOf(const ReceiptLine& line, int /*column*/, int role)
{
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const QString text = toQt(line.write + ": " + line.verdict);
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

class ReceiptDelegate final : public CanvasDelegate {
public:
    using CanvasDelegate::CanvasDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {100, qRound((isNarrow() ? 37 : 21) * unit())};
    }

    void draw(const Canvas& canvas, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = canvas.colours;
        const ReceiptLine& line = static_cast<const RowTable<ReceiptLine>*>(index.model())->rowAt(index.row());
        const QColor colour = colourOf(line.tone, colours);
        QRectF room = QRectF(option.rect).adjusted(17 * unit(), 0, -2, 0);
        room.setHeight(20 * unit());
        canvas.drawBox(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -1.5), 5,
                       option.state.testFlag(QStyle::State_HasFocus) ? QPen(colours.link) : QPen(Qt::NoPen),
                       withAlpha(colour, line.tone == Tone::Lost ? 0.13 : 0));
        canvas.drawCircle({option.rect.left() + (8 * unit()), room.center().y()}, 3.2 * unit(), QPen(colour, 1.4),
                          line.tone == Tone::Open || line.tone == Tone::Refused ? QBrush() : colour);

        const QString write = toQt(line.write);
        const QFont bold = Theme::font(12 * unit(), QFont::DemiBold);
        canvas.drawText(room, write, bold, colours.text);
        if (isNarrow())
            room.translate(0, 15 * unit());
        else
            room.setLeft(room.left()
                         + std::max(textWidth(write, bold) + 10, (write.startsWith('P') ? 150 : 128) * unit()));
        canvas.drawText(room, toQt(line.verdict), line.tone == Tone::Lost ? bold : Theme::font(12 * unit()), colour);
    }

private:
    [[nodiscard]] double unit() const { return viewWidth() >= 560 ? 1.25 : 1; }
    [[nodiscard]] bool isNarrow() const { return viewWidth() < 300; }
};

} // namespace

QColor colourOf(Tone tone, const Colours& colours)
{
    switch (tone) {
    case Tone::Open: return colours.muted;
    case Tone::Safe: return colours.good;
    case Tone::Lost: return colours.danger;
    default: return colours.warning;
    }
}

ReceiptsView::ReceiptsView(const Theme& theme)
    : m_theme(theme)
    , m_lines(new RowTable<ReceiptLine>({"Answer"}, textOf, this))
{
    setModel(m_lines);
    setUpBareList(this, "What the producer was told", new ReceiptDelegate(theme, this));
    setSelectionMode(NoSelection);
    setResizeMode(Adjust);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void ReceiptsView::paintEvent(QPaintEvent* event)
{
    QListView::paintEvent(event);
    if (!m_lines->rows().empty())
        return;
    QPainter painter(viewport());
    const Canvas canvas{painter, m_theme.colours()};
    canvas.drawNote(viewport()->rect(), "Each answer to a write on a topic with replicas appears here.",
                    Theme::font(12), Qt::AlignCenter);
}

} // namespace minikafka::ui

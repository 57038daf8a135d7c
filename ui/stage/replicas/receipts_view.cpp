#include "ui/stage/replicas/receipts_view.h"

#include "ui/kit/canvas.h"
#include "ui/kit/text.h"

#include <QStandardItemModel>
#include <QStyledItemDelegate>

namespace minikafka::ui {
namespace {

using Tone = ReceiptLine::Tone;

enum Role { WriteRole = Qt::UserRole, VerdictRole, ToneRole };

class ReceiptDelegate final : public QStyledItemDelegate {
public:
    ReceiptDelegate(const Theme& theme, QWidget* view) : QStyledItemDelegate(view), m_theme(theme), m_view(view) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {100, qRound((isNarrow() ? 37 : 21) * unit())};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = m_theme.colours();
        const auto tone = static_cast<Tone>(index.data(ToneRole).toInt());
        const QColor colour = colourOf(tone, colours);
        QRectF room = QRectF(option.rect).adjusted(17 * unit(), 0, -2, 0);
        room.setHeight(20 * unit());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const Canvas canvas{*painter, colours};
        canvas.drawBox(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -1.5), 5,
                       option.state.testFlag(QStyle::State_HasFocus) ? QPen(colours.link) : QPen(Qt::NoPen),
                       withAlpha(colour, tone == Tone::Lost ? 0.13 : 0));
        canvas.drawCircle({option.rect.left() + (8 * unit()), room.center().y()}, 3.2 * unit(), QPen(colour, 1.4),
                          tone == Tone::Open || tone == Tone::Refused ? QBrush() : colour);

        const QString write = index.data(WriteRole).toString();
        const QFont bold = Theme::font(12 * unit(), QFont::DemiBold);
        canvas.drawText(room, write, bold, colours.text);
        if (isNarrow())
            room.translate(0, 15 * unit());
        else
            room.setLeft(room.left()
                         + std::max(textWidth(write, bold) + 10, (write.startsWith('P') ? 150 : 128) * unit()));
        canvas.drawText(room, index.data(VerdictRole).toString(), tone == Tone::Lost ? bold : Theme::font(12 * unit()),
                        colour);
        painter->restore();
    }

private:
    [[nodiscard]] double unit() const { return m_view->width() >= 560 ? 1.25 : 1; }
    [[nodiscard]] bool isNarrow() const { return m_view->width() < 300; }

    const Theme& m_theme;
    QWidget* m_view;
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

ReceiptsView::ReceiptsView(const Theme& theme, QWidget* parent)
    : QListView(parent)
    , m_theme(theme)
    , m_rows(new QStandardItemModel(0, 1, this))
{
    setObjectName("bareList");
    setAccessibleName("What the producer was told");
    setModel(m_rows);
    setItemDelegate(new ReceiptDelegate(theme, this));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setResizeMode(Adjust);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void ReceiptsView::setLines(const std::vector<ReceiptLine>& lines)
{
    m_rows->setRowCount(static_cast<int>(lines.size()));
    for (std::size_t row = 0; row < lines.size(); ++row) {
        const ReceiptLine& line = lines[row];
        if (row < m_lines.size() && m_lines[row] == line)
            continue;
        const QString whole = toQt(line.write + ": " + line.verdict);
        m_rows->setItemData(m_rows->index(static_cast<int>(row), 0), {{Qt::DisplayRole, whole},
                                                                      {Qt::ToolTipRole, plainToolTip(whole)},
                                                                      {WriteRole, toQt(line.write)},
                                                                      {VerdictRole, toQt(line.verdict)},
                                                                      {ToneRole, static_cast<int>(line.tone)}});
    }
    m_lines = lines;
}

void ReceiptsView::paintEvent(QPaintEvent* event)
{
    QListView::paintEvent(event);
    if (!m_lines.empty())
        return;
    QPainter painter(viewport());
    const Canvas canvas{painter, m_theme.colours()};
    canvas.drawNote(viewport()->rect(), "Each answer to a write on a topic with replicas appears here.",
                    Theme::font(12), Qt::AlignCenter);
}

} // namespace minikafka::ui

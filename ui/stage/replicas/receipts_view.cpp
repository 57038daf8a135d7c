#include "ui/stage/replicas/receipts_view.h"

#include "ui/kit/text.h"

#include <QPainter>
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
        painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(colours.link) : QPen(Qt::NoPen));
        painter->setBrush(withAlpha(colour, tone == Tone::Lost ? 0.13 : 0));
        painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -1.5), 5, 5);
        painter->setPen(QPen(colour, 1.4));
        painter->setBrush(tone == Tone::Open || tone == Tone::Refused ? QBrush() : colour);
        painter->drawEllipse(QPointF(option.rect.left() + (8 * unit()), room.center().y()), 3.2 * unit(), 3.2 * unit());

        const auto draw = [&](Role role, QFont::Weight weight, const QColor& pen) {
            painter->setFont(Theme::font(12 * unit(), weight));
            painter->setPen(pen);
            const QFontMetricsF metrics(painter->font());
            const QString text = metrics.elidedText(index.data(role).toString(), Qt::ElideRight, room.width());
            painter->drawText(room, Qt::AlignVCenter, text);
            return metrics.horizontalAdvance(text);
        };
        const double taken = draw(WriteRole, QFont::DemiBold, colours.text);
        if (isNarrow())
            room.translate(0, 15 * unit());
        else
            room.setLeft(
                room.left()
                + std::max(taken + 10, (index.data(WriteRole).toString().startsWith('P') ? 150 : 128) * unit()));
        draw(VerdictRole, tone == Tone::Lost ? QFont::DemiBold : QFont::Normal, colour);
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
    return tone == Tone::Open   ? colours.muted
           : tone == Tone::Safe ? colours.good
           : tone == Tone::Lost ? colours.danger
                                : colours.warning;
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
    painter.setFont(Theme::font(12));
    painter.setPen(m_theme.colours().muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     "Each answer to a write on a topic with replicas appears here.");
}

} // namespace minikafka::ui

#include "ui/panels/files/bytes_view.h"

#include "ui/kit/tables.h"

#include <QMouseEvent>

namespace minikafka::ui {
namespace {

QColor fillOf(BatchField::Kind kind, const Colours& colours, double strength = 0)
{
    constexpr std::array<std::optional<std::uint32_t>, 7> hues{7, 0, 2, 4, 3, 1, std::nullopt};
    return colours.key(hues.at(static_cast<std::size_t>(kind)), strength);
}

} // namespace

class HexGrid final : public QWidget {
public:
    explicit HexGrid(const Theme& theme) : m_theme(theme) { setMouseTracking(true); }

    std::string bytes;
    std::vector<BatchField> fields;
    std::int64_t firstPosition = 0; ///< In the file.
    int current = -1;
    double scale = 1;
    QSize cell{21, 19};
    std::function<void(int)> pointedAt;

    void relayout()
    {
        cell = QSize(21, 19) * scale;
        m_marginWidth
            = 10 + qRound(8 * scale * static_cast<double>(QString::number(firstPosition + std::ssize(bytes)).size()));
        m_columns = static_cast<std::size_t>(std::max((width() - m_marginWidth) / cell.width() / 4 * 4, 4));
        setMinimumHeight(bytes.empty() ? 0 : rectOf(bytes.size() - 1).bottom() + 2);
        update();
    }

    [[nodiscard]] QRect rectOf(std::size_t byte) const
    {
        return {{m_marginWidth + (static_cast<int>(byte % m_columns) * cell.width()),
                 static_cast<int>(byte / m_columns) * cell.height()},
                cell};
    }

private:
    void resizeEvent(QResizeEvent* /*event*/) override { relayout(); }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        for (int index = 0; const BatchField& field : fields) {
            for (std::size_t byte = field.position; byte < endOf(field); ++byte) {
                if (rectOf(byte).contains(event->pos()))
                    return pointedAt(index);
            }
            ++index;
        }
    }

    void paintEvent(QPaintEvent* event) override
    {
        const Colours& colours = m_theme.colours();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const Canvas canvas{painter, colours};
        const QFont font = Theme::monoFont(12 * scale);
        for (int index = 0; const BatchField& field : fields) {
            const bool isCurrent = index++ == current;
            for (std::size_t first = field.position; first < endOf(field);) { // A piece of the field for each row.
                const std::size_t end = std::min(endOf(field), ((first / m_columns) + 1) * m_columns);
                canvas.drawBox(QRectF(rectOf(first).united(rectOf(end - 1))).adjusted(1, 1, -1, -1), 4,
                               isCurrent ? QPen(colours.text, 1.5) : Qt::NoPen, fillOf(field.kind, colours));
                first = end;
            }
        }
        for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
            const QRect place = rectOf(byte);
            if (place.bottom() < event->rect().top() || place.top() > event->rect().bottom())
                continue;
            const QString digits = QString("%1").arg(static_cast<unsigned char>(bytes[byte]), 2, 16, QChar('0'));
            canvas.write(place, Qt::AlignCenter, digits, font, colours.text);
            if (byte % m_columns == 0)
                canvas.write(QRect(0, place.top(), m_marginWidth - 7, cell.height()), Qt::AlignRight | Qt::AlignVCenter,
                             QString::number(firstPosition + static_cast<std::int64_t>(byte)), font, colours.muted);
        }
    }

    [[nodiscard]] std::size_t endOf(const BatchField& field) const
    {
        return std::min(field.position + field.size, bytes.size());
    }

    const Theme& m_theme;
    int m_marginWidth = 0;
    std::size_t m_columns = 16;
};

BytesView::BytesView(const Theme& theme) : m_theme(theme), m_grid(new HexGrid(theme))
{
    setUpScroller(m_scroller, "filesScroller", m_grid)->setAccessibleName("Bytes of the batch");
    m_scroller->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_list->setMouseTracking(true);
    layOut(this, extend(m_layout, {{m_scroller, 14}, {m_list, 11}}));

    m_grid->pointedAt = [this](int field) { m_list->setCurrentRow(field); };
    connect(m_list, &QListView::entered, this, [this](const QModelIndex& index) { m_list->setCurrentIndex(index); });
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        m_grid->current = row;
        m_grid->update();
        if (row >= 0 && row < std::ssize(m_grid->fields) && !m_grid->underMouse())
            m_scroller->ensureVisible(
                0, m_grid->rectOf(m_grid->fields[static_cast<std::size_t>(row)].position).center().y(), 0, 10);
    });
    connect(&theme, &Theme::changed, this, &BytesView::fillList);
}

void BytesView::setLook(bool isStacked, double scale)
{
    m_layout->setDirection(isStacked ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_grid->scale = scale;
    m_grid->relayout();
    m_list->setFont(Theme::monoFont(12 * scale));
    fillList();
}

void BytesView::showBatch(const Lookup& lookup)
{
    const std::int64_t position = lookup.bytes.empty() ? 0 : lookup.batches.back().position;
    if (lookup.bytes == m_grid->bytes && position == m_grid->firstPosition)
        return;
    m_grid->bytes = lookup.bytes;
    m_grid->fields = lookup.fields;
    m_grid->firstPosition = position;
    m_grid->relayout();
    fillList();
}

void BytesView::fillList()
{
    m_list->clear();
    for (const BatchField& field : m_grid->fields) {
        QPixmap chip(10, 10);
        chip.fill(fillOf(field.kind, m_theme.colours(), 0.35));
        QIcon icon(chip);
        icon.addPixmap(chip, QIcon::Selected);
        auto* item = new QListWidgetItem(icon, toQt(field.name) + ": " + oneLine(field.meaning), m_list);
        item->setSizeHint({0, m_grid->cell.height()});
        item->setToolTip(plainToolTip(item->text()));
    }
}

} // namespace minikafka::ui

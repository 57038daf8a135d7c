#include "ui/stage/panel/visitors_row.h"

#include "ui/kit/canvas.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

VisitorsRow::VisitorsRow(WindowModel& model) : m_model(model)
{
    setAccessibleName("Kafka clients");
    setScale(1);
    hide();
    connect(&model, &WindowModel::updated, this, &VisitorsRow::showSnapshot);
}

void VisitorsRow::setScale(double scale)
{
    m_scale = scale;
    setFixedHeight(qRound(24 * scale));
    update();
}

QString VisitorsRow::activityText(const wire::Visitor& visitor) const
{
    const bool hasSeveral = m_model.partitionCount() > 1;
    std::string text = visitor.isProducer ? "wrote " + counted(visitor.records, "record") : "fetched up to ";
    if (!visitor.isProducer) {
        for (bool isFirst = true; const auto& [partition, end] : visitor.ends)
            append(text, std::exchange(isFirst, false) ? "" : ", ", hasSeveral ? concat("P", partition, ": ") : "",
                   withCommas(end));
    } else if (hasSeveral) {
        group::Partitions written;
        for (const auto& [partition, end] : visitor.ends)
            written.insert({"", partition});
        append(text, " to ", group::partitionsText(written, ""));
    }
    return toQt(shortened(text, 60)) + (visitor.isConnected ? "" : " · gone");
}

void VisitorsRow::showSnapshot()
{
    const auto wanted
        = m_model.showsTopic() ? m_model.shown().visitors : std::vector<wire::Visitor>(); // The map has its own.
    if (std::exchange(m_shown, wanted) == wanted)
        return;
    QStringList lines;
    for (const wire::Visitor& visitor : std::span(m_shown).first(std::min<std::size_t>(m_shown.size(), 20)))
        lines << oneLine(visitor.client) + " " + activityText(visitor);
    setAccessibleDescription(lines.join('\n'));
    setToolTip(plainToolTip(lines.join('\n')));
    setVisible(!m_shown.empty());
    update();
}

void VisitorsRow::paintEvent(QPaintEvent* /*event*/)
{
    const Colours& colours = m_model.theme().colours();
    const QFont bold = Theme::font(12 * m_scale, QFont::DemiBold);
    const QFont plain = Theme::font(12 * m_scale);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Canvas canvas{painter, colours};

    double x = 1;
    for (std::size_t index = 0; index < m_shown.size(); ++index) {
        const wire::Visitor& visitor = m_shown[index];
        const QString name = QFontMetricsF(bold).elidedText(oneLine(visitor.client), Qt::ElideMiddle, 150 * m_scale);
        const QString activity = activityText(visitor);
        const double nameWidth = textWidth(name, bold);
        const QRectF pill(x, 1, nameWidth + textWidth(activity, plain) + (36 * m_scale), height() - 3);
        if (index > 0 && pill.right() > width() - (index + 1 < m_shown.size() ? 62 * m_scale : 0))
            return canvas.drawText(pill, QString("%1 more").arg(m_shown.size() - index), plain, colours.muted);

        const QColor colour = !visitor.isConnected ? colours.muted : visitor.isProducer ? colours.link : colours.good;
        const QPen border(withAlpha(colour, 0.5));
        canvas.drawBox(pill, pill.height() / 2, border, withAlpha(colour, visitor.isConnected ? 0.1 : 0));
        canvas.drawCircle({x + (11 * m_scale), pill.center().y()}, 3 * m_scale, border,
                          visitor.isConnected ? QBrush(colour) : QBrush());
        canvas.drawText(pill.adjusted(20 * m_scale, 0, 0, 0), name, bold, colour);
        canvas.drawText(pill.adjusted(nameWidth + (26 * m_scale), 0, 0, 0), activity, plain,
                        visitor.isConnected ? colours.text : colours.muted);
        x = pill.right() + (6 * m_scale);
    }
}

} // namespace minikafka::ui

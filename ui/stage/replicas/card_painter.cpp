// Draws the brokers' cards, left of their copies, and the line of words under the picture.
#include "ui/kit/text.h"
#include "ui/stage/replicas/copy_words.h"
#include "ui/stage/topic/scene.h"

#include <QPainter>

namespace minikafka::ui {
namespace {

void drawRemark(QPainter& painter, const QRectF& room, const Remark& remark, const QFont& font)
{
    painter.setFont(font);
    painter.setPen(remark.colour);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextDontClip,
                     QFontMetricsF(font).elidedText(remark.text, Qt::ElideRight, room.width()));
}

} // namespace

void paintBrokerCards(QPainter& painter, const Scene& scene)
{
    const Colours& colours = *scene.colours;
    const StageLayout& layout = scene.layout;
    const double unit = layout.unit;
    drawRemark(painter, {2 * unit, 0, layout.plotLeft - (4 * unit), layout.labels.height()},
               standingOf(*scene.topic, colours), scene.font(12, QFont::DemiBold));

    for (int index = 0; const CopyScene& row : scene.copies) {
        const BrokerInfo& broker = row.copy->info.broker;
        const CardLayout card = layout.cardOf(index++);
        Remark role = roleOf(broker, scene.partition, colours);
        const bool leads = scene.partition.leader == broker.id;
        painter.setPen(QPen(role.colour, (leads ? 2 : 1.2) * unit));
        painter.setBrush(leads ? mixed(colours.card, role.colour, 0.09) : colours.field);
        painter.drawRoundedRect(card.frame, 8 * unit, 8 * unit);

        drawRemark(painter, card.name, {QString(card.isLow ? "%1" : "Broker %1").arg(broker.id), colours.text},
                   scene.font(13, QFont::DemiBold));
        if (card.isLow)
            role.text.remove("follower, ").replace("stopped, out of sync", "stopped");
        drawRemark(painter, card.role, role, scene.font(11.5, QFont::DemiBold));
    }
}

void paintFootnote(QPainter& painter, const Scene& scene)
{
    const QRectF row = scene.layout.overview;
    drawRemark(painter,
               QRectF(QPointF(2 * scene.layout.unit, row.top()), QPointF(scene.layout.strip.right(), row.bottom())),
               {scene.footnote, scene.footnoteColour}, scene.font(11.5, QFont::DemiBold));
}

} // namespace minikafka::ui

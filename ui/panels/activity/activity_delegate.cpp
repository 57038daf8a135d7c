#include "ui/panels/activity/activity_delegate.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>

namespace minikafka::ui {
namespace {

constexpr int indent = 15;
constexpr int commandPitch = 14;
constexpr int gap = 13;

QFont commandFont()
{
    return Theme::monoFont(11);
}

QFont headlineFont()
{
    return Theme::font(13, QFont::DemiBold);
}

/// Wraps between words, or inside one that is too long, and draws the text if given a painter. Returns its height.
int wrap(const QString& text, const QFont& font, QRect room, QPainter* painter)
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTextDirection(Qt::LeftToRight);
    QTextLayout layout(text, font);
    layout.setTextOption(option);
    const int pitch = font.pixelSize() + 4;
    int height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine(), height += pitch) {
        line.setLineWidth(room.width());
        line.setPosition(QPointF(0, height));
    }
    layout.endLayout();
    if (painter)
        layout.draw(painter, room.topLeft());
    return height;
}

int widthOfTag(const QString& tag)
{
    return tag.isEmpty() ? 0 : QFontMetrics(Theme::font(11)).horizontalAdvance(tag) + 6;
}

} // namespace

ActivityDelegate::ActivityDelegate(WindowModel& window, const ActivityModel& activity, QListView* list)
    : QStyledItemDelegate(list)
    , m_window(window)
    , m_activity(activity)
    , m_list(list)
{
    connect(&activity, &ActivityModel::modelReset, this, [this] { m_heights.clear(); });
    connect(&activity, &ActivityModel::dataChanged, this, [this](const QModelIndex& index, const QModelIndex& last) {
        if (index != last || sizeHint({}, index).height() != m_list->visualRect(index).height())
            Q_EMIT sizeHintChanged(index);
    });
    connect(&window, &WindowModel::topicChanged, this, [this] { Q_EMIT sizeHintChanged({}); });
}

int ActivityDelegate::textWidth() const
{
    return m_list->viewport()->width() - indent - 3;
}

/// Names the event's origin, and its topic if that topic is not on stage.
QString ActivityDelegate::tagOf(const ActivityEntry& entry) const
{
    QStringList parts;
    if (!entry.topic.empty() && entry.topic != m_window.topicName()
        && entry.narration.headline.find(entry.topic) == std::string::npos)
        parts << oneLine(shortened(entry.topic, 10));
    if (isOutside(entry.origin))
        parts << (entry.origin == Origin::Http ? "HTTP" : "Kafka");
    return parts.join(" · ");
}

ActivityDelegate::Heights ActivityDelegate::heightsOf(const QModelIndex& index) const
{
    const ActivityEntry& entry = m_activity.entryAt(index.row());
    const QString tag = tagOf(entry);
    const std::size_t inputs
        = qHashMulti(0, textWidth(), tag, std::hash<std::string>()(entry.narration.headline),
                     std::hash<std::string>()(entry.narration.sentence), static_cast<int>(m_activity.shell()),
                     m_activity.baseUrl().size(), m_activity.showsConsole());
    if (m_heights.size() > 2 * Journal::maxEntries)
        m_heights.erase(m_heights.begin());
    auto& [known, heights] = m_heights[entry.id];
    if (std::exchange(known, inputs) != inputs) {
        heights.headline
            = wrap(index.data().toString(), headlineFont(), {0, 0, textWidth() - widthOfTag(tag), 0}, nullptr) + 2;
        heights.sentence = wrap(index.data(ActivityModel::SentenceRole).toString(), Theme::font(12),
                                {0, 0, textWidth(), 0}, nullptr);
        heights.command
            = m_activity.hasCommand(entry) ? (commandPitch * static_cast<int>(commandLines(index).size())) + 9 : 0;
    }
    return heights;
}

QSize ActivityDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const
{
    const Heights heights = heightsOf(index);
    return {1, heights.headline + heights.sentence + (heights.command > 0 ? heights.command + 4 : 0) + gap};
}

QRect ActivityDelegate::commandRect(const QModelIndex& index) const
{
    if (!index.isValid() || !m_activity.hasCommand(m_activity.entryAt(index.row())))
        return {};
    const Heights heights = heightsOf(index);
    return {indent - 2, m_list->visualRect(index).top() + heights.headline + heights.sentence + 4, textWidth() + 2,
            heights.command};
}

/// Breaks the command into at most three lines. The start of the URL is shown as "…", but is copied in full.
QStringList ActivityDelegate::commandLines(const QModelIndex& index) const
{
    QString command = oneLine(index.data(ActivityModel::CommandRole).toString().left(300).toStdString());
    command.replace(toQt(m_activity.baseUrl() + "/topics"), "…");
    const QFontMetrics metrics(commandFont());
    const int room = textWidth() - 11;
    static const QRegularExpression breakPoint("(?<=[?&,| ])");
    QStringList lines;
    while (lines.size() < 2 && metrics.horizontalAdvance(command) > room) {
        const qsizetype fitting = metrics.elidedText(command, Qt::ElideRight, room).size();
        const qsizetype beforeBody = command.indexOf(" -d ");
        const qsizetype natural
            = beforeBody > 0 && beforeBody <= fitting ? beforeBody : command.lastIndexOf(breakPoint, fitting);
        const qsizetype cut = natural > fitting / 3 ? natural : fitting;
        lines << command.left(cut);
        command = command.mid(cut);
    }
    return lines << metrics.elidedText(command, Qt::ElideRight, room);
}

void ActivityDelegate::setCopied(std::uint64_t entryId)
{
    m_copied = entryId;
    m_list->viewport()->update();
}

void ActivityDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Colours& colours = m_window.theme().colours();
    const ActivityEntry& entry = m_activity.entryAt(index.row());
    const int top = option.rect.top();
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);

    // A dot for an action, in its group's colour; a triangle for trouble.
    painter->setPen(Qt::NoPen);
    if (entry.tone == ActivityEntry::Tone::Normal) {
        painter->setBrush(entry.group ? m_window.colourOf(*entry.group) : colours.text);
        painter->drawEllipse(QPointF(4.5, top + 8.5), 4, 4);
    } else {
        painter->setBrush(entry.tone == ActivityEntry::Tone::Problem ? colours.warning : colours.danger);
        painter->drawPolygon(QPolygonF({{5, top + 3.0}, {0, top + 13.0}, {10, top + 13.0}}));
    }

    const QString tag = tagOf(entry);
    painter->setPen(colours.text);
    wrap(index.data().toString(), headlineFont(), {indent, top, textWidth() - widthOfTag(tag), 0}, painter);
    painter->setPen(colours.muted);
    wrap(index.data(ActivityModel::SentenceRole).toString(), Theme::font(12),
         {indent, top + heightsOf(index).headline, textWidth(), 0}, painter);
    painter->setFont(Theme::font(11));
    painter->drawText(QRect(indent, top, textWidth(), 17), Qt::AlignRight | Qt::AlignVCenter, tag);

    if (m_activity.hasCommand(entry))
        paintCommand(*painter, index, option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus));
    painter->restore();
}

void ActivityDelegate::paintCommand(QPainter& painter, const QModelIndex& index, bool isActive) const
{
    const Colours& colours = m_window.theme().colours();
    QRect box = commandRect(index);
    painter.setPen(isActive ? QPen(colours.outline) : QPen(Qt::NoPen));
    painter.setBrush(colours.field);
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    box.adjust(7, 0, -6, 0);

    painter.setFont(commandFont());
    painter.setPen(colours.text);
    for (int top = 4; const QString& line : commandLines(index)) {
        painter.drawText(QRect(box.left(), box.top() + top, box.width() + 6, commandPitch), Qt::AlignVCenter, line);
        top += commandPitch;
    }

    const bool isCopied = m_copied == m_activity.entryAt(index.row()).id;
    if (isActive || isCopied) {
        painter.setFont(Theme::font(11, QFont::DemiBold));
        const QString word = isCopied ? " Copied" : " Copy";
        const QRect place = painter.boundingRect(box.adjusted(0, 4, 0, 0), Qt::AlignRight, word);
        painter.fillRect(place, colours.field);
        painter.setPen(isCopied ? colours.good : colours.link);
        painter.drawText(place, Qt::AlignRight, word);
    }
}

} // namespace minikafka::ui

#include "ui/panels/topics/topics_panel.h"

#include "core/base/text/text.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/tables.h"
#include "ui/kit/text.h"
#include "ui/panels/topics/topic_dialogs.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace minikafka::ui {
namespace {

class TopicDelegate final : public QStyledItemDelegate {
public:
    TopicDelegate(const Theme& theme, QObject* parent) : QStyledItemDelegate(parent), m_theme(theme) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {60, 31}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = m_theme.colours();
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (isSelected || option.state.testFlag(QStyle::State_MouseOver)) {
            const bool hasKeys = option.state.testFlag(QStyle::State_HasFocus)
                                 && option.state.testFlag(QStyle::State_KeyboardFocusChange);
            painter->setPen(hasKeys ? QPen(colours.link) : QPen(Qt::NoPen));
            painter->setBrush(isSelected ? colours.selection : colours.border);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), 7, 7);
        }

        const bool isOffline = index.data(TopicListModel::OfflineRole).toBool();
        const QString count = isOffline ? "offline" : number(index.data(TopicListModel::RecordCountRole).toLongLong());
        QRect room = option.rect.adjusted(8, 0, -8, 0);
        painter->setFont(Theme::font(12));
        painter->setPen(isOffline ? colours.danger : colours.muted);
        painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter, count);
        room.setWidth(room.width() - painter->fontMetrics().horizontalAdvance(count) - 6);
        painter->setFont(Theme::font(13, isSelected ? QFont::DemiBold : QFont::Normal));
        painter->setPen(colours.text);
        painter->drawText(room, Qt::AlignVCenter,
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, room.width()));
        painter->restore();
    }

private:
    const Theme& m_theme;
};

} // namespace

TopicsPanel::TopicsPanel(WindowModel& model)
    : m_model(model)
    , m_topics(new TopicListModel(this))
    , m_new(addCommand(this, "&New topic…", QKeySequence::New, "New topic", [this] { askForNewTopic(this, m_model); }))
    , m_grow(addCommand(this, "&Add partitions…", {}, "Give the topic more partitions",
                        [this] { askForMorePartitions(this, m_model); }))
    , m_replicate(addCommand(this, "Add &replicas…", {}, "Keep copies of the topic on other brokers",
                             [this] { askForMoreReplicas(this, m_model); }))
    , m_delete(addCommand(this, "&Delete topic…", {}, {}, [this] { askToDeleteTopic(); }))
{
    auto* heading = new ElidedLabel("TOPICS", "muted", Theme::font(11, QFont::DemiBold));
    QPushButton* add = buttonFor(m_new, "+", "quiet");
    add->setAccessibleName("New topic");
    add->setStyleSheet("font-size: 17px");
    QBoxLayout* top = makeRow({{heading, 1}, add});
    top->setContentsMargins(8, 4, 0, 0);

    setUpBareList(m_list, "Topics", new TopicDelegate(model.theme(), this));
    m_list->setModel(m_topics);
    m_list->setUniformItemSizes(true);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addActions(actions());
    m_picker->setModel(m_topics);
    m_picker->setFixedWidth(150);
    addCommand(m_picker, "Next topic", {"Ctrl+PgDown"}, {}, [this] { turn(1); });
    addCommand(m_picker, "Previous topic", {"Ctrl+PgUp"}, {}, [this] { turn(-1); });

    layOut(this, makeColumn({top, {m_list, 1}}, 2));
    setFixedWidth(156);

    const auto choose = [this](int row) {
        if (!m_isUpdating && row >= 0)
            m_model.selectTopic(m_topics->nameAt(row));
    };
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [choose](const QModelIndex& current) { choose(current.row()); });
    connect(m_picker, &QComboBox::activated, this, choose);
    connect(m_picker, &QComboBox::activated, this, &TopicsPanel::chosen);
    connect(m_list, &QListView::clicked, this, &TopicsPanel::chosen);
    connect(&model, &WindowModel::updated, this, &TopicsPanel::showSnapshot);
    showSnapshot();
}

std::optional<std::string> TopicsPanel::topicAt(QPoint point) const
{
    if (!isVisible() || !rect().contains(mapFromGlobal(point)))
        return std::nullopt;
    const QModelIndex index = m_list->indexAt(m_list->viewport()->mapFromGlobal(point));
    return index.isValid() ? m_topics->nameAt(index.row()) : "";
}

void TopicsPanel::askToDeleteTopic()
{
    const std::string name = m_model.topicName();
    const Question question{
        QString("Delete topic %1?").arg(oneLine(shortened(name, 40))),
        toQt(concat(
            "This removes its ", counted(m_model.topic()->info.total().recordCount, m_model.topic()->info.unit()),
            " and every group's commit on it from the ", m_model.features().hasFiles ? "disk." : "real cluster.",
            m_model.snapshot().sandbox ? "" : " It cannot be undone.")),
        "Delete"};
    askToDestroy(this, question, [this, name] { m_model.run(Command{command::DeleteTopic{}, name}); });
}

void TopicsPanel::turn(int rows)
{
    if (const int count = m_topics->rowCount(); count > 0) {
        m_list->setCurrentIndex(m_topics->index((m_list->currentIndex().row() + rows + count) % count));
        Q_EMIT chosen();
    }
}

void TopicsPanel::showSnapshot()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    m_topics->setTopics(m_model.snapshot().topics);
    m_new->setEnabled(m_model.features().isOpen);
    m_replicate->setVisible(m_model.features().hasBrokerControls);
    const bool isPlain = m_model.features().hasFiles && !m_model.hasSegments(); // A plain topic is a single file.
    m_grow->setEnabled(m_model.isTopicUsable() && !isPlain && m_model.isUsersTopic()
                       && m_model.partitionCount() < limits::maxPartitionsInTopic);
    m_replicate->setEnabled(m_model.isTopicUsable() && m_model.hasSegments() && m_model.isUsersTopic()
                            && m_model.topic()->info.replicaCount() < maxBrokers);
    m_delete->setEnabled(m_model.isUsersTopic());

    // Move the selection only when the topic on stage changes. Just after a click, the snapshot still shows the old
    // topic.
    const int row = m_topics->rowOf(m_model.topicName());
    if (std::exchange(m_shown, m_model.topicName()) != m_model.topicName() || !m_list->currentIndex().isValid())
        m_list->setCurrentIndex(m_topics->index(row));
    if (m_picker->currentIndex() != row)
        m_picker->setCurrentIndex(row);
}

} // namespace minikafka::ui

#include "ui/panels/topics/topics_panel.h"

#include "ui/kit/tables.h"

#include <QScopedValueRollback>

namespace minikafka::ui {
namespace {

class TopicDelegate final : public CanvasDelegate {
public:
    using CanvasDelegate::CanvasDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {60, 31}; }

    void draw(const Canvas& canvas, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colours& colours = canvas.colours;
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        if (isSelected || option.state.testFlag(QStyle::State_MouseOver)) {
            const bool hasKeys = option.state.testFlag(QStyle::State_HasFocus)
                                 && option.state.testFlag(QStyle::State_KeyboardFocusChange);
            canvas.drawBox(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), 7,
                           hasKeys ? QPen(colours.link) : Qt::NoPen, isSelected ? colours.selection : colours.border);
        }

        const bool isOffline = index.data(TopicListModel::OfflineRole).toBool();
        const QString count = isOffline ? "offline" : number(index.data(TopicListModel::RecordCountRole).toLongLong());
        QRect room = option.rect.adjusted(8, 0, -8, 0);
        canvas.write(room, Qt::AlignRight | Qt::AlignVCenter, count, Theme::font(12),
                     isOffline ? colours.danger : colours.muted);
        room.setWidth(room.width() - canvas.painter.fontMetrics().horizontalAdvance(count) - 6);
        const QFont font = Theme::font(13, isSelected ? QFont::DemiBold : QFont::Normal);
        const QString name = QFontMetrics(font).elidedText(index.data().toString(), Qt::ElideMiddle, room.width());
        canvas.write(room, Qt::AlignVCenter, name, font, colours.text);
    }
};

} // namespace

TopicsPanel::TopicsPanel(WindowModel& model) : m_model(model)
{
    auto* heading = new ElidedLabel("TOPICS", "muted", Theme::font(11, QFont::DemiBold));
    QPushButton* add = withName(buttonFor(m_new, "+", "quiet"), "New topic");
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
    const auto open = [this] {
        m_model.setStageKind(StageKind::Topic);
        Q_EMIT chosen();
    };
    connect(m_picker, &QComboBox::activated, this, open);
    connect(m_list, &QListView::clicked, this, open);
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

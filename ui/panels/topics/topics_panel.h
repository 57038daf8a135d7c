// The list of topics. Its actions, New topic and Delete topic, are in the File menu.
#pragma once

#include "ui/panels/topics/topic_dialogs.h"
#include "ui/panels/topics/topic_list_model.h"

#include <QListView>

namespace minikafka::ui {

class TopicsPanel final : public QWidget {
    Q_OBJECT

public:
    explicit TopicsPanel(WindowModel& model);

    /// The same list as a drop-down, for a window too narrow for the panel. The caller places it.
    [[nodiscard]] QComboBox* picker() const { return m_picker; }

    [[nodiscard]] QAction* growAction() const { return m_grow; }
    /// Next topic and Previous topic. They work while presenting, when the list is hidden.
    [[nodiscard]] QList<QAction*> turnActions() const { return m_picker->actions(); }
    /// The topic at `point`, in screen coordinates. Nothing outside the list, and an empty name below its last topic.
    [[nodiscard]] std::optional<std::string> topicAt(QPoint point) const;

Q_SIGNALS:
    /// The user has picked a topic. It may be the topic that was already on stage.
    void chosen();

private:
    void askToDeleteTopic();
    void turn(int rows);
    void showSnapshot();

    WindowModel& m_model;
    TopicListModel* m_topics = new TopicListModel(this);
    QListView* m_list = new QListView;
    QComboBox* m_picker = withName(new ElidedComboBox(this), "Topic");
    QAction* m_new
        = addCommand(this, "&New topic…", QKeySequence::New, "New topic", [this] { askForNewTopic(this, m_model); });
    QAction* m_grow = addCommand(this, "&Add partitions…", {}, "Give the topic more partitions",
                                 [this] { askForMorePartitions(this, m_model); });
    QAction* m_replicate = addCommand(this, "Add r&eplicas…", {}, "Raise the replication factor",
                                      [this] { askForMoreReplicas(this, m_model); });
    QAction* m_delete = addCommand(this, "&Delete topic…", {}, {}, [this] { askToDeleteTopic(); });
    bool m_isUpdating = false;
    std::string m_shown;
};

} // namespace minikafka::ui

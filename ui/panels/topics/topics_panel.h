// The list of topics. Its actions, New topic and Delete topic, are in the File menu.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"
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
    TopicListModel* m_topics;
    QListView* m_list = new QListView;
    QComboBox* m_picker = withName(new ElidedComboBox(this), "Topic");
    QAction* m_new;
    QAction* m_grow;
    QAction* m_replicate;
    QAction* m_delete;
    bool m_isUpdating = false;
    std::string m_shown;
};

} // namespace minikafka::ui

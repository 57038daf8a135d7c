// The topics of a real cluster, each with a box that the teacher ticks to let guests use it.
#pragma once

#include "ui/kit/widgets.h"

#include <map>

#include <QLineEdit>
#include <QListWidget>

namespace minikafka::ui {

class TopicPicker final : public QWidget {
    Q_OBJECT

public:
    TopicPicker();

    /// Each topic, and whether it is shared.
    void setTopics(const std::map<std::string, bool>& topics);

Q_SIGNALS:
    void toggled(const QString& topic, bool isShared);

private:
    void applyFilter();

    ElidedLabel* m_title = withName(new ElidedLabel, "Shared topics");
    QLineEdit* m_filter = withName(new QLineEdit, "Find a topic");
    QListWidget* m_list = withName(new QListWidget, "Topics for guests");
};

} // namespace minikafka::ui

// The topics of a real cluster, each with a box that the teacher ticks to let guests use it.
#pragma once

#include "ui/kit/widgets.h"

#include <map>

class QLineEdit;
class QListWidget;

namespace minikafka::ui {

class TopicPicker final : public QWidget {
    Q_OBJECT

public:
    explicit TopicPicker(QWidget* parent = nullptr);

    /// Each topic, and whether it is shared.
    void setTopics(const std::map<std::string, bool>& topics);

Q_SIGNALS:
    void toggled(const QString& topic, bool isShared);

private:
    void applyFilter();

    ElidedLabel* m_title;
    QLineEdit* m_filter;
    QListWidget* m_list;
};

} // namespace minikafka::ui

// Imports a file that is dropped on the window. Dropped on a topic in the list, it goes to that topic. Below the list,
// it goes to a new topic. Anywhere else, it goes to the topic on stage.
#pragma once

#include "ui/model/window_model.h"

#include <QLabel>

namespace minikafka::ui {

class TopicsPanel;
class TransferBar;

class FileDrops final : public QObject {
    Q_OBJECT

public:
    FileDrops(WindowModel& model, TopicsPanel& topics, TransferBar& transfers, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// An empty name means a new topic.
    [[nodiscard]] std::string topicAt(QPoint inWindow) const;

    WindowModel& m_model;
    TopicsPanel& m_topics;
    TransferBar& m_transfers;
    QWidget* m_window;
    QLabel* m_hint;
};

} // namespace minikafka::ui

// Takes a file that is dropped on the window: on a topic in the list for that topic, below them for a new one, and
// anywhere else for the one on stage.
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
    /// Empty for a new one.
    [[nodiscard]] std::string topicAt(QPoint inWindow) const;

    WindowModel& m_model;
    TopicsPanel& m_topics;
    TransferBar& m_transfers;
    QWidget* m_window;
    QLabel* m_hint;
};

} // namespace minikafka::ui

// Imports a file that is dropped on the window. Dropped on a topic in the list, it goes to that topic. Below the list,
// it goes to a new topic. Anywhere else, it goes to the topic on stage.
#pragma once

#include "ui/panels/data/transfer_bar.h"
#include "ui/panels/topics/topics_panel.h"

namespace minikafka::ui {

class FileDrops final : public QObject {
public:
    FileDrops(WindowModel& model, TopicsPanel& topics, TransferBar& transfers, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    WindowModel& m_model;
    TopicsPanel& m_topics;
    TransferBar& m_transfers;
    QWidget* m_window;
    QLabel* m_hint = withName(new QLabel(m_window), "Drop hint");
};

} // namespace minikafka::ui

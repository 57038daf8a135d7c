// Activity: what happened, from any source, with the curl command to copy.
#pragma once

#include "ui/activity/activity_delegate.h"

#include <QActionGroup>
#include <QTimer>

namespace minikafka::ui {

class ActivityPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ActivityPanel(WindowModel& model, QWidget* parent = nullptr);

    [[nodiscard]] Shell shell() const { return m_activity->shell(); }
    void setShell(Shell shell);

private:
    void take(const std::vector<ActivityEntry>& entries);
    void copyCommand(const QModelIndex& index);

    WindowModel& m_model;
    ActivityModel* m_activity;
    QListView* m_list;
    ActivityDelegate* m_delegate;
    QActionGroup* m_shells;
    QTimer m_copiedTimer;
};

} // namespace minikafka::ui

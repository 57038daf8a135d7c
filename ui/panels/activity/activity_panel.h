// Activity: what happened, from any source, with the curl command or the console line to copy.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"
#include "ui/panels/activity/activity_model.h"

#include <QListView>
#include <QTimer>

namespace minikafka::ui {

class ActivityDelegate;

class ActivityPanel final : public QWidget {
    Q_OBJECT

public:
    explicit ActivityPanel(WindowModel& model);

    [[nodiscard]] Shell shell() const { return m_activity->shell(); }
    [[nodiscard]] bool showsConsole() const { return m_activity->showsConsole(); }
    void setSpelling(Shell shell, bool showsConsole);
    [[nodiscard]] QAction* saveAction() const { return m_save; }

Q_SIGNALS:
    void shellChanged(minikafka::Shell shell);

private:
    QLayout* makeFooter();
    void take(const std::vector<ActivityEntry>& entries);
    void copyCommand(const QModelIndex& index);

    WindowModel& m_model;
    ActivityModel* m_activity = new ActivityModel(this);
    QListView* m_list = new QListView;
    ActivityDelegate* m_delegate;
    QAction* m_save = nullptr;
    QPushButton* m_spelling = nullptr;
    QTimer m_copiedTimer;
};

} // namespace minikafka::ui

// Shows whether a real cluster answers, and whether we may write to it. It also asks the user to confirm a reset of
// offsets. Its actions go in the File menu.
#pragma once

#include "ui/kit/banner.h"
#include "ui/model/window_model.h"

#include <QSettings>

namespace minikafka::ui {

class ClusterSwitch final : public QPushButton {
    Q_OBJECT

public:
    ClusterSwitch(WindowModel& model, Banner& banner, QSettings& settings);

Q_SIGNALS:
    /// The user wants the data folder back.
    void left();

private:
    void askToConnect();
    void flipWrites();
    void askToReset(const std::shared_ptr<const ResetPlan>& plan);
    void showSnapshot();
    void showProblem();
    void showUnusedProperties();

    WindowModel& m_model;
    Banner& m_banner;
    QSettings& m_settings;
    QAction* m_writes;
    QAction* m_leave;
    std::shared_ptr<const ResetPlan> m_asked;
    QString m_problem;
    QString m_unused;
};

} // namespace minikafka::ui

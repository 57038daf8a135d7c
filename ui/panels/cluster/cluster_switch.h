// While the window is in front of a real cluster: which one, whether it answers, and whether we may write to it. Its
// actions go in the File menu. It also asks before a reset.
#pragma once

#include "ui/kit/banner.h"
#include "ui/model/window_model.h"

#include <QPushButton>
#include <QSettings>

namespace minikafka::ui {

class ClusterSwitch final : public QPushButton {
    Q_OBJECT

public:
    ClusterSwitch(WindowModel& model, Banner& banner, QSettings& settings, QWidget* parent = nullptr);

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

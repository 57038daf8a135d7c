// The controls of the service on stage. This panel replaces the Consumer panel while the pipeline is shown.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"
#include "ui/panels/services/service_dialog.h"

namespace minikafka::ui {

class ServicePanel final : public Card {
public:
    explicit ServicePanel(WindowModel& model);

    /// Start, Stop, Crash, Freeze and Plan, for this panel's row or the presenter's.
    [[nodiscard]] QList<QPushButton*> makeButtons() const;

    /// What has no button in the presenter's row.
    [[nodiscard]] QList<QAction*> moreActions() const
    {
        return {m_add, m_settings->menuAction(), m_readers->menuAction()};
    }

private:
    using Act = command::ActOnService::Act;

    void fillPlanMenu();
    void fillSettingsMenu();
    void addReader(Isolation isolation);
    void act(Act act);
    [[nodiscard]] const InstanceCard* instanceInTransaction() const;
    void showSnapshot();
    void showChoices();

    WindowModel& m_model;
    QComboBox* m_services = withName(new ElidedComboBox, "Service");
    QComboBox* m_instances = withName(new ElidedComboBox, "Instance");
    QAction* m_add = addCommand(this, "&Add service…", {}, "Start a program that reads one topic and writes another",
                                [this] { askForNewService(this, m_model); });
    QAction* m_start
        = addCommand(this, "&Start service", {}, "Start what does not run. A frozen instance gets a successor",
                     [this] { act(Act::Start); });
    QAction* m_stop = addCommand(this, "Sto&p service", {}, "It finishes its batch, and leaves its group",
                                 [this] { act(Act::Stop); });
    QAction* m_crash = addCommand(this, "&Crash service", {}, "It dies now, and forgets all that it has in memory",
                                  [this] { act(Act::Crash); });
    QAction* m_freeze = addToggle(this, "&Freeze service", "It stands still, until it is thawed",
                                  [this] { act(m_freeze->isChecked() ? Act::Freeze : Act::Thaw); });
    ChoiceMenu* m_plan = new ChoiceMenu("Plan a fa&ult", this);
    ChoiceMenu* m_settings = new ChoiceMenu("Service se&ttings", this);
    QMenu* m_readers = new QMenu("Add a &reader of the output", this);
    QAction* m_abort = nullptr;
};

} // namespace minikafka::ui

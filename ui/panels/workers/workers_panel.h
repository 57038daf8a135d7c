// The controls of a share group: its workers, and the records that they hold. This panel replaces the Consumer panel
// while a share group is selected.
#pragma once

#include "ui/panels/consumer/groups.h"

namespace minikafka::ui {

class WorkersPanel final : public Card {
public:
    /// `newGroup` and `rewind` are the Consumer panel's. This panel shows them too.
    WorkersPanel(WindowModel& model, QAction* newGroup, QMenu* rewind);

    /// Add worker, Acquire, Accept, Release, Reject and Crash, for this panel's rows or the presenter's.
    [[nodiscard]] QList<QPushButton*> makeButtons() const;
    [[nodiscard]] QAction* newShareGroupAction() const { return m_newShareGroup; }
    /// What has no button in the presenter's row.
    [[nodiscard]] QList<QAction*> moreActions() const
    {
        return {m_more->menuAction(), m_settings->menuAction(), m_newShareGroup};
    }

private:
    using Act = command::ActOnMember::Act;

    QAction* addAnswer(const QString& text, const QString& toolTip, AcknowledgeType type);
    /// The record that Accept would answer for: the selected one, the first that was acquired by hand, or the selected
    /// worker's.
    [[nodiscard]] std::optional<HeldRecords> target() const;
    void showSnapshot();

    WindowModel& m_model;
    QAction* m_newShareGroup = new QAction("New share gr&oup…", this);
    QAction* m_add
        = addCommand(this, "Add &worker", {}, "Start a worker that takes one record at a time, and accepts it", [this] {
              m_model.run(command::AddWorkers{}, groupToUse(m_model));
              m_model.selectMember({});
          });
    QAction* m_acquire = addCommand(this, "Ac&quire", {}, "Take the next available record by hand, and lock it",
                                    [this] { m_model.run(command::Acquire{}, groupToUse(m_model)); });
    QAction* m_accept = addAnswer("&Accept", "Say that the record is done", AcknowledgeType::Accept);
    QAction* m_release
        = addAnswer("&Release", "Give the record back, so that it is delivered again", AcknowledgeType::Release);
    QAction* m_reject
        = addAnswer("Re&ject", "Say that the record can never be done, which archives it", AcknowledgeType::Reject);
    QAction* m_renew = addAnswer("Re&new the lock", "Ask for more time for the record", AcknowledgeType::Renew);
    QAction* m_crash
        = addCommand(this, "&Crash worker", {}, "It dies, and its record stays locked until the lock runs out",
                     [this] { actOnSelectedMember(m_model, Act::Crash); });
    QAction* m_stop = addCommand(this, "&Stop worker", {}, "It releases its record, and leaves",
                                 [this] { actOnSelectedMember(m_model, Act::Stop); });
    QAction* m_freeze = addToggle(this, "&Freeze worker", "It stands still, but its lock keeps running", [this] {
        actOnSelectedMember(m_model, m_freeze->isChecked() ? Act::Freeze : Act::Thaw);
    });
    QMenu* m_slow = new QMenu("S&low worker", this);
    QMenu* m_more = new QMenu("This worker", this);
    QMenu* m_settings;
};

} // namespace minikafka::ui

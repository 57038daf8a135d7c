// The controls of the selected group's members. This panel replaces the Consumer panel while the board is on stage.
#pragma once

#include "ui/panels/consumer/groups.h"

namespace minikafka::ui {

class MembersPanel final : public Card {
public:
    /// `newGroup` and `rewind` are the Consumer panel's. This panel shows them too.
    MembersPanel(WindowModel& model, QAction* newGroup, QMenu* rewind);

    /// Add member, Stop, Crash and Freeze, for this panel's row or the presenter's.
    [[nodiscard]] QList<QPushButton*> makeButtons() const;
    [[nodiscard]] QMenu* settingsMenu() const { return m_settings; }

private:
    using Act = command::ActOnMember::Act;

    void arrange(QAction* newGroup, QMenu* rewind);
    void showSnapshot();

    WindowModel& m_model;
    QAction* m_add = addCommand(this, "&Add member", {"Ctrl+Shift+A"},
                                "Start a consumer that joins the group, and gets its share of the partitions", [this] {
                                    m_model.run(command::AddMembers{}, groupToUse(m_model));
                                    m_model.selectMember({});
                                    m_model.closePartition();
                                });
    QAction* m_stop = addCommand(this, "&Stop member", {}, "It commits, and tells the coordinator that it leaves",
                                 [this] { actOnSelectedMember(m_model, Act::Stop); });
    QAction* m_restart
        = addCommand(this, "&Restart member", {}, "It stops, and starts again with the same name a few seconds later",
                     [this] { actOnSelectedMember(m_model, Act::Restart); });
    QAction* m_crash
        = addCommand(this, "&Crash member", {}, "It dies without a word, and is missed when its session runs out",
                     [this] { actOnSelectedMember(m_model, Act::Crash); });
    QAction* m_freeze
        = addToggle(this, "&Freeze member", "It stands still, heartbeat and all, until it is thawed",
                    [this] { actOnSelectedMember(m_model, m_freeze->isChecked() ? Act::Freeze : Act::Thaw); });
    QMenu* m_slow = new QMenu("S&low member", this);
    QMenu* m_settings;
};

} // namespace minikafka::ui

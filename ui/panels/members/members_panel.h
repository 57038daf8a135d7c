// The controls of the selected group's members. It stands in for the Consumer panel while the board is on stage.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class MembersPanel final : public Card {
    Q_OBJECT

public:
    /// What it shares with the Consumer panel.
    struct Shared {
        QAction* newGroup;
        QMenu* rewind;
    };

    MembersPanel(WindowModel& model, Shared shared, QWidget* parent = nullptr);

    /// Add member, Stop, Crash and Freeze, for this panel's row or the presenter's.
    [[nodiscard]] QList<QPushButton*> makeButtons() const;
    [[nodiscard]] QMenu* settingsMenu() const { return m_settings; }

private:
    void arrange(Shared shared);
    void act(command::ActOnMember::Act act, std::optional<Milliseconds> processing = {});
    void showSnapshot();
    void showMembers();

    WindowModel& m_model;
    QComboBox* m_members;
    QAction* m_add;
    QAction* m_stop;
    QAction* m_crash;
    QAction* m_freeze;
    QMenu* m_slow;
    QMenu* m_settings;
    QStringList m_listed;
};

} // namespace minikafka::ui

// The controls of the selected group's members. This panel replaces the Consumer panel while the board is on stage.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

#include <QMenu>

namespace minikafka::ui {

class MembersPanel final : public Card {
    Q_OBJECT

public:
    /// The Consumer panel's controls that this panel shows too.
    struct Shared {
        QAction* newGroup;
        QMenu* rewind;
    };

    MembersPanel(WindowModel& model, Shared shared);

    /// Add member, Stop, Crash and Freeze, for this panel's row or the presenter's.
    [[nodiscard]] QList<QPushButton*> makeButtons() const;
    [[nodiscard]] QMenu* settingsMenu() const { return m_settings; }

private:
    using Act = command::ActOnMember::Act;

    void arrange(Shared shared);
    void act(Act act, std::optional<Milliseconds> processing = {});
    void showSnapshot();
    void showMembers();

    WindowModel& m_model;
    QComboBox* m_members = withName(new ElidedComboBox, "Member");
    QAction* m_add;
    QAction* m_stop;
    QAction* m_crash;
    QAction* m_freeze;
    QMenu* m_slow = new QMenu("S&low member", this);
    QMenu* m_settings;
    QStringList m_listed;
};

} // namespace minikafka::ui

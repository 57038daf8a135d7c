// The controls of the selected group's consumer. Its actions are the Consumer menu's.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/panels/consumer/groups.h"

#include <QSpinBox>

namespace minikafka::ui {

class ConsumerPanel final : public Card {
public:
    explicit ConsumerPanel(WindowModel& model);

    [[nodiscard]] QAction* consumeAction() const { return m_consume; }
    [[nodiscard]] QAction* commitAction() const { return m_commit; }
    [[nodiscard]] QAction* crashAction() const { return m_crash; }
    [[nodiscard]] QAction* newGroupAction() const { return m_newGroup; }
    [[nodiscard]] QMenu* rewindMenu() const { return m_rewindMenu; }
    [[nodiscard]] QAction* keepAction() const { return m_keep; }
    [[nodiscard]] QMenu* behaviourMenu() const { return m_behaviour; }

private:
    void addMenus();
    void arrange();
    [[nodiscard]] std::string group() const { return groupToUse(m_model); }
    void applyPace();
    void showSnapshot();

    WindowModel& m_model;
    QComboBox* m_groups = makeGroupBox(m_model);
    QSpinBox* m_count = withName(new QSpinBox, "Records to consume");
    RateButton* m_rate = new RateButton("Consuming rate", [this] { applyPace(); });
    QMenu* m_rewindMenu = new QMenu("&Rewind", this);
    QMenu* m_behaviour;
    QAction* m_consume = addCommand(this, "&Consume", {"Ctrl+R"},
                                    "Read the next records and move the position. Nothing is committed", [this] {
                                        m_count->interpretText();
                                        m_model.run(command::Consume{m_count->value()}, group());
                                    });
    QAction* m_commit
        = addCommand(this, "Co&mmit", {"Ctrl+M"}, "Store the position with the broker, so that it survives a crash",
                     [this] { m_model.run(command::Commit{}, group()); });
    QAction* m_crash
        = addCommand(this, "Cr&ash", {"Ctrl+Shift+K"}, "Kill the consumer. It forgets its position, but not its commit",
                     [this] { m_model.run(command::Crash{}, group()); });
    QAction* m_keep
        = addCommand(this, "&Keep consuming", {"Ctrl+Alt+R"}, "Read records at a steady rate", [this] { applyPace(); });
    QAction* m_commitsByItself = addToggle(this, "Commit while it keeps consuming", {}, [this] { applyPace(); });
    QAction* m_newGroup
        = addCommand(this, "&New group…", {"Ctrl+Shift+N"}, "Add a group that reads the same log independently",
                     [this] { askForNewGroup(this, m_model); });
    QAction* m_deleteGroup = addCommand(this, "&Delete group…", {}, {}, [this] { askToDeleteGroup(this, m_model); });
    QPushButton* m_commitButton = buttonFor(m_commit, "Commit");
};

} // namespace minikafka::ui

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
    void addActions();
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
    QPushButton* m_commitButton = nullptr;
    QAction* m_consume = nullptr;
    QAction* m_commit = nullptr;
    QAction* m_crash = nullptr;
    QAction* m_keep = nullptr;
    QAction* m_commitsByItself = nullptr;
    QAction* m_newGroup = nullptr;
    QAction* m_deleteGroup = nullptr;
};

} // namespace minikafka::ui

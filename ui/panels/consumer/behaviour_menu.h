// The selected consumer's settings: when it commits, where it crashes, what it does with duplicates and bad
// records, and where it starts when it has nowhere to.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class BehaviourMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    /// `group` says whose settings they are.
    BehaviourMenu(WindowModel& model, std::function<std::string()> group, QWidget* parent);

private:
    QAction* addSetting(const QString& text, const std::function<void()>& choose,
                        std::function<bool(const ConsumerSettings&)> isChosen);
    void addCrashChoice(CrashPoint::When when, const QString& word);
    void change(const command::Configure& change);
    [[nodiscard]] ConsumerSettings settings() const;

    WindowModel& m_model;
    std::function<std::string()> m_group;
    QAction* m_timer = nullptr;
};

} // namespace minikafka::ui

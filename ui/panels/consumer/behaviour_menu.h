// The selected consumer's settings: when it commits, where it crashes, what it does with duplicates and bad records,
// and where it starts when its offset is out of range.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class BehaviourMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    BehaviourMenu(WindowModel& model, QWidget* parent);

private:
    /// `change` sets exactly one setting.
    QAction* addSetting(const QString& text, const command::Configure& change);
    void addCrashChoice(CrashPoint::When when, const QString& word);
    [[nodiscard]] ConsumerSettings settings() const;

    WindowModel& m_model;
};

} // namespace minikafka::ui

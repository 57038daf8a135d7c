// What the producer waits for, and what it does when no answer comes.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

class QPushButton;

namespace minikafka::ui {

class AcksMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    AcksMenu(WindowModel& model, QWidget* parent);

    /// A button that opens it, and says what is chosen.
    [[nodiscard]] QPushButton* makeButton(const char* role);

private:
    WindowModel& m_model;
};

} // namespace minikafka::ui

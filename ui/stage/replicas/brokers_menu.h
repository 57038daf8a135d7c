// The menus that act on one broker, and on all the brokers.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class BrokerMenu final : public ChoiceMenu {
public:
    BrokerMenu(WindowModel& model, int id, QWidget* parent);
};

/// This menu is hidden while there is only one broker and that broker runs normally.
class BrokersMenu final : public ChoiceMenu {
public:
    BrokersMenu(WindowModel& model, const QList<QAction*>& viewActions, QWidget* parent);
};

} // namespace minikafka::ui

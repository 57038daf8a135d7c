// The menus that act on brokers: on one of them, and on them all.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class BrokerMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    BrokerMenu(WindowModel& model, int id, QWidget* parent);
};

/// It shows itself once there is more than one broker, or the only one is stopped.
class BrokersMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    BrokersMenu(WindowModel& model, const QList<QAction*>& viewActions, QWidget* parent);
};

} // namespace minikafka::ui

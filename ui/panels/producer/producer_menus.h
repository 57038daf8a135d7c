// The menus of the producer's settings.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

/// How large a batch gets, how long the producer waits to fill it, and how it is compressed.
class BatchingMenu final : public ChoiceMenu {
public:
    BatchingMenu(WindowModel& model, QWidget* parent);
};

/// Which acknowledgement the producer waits for, and what it does when none comes.
class AcksMenu final : public ChoiceMenu {
public:
    AcksMenu(WindowModel& model, QWidget* parent);
};

} // namespace minikafka::ui

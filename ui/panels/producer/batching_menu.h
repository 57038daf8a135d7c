// The producer's settings: how large its batches get, how long it waits to fill one, and how it compresses them.
#pragma once

#include "ui/kit/choice_menu.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

class BatchingMenu final : public ChoiceMenu {
    Q_OBJECT

public:
    BatchingMenu(WindowModel& model, QWidget* parent);
};

} // namespace minikafka::ui

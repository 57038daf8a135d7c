// Asks to which brokers one partition of the selected topic is to move.
#pragma once

#include "ui/kit/dialogs.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

void askToReassign(QWidget* parent, WindowModel& model);

} // namespace minikafka::ui

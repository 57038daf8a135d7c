// The form in which the user makes a service.
#pragma once

#include "ui/model/window_model.h"

namespace minikafka::ui {

void askForNewService(QWidget* parent, WindowModel& model);

} // namespace minikafka::ui

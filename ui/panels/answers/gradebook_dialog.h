// The work that the class has handed in: a grid of students and steps, and how the first answers were spread.
#pragma once

#include "ui/model/window_model.h"

namespace minikafka::ui {

void showGradebook(QWidget* parent, WindowModel& model);

} // namespace minikafka::ui

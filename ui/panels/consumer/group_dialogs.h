// The dialogs for commands about a group. Each remembers the topic and the group that it was opened for, even if the
// selection changes meanwhile.
#pragma once

#include "ui/model/window_model.h"

namespace minikafka::ui {

void askForNewGroup(QWidget* parent, WindowModel& model);
void askToDeleteGroup(QWidget* parent, WindowModel& model);
/// Rewinding to the start needs no question.
void askToRewind(QWidget* parent, WindowModel& model, command::Rewind::To to);

} // namespace minikafka::ui

// The questions about a topic that involve its format and its settings.
#pragma once

#include "ui/model/window_model.h"

class QWidget;

namespace minikafka::ui {

void askForNewTopic(QWidget* parent, WindowModel& model);
void askForMorePartitions(QWidget* parent, WindowModel& model);
void askForMoreReplicas(QWidget* parent, WindowModel& model);
/// For the topic on stage. If that is plain, this offers to convert it.
void askForSettings(QWidget* parent, WindowModel& model);

} // namespace minikafka::ui

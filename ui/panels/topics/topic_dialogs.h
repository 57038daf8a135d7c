// The dialogs that create a topic, or change its partitions, replicas, format and settings.
#pragma once

#include "ui/kit/dialogs.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

void askForNewTopic(QWidget* parent, WindowModel& model);
void askForMorePartitions(QWidget* parent, WindowModel& model);
void askForMoreReplicas(QWidget* parent, WindowModel& model);
/// Edits the settings of the topic on stage. For a plain topic, it offers to convert the topic to segments.
void askForSettings(QWidget* parent, WindowModel& model);

} // namespace minikafka::ui

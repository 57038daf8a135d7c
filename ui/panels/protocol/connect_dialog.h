// "Connect": a small program for each common client, ready to run against this broker and the topic on stage.
#pragma once

#include "ui/kit/dialogs.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

inline constexpr int usualKafkaPort = 9092;

/// `file` is one of resources/snippets.
[[nodiscard]] QString snippetFor(const QString& file, int port, const std::string& topic);
/// `portSwitch` is the action that turns the Kafka port on.
void showConnectDialog(QWidget* parent, WindowModel& model, QAction* portSwitch);

} // namespace minikafka::ui

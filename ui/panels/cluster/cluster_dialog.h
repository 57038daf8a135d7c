// Asks where a real Kafka cluster is, and how to log in. It remembers all but the password.
#pragma once

#include "core/adapters/librdkafka/remote_cluster.h"

#include <QSettings>
#include <QWidget>

namespace minikafka::ui {

void askForCluster(QWidget* parent, QSettings& settings,
                   const std::function<void(const remote::RemoteOptions&)>& answer);

} // namespace minikafka::ui

// Shows every field of one request and of its response, as they were on the wire.
#pragma once

#include "core/teaching/narration/protocol_narration.h"
#include "ui/kit/dialogs.h"

namespace minikafka::ui {

void showFieldsDialog(QWidget* parent, const Theme& theme, const wire::TrafficLine& line);

} // namespace minikafka::ui

// The menu bar. Each panel owns its actions, and this only decides where they go.
#pragma once

#include "ui/shell/panels_page.h"

#include <QMenuBar>

namespace minikafka::ui {

[[nodiscard]] QMenuBar* makeMenuBar(const Panels& panels, const PanelsPage& page);

} // namespace minikafka::ui

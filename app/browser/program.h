#pragma once

#include "ui/shell/main_window.h"

namespace minikafka {

/// The one window. main() makes it before the page can call anything else.
[[nodiscard]] ui::MainWindow& mainWindow();

} // namespace minikafka

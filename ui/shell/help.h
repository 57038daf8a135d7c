// The Help menu.
#pragma once

class QMenu;

namespace minikafka::ui {

void fillHelpMenu(QMenu* menu);

} // namespace minikafka::ui

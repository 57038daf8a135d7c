// A drop-down list of the groups on stage, which shows and changes the selected one.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

inline constexpr std::string_view firstGroupName = "analytics";

[[nodiscard]] QComboBox* makeGroupBox(WindowModel& model);
/// The selected group. If the topic has no group yet, the name for its first group.
[[nodiscard]] std::string groupToUse(const WindowModel& model);

} // namespace minikafka::ui

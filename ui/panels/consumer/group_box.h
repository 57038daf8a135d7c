// A drop-down list of the groups on stage, which shows and changes the selected one.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

inline constexpr std::string_view firstGroupName = "analytics";

[[nodiscard]] QComboBox* makeGroupBox(WindowModel& model);
/// The selected group, or else the first that there would be.
[[nodiscard]] std::string groupToUse(const WindowModel& model);

} // namespace minikafka::ui

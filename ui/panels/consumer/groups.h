// Choosing, creating, deleting and rewinding a group, for the Consumer and the Members panel.
#pragma once

#include "ui/kit/widgets.h"
#include "ui/model/window_model.h"

namespace minikafka::ui {

inline constexpr std::string_view firstGroupName = "analytics";

/// A drop-down list of the groups on stage, which shows and changes the selected one.
[[nodiscard]] QComboBox* makeGroupBox(WindowModel& model);
/// The same for the window's own members of the selected group. `noun` is "member" or "worker".
[[nodiscard]] QComboBox* makeMemberBox(WindowModel& model, const QString& noun);
/// The selected group. If the topic has no group yet, the name for its first group.
[[nodiscard]] std::string groupToUse(const WindowModel& model);
/// Acts on the selected member or worker, which stays selected.
void actOnSelectedMember(WindowModel& model, command::ActOnMember::Act act,
                         std::optional<Milliseconds> processing = {});
/// Adds a choice for each of these times for a record, and one that ends the slowness.
void fillSlowMenu(QMenu* menu, WindowModel& model, std::initializer_list<Milliseconds> times);

// Each dialog remembers the topic and the group that it was opened for, even if the selection changes meanwhile.
void askForNewGroup(QWidget* parent, WindowModel& model);
void askForNewShareGroup(QWidget* parent, WindowModel& model);
void askToDeleteGroup(QWidget* parent, WindowModel& model);
/// Rewinding to the start needs no question.
void askToRewind(QWidget* parent, WindowModel& model, command::Rewind::To to);

} // namespace minikafka::ui

// A change of a client's settings, in plain words. Each function returns one event for each setting that differs.
#pragma once

#include "core/kafka/api/event.h"
#include "core/teaching/actors/consumer_settings.h"
#include "core/teaching/actors/producer_settings.h"

namespace minikafka {

using SettingEvents = std::vector<event::Configured>;

[[nodiscard]] SettingEvents describeChanges(const ProducerSettings& before, const ProducerSettings& after);
[[nodiscard]] SettingEvents describeChanges(const ConsumerSettings& before, const ConsumerSettings& after);
[[nodiscard]] SettingEvents describeChanges(const MemberSettings& before, const MemberSettings& after);

} // namespace minikafka

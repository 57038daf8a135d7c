// What brokers and replicas do, in plain words.
#pragma once

#include "core/teaching/narration/narration.h"

namespace minikafka {

[[nodiscard]] Narration narrateReplicas(const event::BrokerChanged& it);
[[nodiscard]] Narration narrateReplicas(const event::BrokersConfigured& it);
[[nodiscard]] Narration narrateReplicas(const Event& event, const event::Replicated& it, std::int64_t times);
[[nodiscard]] Narration narrateReplicas(const event::ProduceOutcome& it, std::int64_t times);
/// The sentence for one append to a partition that has several replicas.
[[nodiscard]] std::string describeReplicatedWrite(const event::Appended& it);

} // namespace minikafka

// The sentences for the larger subjects. Each subject has a source file of its own.
#pragma once

#include "core/base/text/text.h"
#include "core/teaching/narration/narration.h"

namespace minikafka {

struct Narrator {
    const Event& event;
    std::int64_t times;
    const std::string& topic = event.where.topic;
    std::string group = clientLabel(event);

    // In consumer_narration.cpp.
    Narration operator()(const event::Fetched& it) const;
    Narration operator()(const event::Committed& it) const;
    Narration operator()(const event::Sought& it) const;
    Narration operator()(const event::Crashed& it) const;
    Narration operator()(const event::Processed& it) const;
    // In group_narration.cpp.
    Narration operator()(const event::Rebalanced& it) const;
    Narration operator()(const event::MemberNews& it) const;
    // In queue_narration.cpp.
    Narration operator()(const event::Delivery& it) const;
    Narration operator()(const event::WorkerNews& it) const;

    // In replica_narration.cpp.
    Narration operator()(const event::BrokerChanged& it) const;
    Narration operator()(const event::BrokersConfigured& it) const;
    Narration operator()(const event::Reassigned& it) const;
    Narration operator()(const event::Replicated& it) const;
    Narration operator()(const event::ProduceOutcome& it) const;
    // In transaction_narration.cpp.
    Narration operator()(const event::TransactionChanged& it) const;
    Narration operator()(const event::ServiceNews& it) const;

    // In storage_narration.cpp.
    Narration aboutStorage(const event::SettingsChanged& it) const;
    Narration aboutStorage(const event::Converted& it) const;
    Narration aboutStorage(const event::Rolled& it) const;
    Narration aboutStorage(const event::Expired& it) const;
    Narration aboutStorage(const event::Compacted& it) const;
    Narration aboutStorage(const event::Found& it) const;
    Narration aboutStorage(const event::Corrupted& it) const;
    Narration aboutStorage(const event::Lingering& it) const;
};

/// The sentence for one append to a log of segments.
[[nodiscard]] std::string describeBatches(const event::Appended& appended);

} // namespace minikafka

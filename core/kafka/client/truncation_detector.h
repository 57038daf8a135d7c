// Finds out from the broker's events that a log has lost its newest records. A consumer whose position is past the new
// end must move back, or it would skip the new records that get the same offsets. Kafka's consumer detects this by
// comparing leader epochs.
//
// After an unclean election, the new end is known at once. A log that is loaded again from disk may also be shorter,
// because of recovery or because somebody edited the file. Then the first append shows where the log ends.
#pragma once

#include "core/kafka/api/event.h"

#include <set>

namespace minikafka {

class TruncationDetector {
public:
    /// Call this with every event. Returns the new end of the event's partition, if positions must move back now.
    std::optional<Offset> newEndIn(const Event& event)
    {
        if (const auto* change = event.as<event::Replicated>();
            change && change->isElection() && !change->offsets.isEmpty())
            return change->offsets.first;
        if (const auto* loaded = event.as<event::TopicLoaded>(); loaded && loaded->hasOtherRecords())
            m_reloaded.insert(event.where);
        const auto* appended = event.as<event::Appended>();
        return appended && m_reloaded.erase(event.where) > 0 ? std::optional(appended->offsets.first) : std::nullopt;
    }

private:
    std::set<TopicPartition> m_reloaded;
};

} // namespace minikafka

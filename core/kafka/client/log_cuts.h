// A log that is read afresh may have been cut, by recovery or by hand. A consumer whose position lies past the new end
// would skip the records that get those offsets next. So the first append after a reload is the moment to move it back.
// An unclean election cuts the log too, and there the new end is known at once.
#pragma once

#include "core/kafka/api/event.h"

#include <set>

namespace minikafka {

class LogCuts {
public:
    /// Give it every event. If positions must move back now, it answers how far.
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

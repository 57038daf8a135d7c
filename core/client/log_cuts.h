// A log that is read afresh may have been cut, by recovery or by hand. A consumer whose position lies past the new end
// would skip the records that get those offsets next. So the first append after a reload is the moment to move it back.
#pragma once

#include "core/cluster/event.h"

#include <set>

namespace minikafka {

class LogCuts {
public:
    /// Give it every event. If this is such an append, it answers where the log ended before it.
    std::optional<Offset> newEndIn(const Event& event)
    {
        if (const auto* loaded = event.as<event::TopicLoaded>(); loaded && loaded->hasOtherRecords())
            m_reloaded.insert(event.where);
        const auto* appended = event.as<event::Appended>();
        return appended && m_reloaded.erase(event.where) > 0 ? std::optional(appended->offsets.first) : std::nullopt;
    }

private:
    std::set<TopicPartition> m_reloaded;
};

} // namespace minikafka

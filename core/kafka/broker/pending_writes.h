// The last step of a produce or a commit: making it as durable as was promised, and only then acknowledging it.
//
// Normally that is at once. With `--fsync always`, or a topic's flush.messages,
// each acknowledgement needs a sync, which is slow, but one sync
// covers everything written before it. So requests that arrive together wait here and share one. Databases call this
// a group commit.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/broker/topic.h"

namespace minikafka {

class PendingWrites {
public:
    PendingWrites(Clock& clock, Durability durability);

    /// The records are written; `acknowledge` is called when they are durable.
    void afterAppend(const std::shared_ptr<Topic>& topic, Reply<void> acknowledge);
    /// Stores a group's offset, or with none forgets it. `acknowledge` is given the offset that it replaced.
    void storeOffset(const std::shared_ptr<Topic>& topic, std::string group, std::optional<CommittedOffset> commit,
                     Reply<std::optional<Offset>> acknowledge);
    /// Finishes all that waits.
    void flush();
    [[nodiscard]] bool isEmpty() const { return m_work.empty(); }

private:
    struct OffsetChange {
        std::string group;
        std::optional<CommittedOffset> commit;
        Reply<std::optional<Offset>> acknowledge;
    };
    struct Work {
        std::shared_ptr<Topic> topic;
        std::vector<Reply<void>> appends;
        std::vector<OffsetChange> changes;
    };

    Work& workFor(const std::shared_ptr<Topic>& topic);
    void storeChanges(Topic& topic, const std::vector<OffsetChange>& changes);

    Clock& m_clock;
    Durability m_durability;
    std::vector<Work> m_work;
    Timer m_flushTimer;
};

} // namespace minikafka

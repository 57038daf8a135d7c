// The last step of a produce or a commit: making it as durable as was promised, and only then acknowledging it.
//
// Normally that happens at once. With `--fsync always`, or with a topic's `flush.messages`, each acknowledgement needs
// a sync. A sync is slow, but it covers everything that was written before it. So requests that arrive together wait
// here and share one sync. Databases call this a group commit.
#pragma once

#include "core/kafka/api/reply.h"
#include "core/kafka/partition/partition.h"

namespace minikafka {

class PendingWrites {
public:
    explicit PendingWrites(const BrokerContext& context) : m_clock(context.clock), m_durability(context.durability) {}

    /// The records are written; `acknowledge` is called when they are durable.
    void afterAppend(const std::shared_ptr<Partition>& partition, Reply<void> acknowledge);
    /// Stores a group's offset, or deletes it if no offset is given. `acknowledge` receives the previous offset.
    void storeOffset(const std::shared_ptr<Partition>& partition, CommitChange change,
                     Reply<std::optional<Offset>> acknowledge);
    /// Finishes and acknowledges every waiting write.
    void flush();
    [[nodiscard]] bool isEmpty() const { return m_work.empty(); }

private:
    struct OffsetChange {
        CommitChange change;
        Reply<std::optional<Offset>> acknowledge;
    };
    struct Work {
        std::shared_ptr<Partition> partition;
        std::vector<Reply<void>> appends;
        std::vector<OffsetChange> changes;
    };

    Work& workFor(const std::shared_ptr<Partition>& partition);
    /// If `synced` is an error, nothing is stored, and each change is answered with that error.
    void storeChanges(Partition& partition, const std::vector<OffsetChange>& changes, const Result<void>& synced);

    Clock& m_clock;
    Durability m_durability;
    std::vector<Work> m_work;
    Timer m_flushTimer;
};

} // namespace minikafka

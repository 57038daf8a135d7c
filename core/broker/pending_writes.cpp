#include "core/broker/pending_writes.h"

namespace minikafka {

PendingWrites::PendingWrites(Clock& clock, Durability durability) : m_clock(clock), m_durability(durability) {}

void PendingWrites::afterAppend(const std::shared_ptr<PlainTopic>& topic, Reply<void> acknowledge)
{
    if (m_durability == Durability::Written)
        acknowledge({});
    else
        workFor(topic).appends.push_back(std::move(acknowledge));
}

void PendingWrites::storeOffset(const std::shared_ptr<PlainTopic>& topic, std::string group,
                                std::optional<Offset> offset, Reply<std::optional<Offset>> acknowledge)
{
    OffsetChange change{std::move(group), offset, std::move(acknowledge)};
    if (m_durability == Durability::Written)
        storeChanges(*topic, {std::move(change)});
    else
        workFor(topic).changes.push_back(std::move(change));
}

void PendingWrites::flush()
{
    for (const Work& work : std::exchange(m_work, {})) {
        // The log first, so that a commit that survives a power cut never points past the records that do.
        auto synced = work.topic->checkOnline();
        if (synced && !work.appends.empty())
            synced = work.topic->log().sync();
        for (const auto& acknowledge : work.appends)
            acknowledge(synced);

        if (synced) {
            storeChanges(*work.topic, work.changes);
            continue;
        }
        for (const OffsetChange& change : work.changes)
            change.acknowledge(fail(synced.error()));
    }
}

PendingWrites::Work& PendingWrites::workFor(const std::shared_ptr<PlainTopic>& topic)
{
    if (m_work.empty())
        m_flushTimer = m_clock.after(Milliseconds(0), [this] { flush(); });
    const auto found = std::find_if(m_work.begin(), m_work.end(), [&](const Work& w) { return w.topic == topic; });
    return found != m_work.end() ? *found : m_work.emplace_back(Work{topic, {}, {}});
}

void PendingWrites::storeChanges(PlainTopic& topic, const std::vector<OffsetChange>& changes)
{
    if (changes.empty())
        return;
    CommittedOffsets offsets = topic.committed();
    std::vector<std::optional<Offset>> before;
    for (const OffsetChange& change : changes) {
        const auto old = offsets.extract(change.group);
        before.push_back(old ? std::optional(old.mapped()) : std::nullopt);
        if (change.offset)
            offsets[change.group] = *change.offset;
    }

    const auto stored = topic.storeCommitted(std::move(offsets), m_durability);
    for (std::size_t i = 0; i < changes.size(); ++i) {
        if (stored)
            changes[i].acknowledge(before[i]);
        else
            changes[i].acknowledge(fail(stored.error()));
    }
}

} // namespace minikafka

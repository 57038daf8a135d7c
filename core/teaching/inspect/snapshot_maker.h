// Fills the part of a snapshot that shows the cluster: its topics, and one answer for each view that the window sent.
// It also watches the events, to keep the history that the charts draw.
#pragma once

#include "core/teaching/inspect/snapshot.h"

namespace minikafka {

class SnapshotMaker {
public:
    /// What a snapshot is read from.
    struct Sources {
        const ClusterInfo& cluster;
        Inspect& inspector;
        const TeachingClients& clients;
        const HostedMembers* hosted; ///< The members that use HTTP. May be null.
        const Receipts& receipts;
        wire::Traffic* traffic;                ///< Null if there is no Kafka port or no window.
        const remote::RemoteState* connection; ///< Null unless the cluster is a real one.
    };

    explicit SnapshotMaker(const Clock& clock) : m_history(clock) {}

    void observe(const Event& event);
    [[nodiscard]] Snapshot make(const Sources& from, const std::vector<WindowView>& views);

private:
    ViewSnapshot answer(const Sources& from, const WindowView& window, std::optional<TopicSnapshot> topic,
                        HistoryTablePtr& table) const;

    History m_history;
    LastRouted m_lastRouted;
    std::vector<HistoryTablePtr> m_tables; ///< The last table of each view.
};

} // namespace minikafka

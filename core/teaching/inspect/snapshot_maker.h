// Fills the part of a snapshot that shows the cluster: its topics, and one answer for each view that the window sent.
// It also watches the events, to keep what the charts and the cluster map need.
#pragma once

#include "core/teaching/inspect/snapshot.h"

namespace minikafka {

class SnapshotMaker {
public:
    /// What a snapshot is read from.
    struct Sources : MapSources {
        wire::Traffic* traffic;                  ///< Null if there is no Kafka port or no window.
        const remote::RemoteState* connection;   ///< Null unless the cluster is a real one.
        const TransactionProtocol* transactions; ///< Null for a real cluster.
    };

    explicit SnapshotMaker(const Clock& clock) : m_history(clock), m_flows(clock), m_metrics(clock) {}

    void observe(const Event& event);
    void sampleMetrics(Inspect& inspector) { m_metrics.sample(inspector.overview()); }
    [[nodiscard]] Snapshot make(const Sources& from, const std::vector<WindowView>& views);

private:
    ViewSnapshot answer(const Sources& from, const WindowView& window, std::optional<TopicSnapshot> topic,
                        HistoryTablePtr& table) const;

    History m_history;
    Flows m_flows;
    MetricsHistory m_metrics;
    LastRouted m_lastRouted;
    std::vector<HistoryTablePtr> m_tables; ///< The last table of each view.
};

} // namespace minikafka

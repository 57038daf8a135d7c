// One round of looking after a log: expire what is too old, sync the closed segments so that the next start need not
// read them, and compact.
//
// Each replica syncs and compacts its own log. Only the leader runs retention; its followers drop what it has dropped.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/broker/disk_reserve.h"
#include "core/kafka/broker/segmented_topic.h"
#include "core/kafka/log/segments/compaction.h"

namespace minikafka {

class Cleaning {
public:
    /// Whether a round that nobody has asked for would find anything to do.
    [[nodiscard]] static bool isDue(const SegmentedTopic& topic, TimestampMs now, std::optional<int> follower = {});

    /// If `origin` is the broker itself, it compacts only if that is due, and tells only of what it changed.
    /// `outcome` is kept up to date as it goes.
    Cleaning(std::shared_ptr<SegmentedTopic> topic, Maintenance maintenance, Origin origin, const Clock& clock,
             DiskReserve& reserve, const EventSink& events, std::shared_ptr<MaintenanceResponse> outcome,
             std::optional<int> follower = {});

    /// Answers whether it is finished.
    Result<bool> step();

private:
    enum class Phase { Expire, Sync, Compact };

    Result<void> checkLog();
    Result<bool> expireOne();
    Result<bool> syncOne();
    Result<bool> compactSome();
    void tellOfExpiry();
    [[nodiscard]] bool wasAsked() const { return m_origin != Origin::Broker; }

    std::shared_ptr<SegmentedTopic> m_topic;
    Maintenance m_maintenance;
    Origin m_origin;
    const Clock& m_clock;
    DiskReserve& m_reserve;
    const EventSink& m_events;
    std::shared_ptr<MaintenanceResponse> m_outcome;

    std::optional<int> m_follower; ///< Its work is not told: it repeats the leader's.
    Phase m_phase;
    std::shared_ptr<SegmentedLog> m_log;
    Offset m_end = 0; ///< The log end when it began. What is appended meanwhile is left for the next round.
    event::Expired m_expired;
    std::unique_ptr<Compaction> m_compaction;
};

} // namespace minikafka

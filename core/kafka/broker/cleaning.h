// One round of maintenance on a log: remove the expired segments, sync the closed segments so that the next start need
// not read them, and compact.
//
// Each replica syncs and compacts its own log. Only the leader runs retention; its followers drop what it has dropped.
#pragma once

#include "core/kafka/api/admin.h"
#include "core/kafka/broker/log_manager.h"
#include "core/kafka/log/segments/compaction.h"

namespace minikafka {

class Cleaning {
public:
    /// Whether an automatic round would find any work to do.
    [[nodiscard]] static bool isDue(const Partition& partition, TimestampMs now, std::optional<int> follower = {});

    /// If `origin` is the broker itself, the round compacts only if that is due, and emits events only for changes.
    /// Each step updates `outcome`.
    Cleaning(BrokerContext& context, LogManager& logs, std::shared_ptr<Partition> partition, Maintenance maintenance,
             Origin origin, std::shared_ptr<MaintenanceResponse> outcome, std::optional<int> follower);

    /// Does a little of the work, and returns whether all of it is done.
    Result<bool> step();

private:
    enum class Phase { Expire, Sync, Compact };

    Result<void> checkLog();
    Result<bool> expireOne();
    Result<bool> syncOne();
    Result<bool> compactSome();
    void announceExpiry();
    [[nodiscard]] bool wasAsked() const { return m_origin != Origin::Broker; }

    BrokerContext& m_context;
    LogManager& m_logs;
    std::shared_ptr<Partition> m_partition;
    Maintenance m_maintenance;
    Origin m_origin;
    std::shared_ptr<MaintenanceResponse> m_outcome;

    std::optional<int> m_follower; ///< A follower's cleaning emits no event, since it repeats the leader's.
    Phase m_phase;
    std::shared_ptr<SegmentedLog> m_log;
    Offset m_end = 0; ///< The log end when the round began. Later records are left for the next round.
    event::Expired m_expired;
    std::unique_ptr<Compaction> m_compaction;
};

} // namespace minikafka

// One of the window's members of a share group. It acquires one record, takes some time to process it, and answers.
//
// It processes first and accepts afterwards. So if its lock runs out in between, another worker gets the record, and
// the ledger shows that the work was done twice.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/teaching/actors/ledger.h"
#include "core/teaching/actors/queues/worker_settings.h"

namespace minikafka {

/// What the workers of one group share.
struct WorkerContext : ClientContext {
    std::string topic;
    std::string group;
    WorkerSettings settings = {};
    std::map<int, Ledger> ledgers = {}; ///< By partition. All workers write to them, as they would to one database.

    [[nodiscard]] ShareProtocol& shares() const { return *cluster.shareProtocol(); }
    [[nodiscard]] ShareWorker identityOf(std::string_view name) const
    {
        return {concat("window ", topic, " ", name), {.id = std::string(name), .isOutside = false}};
    }
};

class TeachingWorker {
public:
    enum class Health { Running, Frozen, Crashed, Stopped };

    /// The record that it works on.
    struct Work {
        TopicPartition where;
        Offset offset = 0;
        std::optional<double> amount;
        Milliseconds began{0}; ///< The time for which it was frozen is added to this.
    };

    /// `context` must outlive it.
    TeachingWorker(WorkerContext& context, std::string_view name)
        : m_context(context)
        , m_identity(context.identityOf(name))
    {
    }
    TeachingWorker(const TeachingWorker&) = delete;
    TeachingWorker& operator=(const TeachingWorker&) = delete;
    ~TeachingWorker() { standStill(); }

    void start() { carryOn(); }
    /// Releases its record, and leaves the group.
    void stop(Origin origin);
    /// It sends nothing more. Its record stays locked until the lock runs out.
    void crash();
    /// Like a long pause for garbage collection: the worker does nothing, and does not notice the pause afterwards.
    void setFrozen(bool isFrozen);
    /// The time for each record, and for the one that it has now. With none, the group's setting applies.
    void setProcessing(std::optional<Milliseconds> time);
    /// Call this when the settings in the context have changed.
    void settingsChanged();
    /// It answers for its record now, as a user has told it to.
    Result<void> answer(Origin origin, AcknowledgeType type);
    /// The group starts again in this partition, so a record from there is dropped.
    void dropWorkOn(int partition);

    [[nodiscard]] const ShareWorker& identity() const { return m_identity; }
    [[nodiscard]] const std::string& name() const { return m_identity.client.id; }
    [[nodiscard]] Health health() const { return m_health; }
    [[nodiscard]] bool isAlive() const { return m_health == Health::Running || m_health == Health::Frozen; }
    [[nodiscard]] Milliseconds processing() const { return m_ownProcessing.value_or(m_context.settings.processing); }
    [[nodiscard]] bool isSlowed() const { return m_ownProcessing.has_value(); }
    [[nodiscard]] const std::optional<Work>& work() const { return m_work; }

private:
    void carryOn();
    /// Cancels every timer, and its wait for records.
    void standStill();
    void stopWaiting();
    void heartbeat();
    void pollAfter(Milliseconds delay);
    void poll();
    void armWorkTimer();
    void armRenewal();
    void finish();
    Result<void> acknowledge(Origin origin, const Work& work, AcknowledgeType type) const;

    WorkerContext& m_context;
    ShareWorker m_identity;
    Health m_health = Health::Running;
    int m_epoch = group::joiningEpoch;
    std::vector<TopicPartition> m_assigned;
    std::optional<Work> m_work;
    std::optional<Milliseconds> m_ownProcessing;
    Milliseconds m_frozenAt{0};
    Milliseconds m_lockedAt{0};
    std::optional<WaitId> m_wait;
    Timer m_heartbeatTimer;
    Timer m_workTimer; ///< Ends the work or, if there is none, asks for a record.
    Timer m_renewalTimer;
};

} // namespace minikafka

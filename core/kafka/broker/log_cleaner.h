// Runs retention and compaction in the background. Every 30 seconds it looks for partitions that are due, and gives
// each of them one *round*: remove the expired segments, sync the closed segments so that the next start need not read
// them, and compact.
//
// Each replica syncs and compacts its own log. Only the leader runs retention; its followers drop what it has dropped.
#pragma once

#include "core/kafka/api/admin.h"
#include "core/kafka/broker/background_tasks.h"
#include "core/kafka/broker/log_manager.h"

namespace minikafka {

class LogCleaner {
public:
    LogCleaner(LogManager& logs, BackgroundTasks& tasks) : m_logs(logs), m_tasks(tasks) {}

    /// Cleans one partition now. The followers go first, so that all is done when the leader answers.
    void clean(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin,
               Reply<MaintenanceResponse> reply);
    /// Starts the timer when the first topic of segments appears.
    void observe(const Event& event);

private:
    void cleanWhatIsDue();
    void cleanFollowers(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin);
    void addTask(const std::shared_ptr<Partition>& partition, Maintenance maintenance, Origin origin,
                 std::optional<int> follower, Reply<MaintenanceResponse> reply);

    LogManager& m_logs;
    BackgroundTasks& m_tasks;
    BrokerContext& m_context = m_logs.context();
    Timer m_timer;
};

} // namespace minikafka

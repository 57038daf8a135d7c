// The requests that list, create, change and delete topics. This checks each request, and LogManager has the topics.
#pragma once

#include "core/kafka/broker/background_tasks.h"
#include "core/kafka/broker/replica_manager.h"

namespace minikafka {

class TopicAdmin {
public:
    TopicAdmin(ReplicaManager& replicas, BackgroundTasks& tasks) : m_replicas(replicas), m_tasks(tasks) {}

    std::vector<TopicInfo> list();
    Result<TopicInfo> describe(const std::string& name);
    Result<TopicMetadata> prepareToWrite(Caller caller, const TopicPartition& where, std::span<const Payload> records);

    Result<void> create(Caller caller, const std::string& name, const TopicOptions& options);
    /// A conversion runs in the background, so this may answer later.
    void alter(Caller caller, const std::string& name, const TopicOptions& options, const Reply<void>& reply);
    Result<void> remove(Caller caller, const std::string& name);

private:
    void convert(Caller caller, const std::string& name, const TopicOptions& options, const Reply<void>& reply);
    Result<void> checkMinInSync(const std::string& name, const TopicOptions& options, int replicas);

    ReplicaManager& m_replicas;
    BackgroundTasks& m_tasks;
    LogManager& m_logs = m_replicas.logs();
    BrokerContext& m_context = m_logs.context();
};

} // namespace minikafka

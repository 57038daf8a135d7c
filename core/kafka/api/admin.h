// What an operator asks of Kafka.
#pragma once

#include "core/kafka/api/replication.h"
#include "core/kafka/api/reply.h"
#include "core/kafka/log/storage.h"

namespace minikafka {

class Admin {
public:
    virtual ~Admin() = default;

    /// Any setting implies the format segments. If the topic exists, this fails only if it differs from `options`.
    virtual void createTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
        = 0;
    /// Changes settings, adds partitions or replicas, or converts a plain topic to segments.
    virtual void alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
        = 0;
    /// Deletes the commits on the topic too.
    virtual void deleteTopic(Caller caller, const std::string& topic, Reply<void> reply) = 0;
    /// Deletes the group's commits on this topic.
    virtual void deleteGroup(Caller caller, const std::string& topic, const std::string& group, Reply<void> reply) = 0;
};

struct MaintenanceResponse {
    PartitionInfo partition; ///< As it is afterwards. For several partitions, this is their total.
    std::int64_t expiredRecords = 0;
    std::int64_t compactedRecords = 0;
};

/// The requests that reach inside a partition. Only our own broker offers them.
class PartitionAdmin {
public:
    virtual ~PartitionAdmin() = default;

    /// Rolls, expires or compacts now, and answers when that is done. anyPartition stands for every partition.
    virtual void maintain(Caller caller, const TopicPartition& where, Maintenance maintenance,
                          Reply<MaintenanceResponse> reply)
        = 0;
    /// Answers with the steps by which the log finds an offset.
    virtual void lookUp(Caller caller, const TopicPartition& where, Offset offset, Reply<Lookup> reply) = 0;
    /// An empty name stands for all topics. Answers with the number of leaders that moved.
    virtual void electPreferredLeaders(Caller caller, const std::string& topic, Reply<std::int64_t> reply) = 0;
    /// Starts to move a partition's replicas to these brokers, and answers at once. With no brokers, it cancels the
    /// move that is under way.
    virtual void reassign(Caller caller, const TopicPartition& where, const Assignment& brokers, Reply<void> reply) = 0;
};

/// The ways in which a class can break brokers and mend them. Only our own broker offers them.
class Faults {
public:
    virtual ~Faults() = default;

    /// `delay` is used by Slow. Starting the broker after the last one adds it. It is no error if nothing changes.
    virtual void actOnBroker(Caller caller, int id, BrokerAct act, Milliseconds delay, Reply<BrokerInfo> reply) = 0;
    virtual void configureBrokers(Caller caller, const BrokerSettings& settings, Reply<void> reply) = 0;
};

} // namespace minikafka

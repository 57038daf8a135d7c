// Carries out commands, through the teaching clients or straight on the cluster.
#pragma once

#include "core/teaching/actors/teaching_clients.h"
#include "core/teaching/commands/command.h"

namespace minikafka {

class CommandRunner {
public:
    CommandRunner(Cluster& cluster, TeachingClients& clients, const EventSink& events);

    /// A command that fails also causes a Refused event.
    void run(const Command& command, Origin origin, Reply<void> done);
    /// The same, and `show` is handed the records that a Consume reads.
    void run(const Command& command, Origin origin, std::function<void(const RecordSet&)> show, Reply<void> done);

private:
    struct Job {
        Origin origin;
        std::string topic;
        std::string group;
        std::function<void(const RecordSet&)> show;
        Reply<void> done;
        int partition = anyPartition;

        [[nodiscard]] TopicPartition where() const { return {topic, partition}; }
    };

    void perform(const command::CreateTopic& create, const Job& job);
    void perform(const command::DeleteTopic&, const Job& job);
    void perform(const command::Produce& produce, const Job& job);
    void perform(const command::KeepProducing& keep, const Job& job);
    void perform(const command::CreateGroup&, const Job& job);
    void perform(const command::DeleteGroup&, const Job& job);
    void perform(const command::Consume& consume, const Job& job);
    void perform(const command::KeepConsuming& keep, const Job& job);
    void perform(const command::Commit& commit, const Job& job);
    void perform(const command::Rewind& rewind, const Job& job);
    void perform(const command::Seek& seek, const Job& job);
    void perform(const command::Crash&, const Job& job);
    void perform(const command::Configure& change, const Job& job);
    void perform(const command::ConfigureProducer& change, const Job& job);
    void perform(const command::Flush&, const Job& job);
    void perform(const command::AlterTopic& alter, const Job& job);
    void perform(const command::Maintain& maintenance, const Job& job);
    void perform(const command::Find& find, const Job& job);
    void perform(const command::Corrupt& corruption, const Job& job);
    void perform(const command::Fill& fill, const Job& job);
    void perform(const command::AddMembers& add, const Job& job);
    void perform(const command::ActOnMember& action, const Job& job);
    void perform(const command::ConfigureMembers& change, const Job& job);
    void perform(const command::LoseAck&, const Job& job);
    void perform(const command::ActOnBroker& action, const Job& job);
    void perform(const command::ElectPreferred&, const Job& job);
    void perform(const command::ConfigureBrokers& change, const Job& job);
    /// Requests, time and questions are the business of whoever owns the routes and the clock.
    template <class Other>
    void perform(const Other&, const Job& job)
    {
        job.done(fail(ErrorCode::InvalidArgument, "That command is not for a producer or a consumer."));
    }

    /// These check first, so that a mistyped topic or group leaves no client behind.
    void withProducer(const Job& job, const std::function<void(TeachingProducer&)>& next);
    void withConsumer(const Job& job, const std::function<void(TeachingConsumer&, const CommittedResponse&)>& next);
    void withGroup(const Job& job, const std::function<void(TeachingGroup&)>& next);
    void reset(const Job& job, Offset offset);

    Cluster& m_cluster;
    TeachingClients& m_clients;
    const EventSink& m_events;
};

} // namespace minikafka

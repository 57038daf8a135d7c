// Carries out the commands that work on the cluster or the teaching clients.
#pragma once

#include "core/teaching/actors/teaching_clients.h"
#include "core/teaching/commands/staging.h"

namespace minikafka {

class Broker;

/// Receives the records that a Consume reads.
using ShowRecords = std::function<void(const RecordBatches&)>;

/// The parts of a session that commands work on.
struct CommandContext {
    Cluster& cluster;
    Broker* broker; ///< Null if the cluster is not our own.
    TeachingClients& clients;
    const EventSink& events;
    Staging& staging;
    std::function<void(std::string_view)> print; ///< Adds to what the console prints, if the command was typed.
};

/// What a command's effect works with. The effect must call `done` exactly once, at once or later.
struct Job : CommandContext {
    Origin origin;
    std::string topic;
    std::string group;
    int partition;
    ShowRecords show;
    Reply<void> done;

    [[nodiscard]] TopicPartition where() const { return {topic, partition}; }
    [[nodiscard]] Job onPartition(int number, Reply<void> reply) const
    {
        return {*this, origin, topic, group, number, show, std::move(reply)};
    }
    [[nodiscard]] bool isOnShareGroup() const
    {
        return cluster.shareProtocol() && cluster.shareProtocol()->isShareGroup(group);
    }
    /// Emits an event about the topic and the group.
    void report(Event::What what) const { events({origin, {topic}, group, std::move(what)}); }
    void refuse(std::string reason) const { done(fail(ErrorCode::InvalidArgument, std::move(reason))); }

    /// A reply for a call to the cluster. An error ends the job, and a value goes to `next`.
    template <class T>
    [[nodiscard]] Reply<T> then(std::function<void(const T&)> next) const
    {
        return [end = done, next = std::move(next)](const Result<T>& answer) {
            if (answer)
                next(*answer);
            else
                end(fail(answer.error()));
        };
    }
    /// These ask the cluster first, so that a mistyped topic or group does not create a client.
    void withProducer(const std::function<void(TeachingProducer&)>& next) const;
    void withConsumer(const std::function<void(TeachingConsumer&, const CommittedResponse&)>& next) const;
};

/// A command that fails also causes a Refused event.
void runCommand(const CommandContext& context, const Command& command, Origin origin, ShowRecords show,
                Reply<void> done);
/// Fails if the command needs an interface that the cluster does not have.
Result<void> checkOffered(const Command& command, Cluster& cluster);
/// The event that reports why a command failed.
[[nodiscard]] event::Refused refusalOf(const Command& command, const Error& error);

} // namespace minikafka

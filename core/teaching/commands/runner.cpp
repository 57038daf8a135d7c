#include "core/teaching/commands/runner.h"

#include "core/teaching/commands/spec.h"

namespace minikafka {

void Job::withProducer(const std::function<void(TeachingProducer&)>& next) const
{
    cluster.describeTopic(
        topic, then<TopicInfo>([job = *this, next](const TopicInfo&) { next(*job.clients.producer(job.topic)); }));
}

void Job::withConsumer(const std::function<void(TeachingConsumer&, const CommittedResponse&)>& next) const
{
    const auto useConsumer = [job = *this, next](const CommittedResponse& stored) {
        next(*job.clients.consumer(job.topic, job.group, stored.partition.partition), stored);
    };
    cluster.committed({}, where(), group, then<CommittedResponse>(useConsumer));
}

void runCommand(const CommandContext& context, const Command& command, Origin origin, ShowRecords show,
                Reply<void> done)
{
    const int partition = std::max(command.partition, 0);
    const bool hadConsumer = context.clients.findConsumer(command.topic, command.group, partition) != nullptr;
    const auto finish = [=, done = std::move(done)](const Result<void>& outcome) {
        // A command that fails is not recorded. It must therefore leave no consumer behind, or a replay would differ.
        if (!outcome && !hadConsumer)
            context.clients.removeConsumer(command.topic, command.group, partition);
        if (!outcome)
            context.events({origin, {command.topic}, {}, refusalOf(command, outcome.error())});
        done(outcome);
    };
    const Job job{context, origin, command.topic, command.group, command.partition, std::move(show), finish};
    if (const auto& effect = specOf(command).behaviour.run)
        effect(command.action, job);
    else
        job.refuse("That command is not for a producer or a consumer.");
}

Result<void> checkOffered(const Command& command, Cluster& cluster)
{
    const bool lacksOne = (command.has(NeedsGroupProtocol) && !cluster.groupProtocol())
                          || (command.has(NeedsPartitionAdmin) && !cluster.partitionAdmin())
                          || (command.has(NeedsFaults) && !cluster.faults());
    if (!lacksOne)
        return {};
    return refuse("That needs Mini Kafka's own broker, and this is a real cluster.");
}

event::Refused refusalOf(const Command& command, const Error& error)
{
    // The user may have clicked, so this names the action in words, and not as a console line.
    return {replaced(specOf(command).name, "-", " "), error.message};
}

} // namespace minikafka

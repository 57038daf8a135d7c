#include "core/teaching/commands/runner.h"

#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/narration/storage_narration.h"

namespace minikafka {
namespace {

Result<void> checkRate(int perSecond)
{
    if (perSecond >= 0 && perSecond <= Pacer::maxPerSecond)
        return {};
    return fail(ErrorCode::InvalidArgument,
                concat("The limit is ", counted(Pacer::maxPerSecond, "record"), " a second."));
}

} // namespace

CommandRunner::CommandRunner(Cluster& cluster, TeachingClients& clients, const EventSink& events)
    : m_cluster(cluster)
    , m_clients(clients)
    , m_events(events)
{
}

void CommandRunner::run(const Command& command, Origin origin, Reply<void> done)
{
    run(command, origin, [](const RecordSet&) {}, std::move(done));
}

void CommandRunner::run(const Command& command, Origin origin, std::function<void(const RecordSet&)> show,
                        Reply<void> done)
{
    const int partition = std::max(command.partition, 0);
    const bool hadConsumer = m_clients.findConsumer(command.topic, command.group, partition) != nullptr;
    const auto report = [=, this, done = std::move(done)](const Result<void>& outcome) {
        if (!outcome && !hadConsumer)
            m_clients.removeConsumer(command.topic, command.group,
                                     partition); // What fails is not recorded, so it must leave no trace.
        if (!outcome)
            m_events(
                {origin, {command.topic}, {}, event::Refused{shortened(toText(command), 60), outcome.error().message}});
        done(outcome);
    };
    const Job job{origin, command.topic, command.group, std::move(show), report, command.partition};
    std::visit([&](const auto& action) { perform(action, job); }, command.action);
}

void CommandRunner::perform(const command::CreateTopic& create, const Job& job)
{
    m_cluster.createTopicWith({job.origin}, job.topic, create.options, job.done);
}

void CommandRunner::perform(const command::DeleteTopic&, const Job& job)
{
    m_cluster.deleteTopic({job.origin}, job.topic, job.done);
}

void CommandRunner::perform(const command::Produce& produce, const Job& job)
{
    withProducer(job, [=](TeachingProducer& producer) {
        if (job.partition == anyPartition)
            producer.produce(job.origin, produce.source, produce.count, job.done);
        else
            producer.produceTo(job.origin, job.partition, produce.source, produce.count, job.done);
    });
}

void CommandRunner::perform(const command::KeepProducing& keep, const Job& job)
{
    if (auto valid = checkRate(keep.perSecond); !valid)
        return job.done(valid);
    withProducer(job, [=](TeachingProducer& producer) {
        producer.keepProducing(job.origin, keep.source, keep.perSecond);
        job.done({});
    });
}

void CommandRunner::perform(const command::CreateGroup&, const Job& job)
{
    const bool isNew = !m_clients.groupsOn(job.topic).contains(job.group);
    Job onFirst = job;
    onFirst.partition = 0;
    withConsumer(onFirst, [=, this](TeachingConsumer&, const CommittedResponse& broker) {
        if (isNew && !broker.committed)
            m_events({job.origin, {job.topic}, job.group, event::GroupCreated{}});
        job.done({});
    });
}

void CommandRunner::perform(const command::DeleteGroup&, const Job& job)
{
    m_cluster.deleteGroup({job.origin}, job.topic, job.group, [this, job](const Result<void>& deleted) {
        const bool onlyWeKnewIt = !deleted && deleted.error().code == ErrorCode::NotFound
                                  && m_clients.groupsOn(job.topic).contains(job.group);
        if (!onlyWeKnewIt)
            return job.done(deleted);
        m_events({job.origin, {job.topic}, job.group, event::GroupDeleted{}});
        job.done({});
    });
}

void CommandRunner::perform(const command::Consume& consume, const Job& job)
{
    const TeachingConsumer* running = m_clients.findConsumer(job.topic, job.group, std::max(job.partition, 0));
    const bool hadPosition = running && running->state().position;
    withConsumer(job, [=](TeachingConsumer& consumer, const CommittedResponse&) {
        if (hadPosition && !consumer.state().position)
            return job.done({}); // It crashed while a real cluster was being asked.
        consumer.read(job.origin, consume.maxRecords, job.show, job.done);
    });
}

void CommandRunner::perform(const command::KeepConsuming& keep, const Job& job)
{
    if (auto valid = checkRate(keep.perSecond); !valid)
        return job.done(valid);
    withConsumer(job, [=](TeachingConsumer& consumer, const CommittedResponse&) {
        consumer.keepConsuming(job.origin, keep.perSecond, keep.commits);
        job.done({});
    });
}

void CommandRunner::perform(const command::Commit& commit, const Job& job)
{
    if (commit.offset)
        return reset(job, *commit.offset);
    withConsumer(job,
                 [=](TeachingConsumer& consumer, const CommittedResponse&) { consumer.commit(job.origin, job.done); });
}

void CommandRunner::perform(const command::Rewind& rewind, const Job& job)
{
    using To = command::Rewind::To;
    if (rewind.to == To::Offset)
        return reset(job, rewind.amount);
    if (const int count = m_cluster.partitionCount(job.topic); count > 1 && job.partition == anyPartition) {
        const auto joint = std::make_shared<JointReply>(job.done);
        for (int number = 0; number < count && !joint->hasFailed(); ++number)
            perform(rewind, {job.origin, job.topic, job.group, job.show, joint->part(), number});
        return;
    }
    if (rewind.to == To::Start) { // It must not ask for the commit, which may be lost.
        return m_cluster.describeTopic(job.topic, [this, job](const Result<TopicInfo>& topic) {
            const auto number = static_cast<std::size_t>(std::max(job.partition, 0));
            if (topic)
                reset(job, number < topic->partitions.size() ? topic->partitions[number].logStartOffset : 0);
            else
                job.done(fail(topic.error()));
        });
    }
    if (rewind.to == To::Time) {
        return m_cluster.offsetForTime(job.where(), rewind.amount, [this, job](const Result<Offset>& offset) {
            if (offset)
                reset(job, *offset);
            else
                job.done(fail(offset.error()));
        });
    }
    withConsumer(job, [=, this](const TeachingConsumer& consumer, const CommittedResponse& broker) {
        const Offset start = broker.partition.logStartOffset;
        // Counted from the commit, as Kafka's --shift-by is. A group that has none can only mean its position.
        const Offset from = std::clamp(broker.committed.value_or(consumer.state().position.value_or(start)), start,
                                       broker.partition.highWatermark);
        reset(job, from - std::clamp<std::int64_t>(rewind.amount, 0, from - start));
    });
}

void CommandRunner::perform(const command::Seek& seek, const Job& job)
{
    withConsumer(job, [=](TeachingConsumer& consumer, const CommittedResponse&) {
        consumer.seek(job.origin, seek.offset, job.done);
    });
}

void CommandRunner::perform(const command::Crash&, const Job& job)
{
    auto read = m_clients.partitionsReadBy(job.group);
    std::erase_if(read, [&](const TopicPartition& it) { return !job.topic.empty() && it.topic != job.topic; });
    if (!m_cluster.describeGroup(job.group).members.empty())
        return job.done(
            fail(ErrorCode::InvalidArgument,
                 concat(job.group, " has members. Name the one to crash: crash-member TOPIC GROUP MEMBER")));
    if (read.empty())
        return job.done(fail(ErrorCode::NotFound, concat("Group ", job.group, " has no running consumer to crash.")));
    const Reply<void> ignore = [](const Result<void>&) {};
    for (const TopicPartition& it : read)
        m_clients.consumer(it.topic, job.group, it.partition)->crash(job.origin, it == read.back() ? job.done : ignore);
}

void CommandRunner::perform(const command::Configure& change, const Job& job)
{
    withConsumer(job, [=, this](TeachingConsumer& consumer, const CommittedResponse&) {
        const ConsumerSettings before = consumer.state().settings;
        const ConsumerSettings after{change.commit.value_or(before.commit),
                                     change.commitInterval.value_or(before.commitInterval),
                                     change.skipsDuplicates.value_or(before.skipsDuplicates),
                                     change.poison.value_or(before.poison),
                                     change.crash.value_or(before.crash),
                                     change.reset.value_or(before.reset)};
        consumer.configure(after);
        for (const event::Configured& told : describeChanges(before, after))
            m_events({job.origin, {job.topic}, job.group, told});
        job.done({});
    });
}

void CommandRunner::perform(const command::ConfigureProducer& change, const Job& job)
{
    withProducer(job, [=, this](TeachingProducer& producer) {
        const ProducerSettings before = producer.state().settings;
        const ProducerSettings after{change.batchBytes.value_or(before.batchBytes),
                                     change.linger.value_or(before.linger),
                                     change.codec.value_or(before.codec),
                                     change.partition.value_or(before.partition),
                                     change.acks.value_or(before.acks),
                                     change.isIdempotent.value_or(before.isIdempotent)};
        if (after.partition >= m_cluster.partitionCount(job.topic))
            return job.done(
                fail(ErrorCode::InvalidArgument, concat(job.topic, " has no partition ", after.partition, ".")));
        producer.configure(job.origin, after, [=, this](const Result<void>& changed) {
            for (const event::Configured& told : describeChanges(before, changed ? after : before))
                m_events({job.origin, {job.topic}, {}, told});
            job.done(changed);
        });
    });
}

void CommandRunner::perform(const command::Flush&, const Job& job)
{
    withProducer(job, [=](TeachingProducer& producer) { producer.flush(job.origin, job.done); });
}

void CommandRunner::perform(const command::AlterTopic& alter, const Job& job)
{
    m_cluster.alterTopic({job.origin}, job.topic, alter.options, job.done);
}

void CommandRunner::perform(const command::Maintain& maintenance, const Job& job)
{
    m_cluster.maintain({job.origin}, job.where(), maintenance.maintenance, onlyOutcome<MaintenanceResponse>(job.done));
}

void CommandRunner::perform(const command::Find& find, const Job& job)
{
    m_cluster.lookUp({job.origin}, job.where(), find.offset, onlyOutcome<Lookup>(job.done));
}

void CommandRunner::perform(const command::Corrupt& corruption, const Job& job)
{
    m_cluster.corrupt({job.origin}, job.where(), corruption.corruption, corruption.offset, job.done);
}

void CommandRunner::perform(const command::Fill& fill, const Job& job)
{
    RecordSource source = Samples{0, SampleStream::Sensors};
    m_cluster.fill({job.origin}, job.where(),
                   take(source, std::clamp<std::int64_t>(fill.count, 1, command::Fill::recordsInBatch)), fill.count,
                   job.done);
}

void CommandRunner::withProducer(const Job& job, const std::function<void(TeachingProducer&)>& next)
{
    m_cluster.describeTopic(job.topic, [this, job, next](const Result<TopicInfo>& topic) {
        if (topic)
            next(*m_clients.producer(job.topic));
        else
            job.done(fail(topic.error()));
    });
}

void CommandRunner::withConsumer(const Job& job,
                                 const std::function<void(TeachingConsumer&, const CommittedResponse&)>& next)
{
    m_cluster.committed({}, job.where(), job.group, [this, job, next](const Result<CommittedResponse>& broker) {
        if (broker)
            next(*m_clients.consumer(job.topic, job.group, broker->partition.partition), *broker);
        else
            job.done(fail(broker.error()));
    });
}

void CommandRunner::reset(const Job& job, Offset offset)
{
    m_cluster.commit({job.origin}, {job.where(), job.group, offset, true}, job.done);
}

} // namespace minikafka

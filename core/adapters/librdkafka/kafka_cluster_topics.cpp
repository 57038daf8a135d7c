#include "core/adapters/librdkafka/kafka_cluster.h"

namespace minikafka::remote {
namespace {

Result<void> checkAgrees(const TopicInfo& topic, const TopicOptions& options)
{
    const auto replicas = std::ssize(topic.partitions.front().assignment->replicas);
    const auto differs = [&](const auto& it) {
        const auto setting = topic.settings.find(it.first);
        return it.second && setting != topic.settings.end() ? setting->second != it.second : it.second.has_value();
    };
    if (options.partitions.value_or(static_cast<int>(topic.partitions.size())) == std::ssize(topic.partitions)
        && (!options.replicas || options.replicas == replicas) && std::ranges::none_of(options.settings, differs))
        return {};
    return fail(ErrorCode::Conflict,
                concat(topic.name, " exists already with ", counted(std::ssize(topic.partitions), "partition"), " of ",
                       counted(replicas, "replica"), options.settings.empty() ? "." : ", and perhaps other settings."));
}

} // namespace

void KafkaCluster::withTopic(const std::string& topic, Reply<void> next)
{
    if (auto connected = checkConnected(); !connected || m_mirror.find(topic))
        return next(connected);
    survey({false, {topic}, {topic}}, [this, topic, next = std::move(next)](const Result<void>& heard) {
        next(!heard || m_mirror.find(topic) ? heard : noSuchTopic(topic));
    });
}

void KafkaCluster::withPartition(const TopicPartition& where, Reply<TopicPartition> next)
{
    withTopic(where.topic, [this, where, next = std::move(next)](const Result<void>& found) {
        if (!found || where.partition < partitionCount(where.topic))
            return next(found ? m_mirror.resolve(where) : fail(found.error()));
        survey({false, {where.topic}},
               // The partition may be new.
               [this, where, next](const Result<void>&) { next(m_mirror.resolve(where)); });
    });
}

void KafkaCluster::withPartitionToWrite(Caller caller, const TopicPartition& where, std::span<const Payload> records,
                                        Reply<TopicPartition> next)
{
    // Do not create the topic for a write that is empty, or that a topic with default settings would refuse.
    const bool isNew = caller.createsTopics && !records.empty() && !m_mirror.find(where.topic);
    const bool wouldFail = isNew && (where.partition > 0 || !checkSizes(records, limits::maxMessageBytes));
    const Reply<void> goOn = [this, where, wouldFail, next = std::move(next)](const Result<void>& ready) {
        if (!ready)
            return next(fail(ready.error()));
        withPartition(where, [this, where, wouldFail, next](Result<TopicPartition> found) {
            if (!found && found.error().code == ErrorCode::NotFound && wouldFail)
                found.error().message += " Create it first: this write needs more partitions, or a larger "
                                         "max.message.bytes, than a topic has by default.";
            if (!found)
                return next(found);
            withSettings(where.topic, [this, where, next] { // Check again: writes may be forbidden by now.
                const auto allowed = checkWritable();
                next(allowed ? m_mirror.resolve(where) : fail(allowed.error()));
            });
        });
    };
    if (isNew && !wouldFail)
        createTopic(caller, where.topic, {}, goOn);
    else
        goOn({});
}

void KafkaCluster::withSettings(const std::string& topic, std::function<void()> next)
{
    const bool isAsking = m_awaitingSettings.contains(topic);
    if (!isAsking && m_mirror.hasFreshSettings(topic))
        return next();
    m_awaitingSettings[topic].push_back(std::move(next));
    if (isAsking)
        return;
    m_settingsWorker.run<TopicSettings>([topic, &admin = m_admin](Reader&) { return admin.settingsOf(topic); },
                                        [this, topic](const Result<TopicSettings>& settings) {
                                            m_mirror.noteSettings(topic, settings);
                                            const auto waiting = m_awaitingSettings.extract(topic);
                                            for (const auto& goOn : waiting.mapped())
                                                goOn();
                                        });
}

Reply<void> KafkaCluster::asOwnChange(const std::string& topic, Reply<void> reply)
{
    m_mirror.beginChange(topic);
    return [this, topic, reply = std::move(reply)](const Result<void>& outcome) {
        m_mirror.endChange(topic);
        reply(outcome);
    };
}

void KafkaCluster::createTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    if (auto allowed = checkWritable(); !allowed)
        return reply(allowed);
    if (options.format == TopicFormat::Plain)
        return reply(fail(ErrorCode::InvalidArgument, "A real Kafka has no plain topics. Leave the format out."));
    survey({false, {topic}, {topic}}, [=, this](const Result<void>& heard) {
        if (const TopicInfo* known = m_mirror.find(topic); !heard || known)
            return reply(heard ? checkAgrees(*known, options) : heard);
        if (auto valid = checkTopicName(topic); !valid)
            return reply(valid);
        create(caller, topic, options, asOwnChange(topic, reply));
    });
}

void KafkaCluster::create(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    // A cluster's own default is often one replica, and then acks=all would not protect against a broker's loss.
    constexpr int usualReplicas = 3;
    const int partitions = options.partitions.value_or(1);
    const int replicas
        = options.replicas.value_or(std::clamp(static_cast<int>(m_state.brokers.size()), 1, usualReplicas));
    const auto job = [=, &admin = m_admin](Reader&) -> Result<bool> {
        auto created = admin.createTopic(topic, partitions, replicas, options.settings);
        const bool wasBeaten = !created && created.error().code == ErrorCode::Conflict; // Another client was first.
        created = wasBeaten ? admin.awaitLeaders(topic, 1) : created;
        return created ? Result<bool>(!wasBeaten) : fail(created.error());
    };
    m_workers.run<bool>(job, [=, this](const Result<bool>& isOurs) {
        if (!isOurs)
            return reply(fail(isOurs.error()));
        if (*isOurs)
            m_events({caller.origin,
                      {topic},
                      {},
                      event::TopicCreated{{{}, options.settings, options.partitions, replicas}}});
        awaitPartitions(topic, 1, [=, this](const Result<void>& heard) {
            reply(heard ? checkAgrees(*m_mirror.find(topic), *isOurs ? TopicOptions{} : options) : heard);
        });
    });
}

void KafkaCluster::awaitPartitions(const std::string& topic, int count, Reply<void> reply, int triesLeft)
{
    survey({false, {topic}, {topic}}, [=, this](const Result<void>& heard) {
        if (heard && partitionCount(topic) < count && triesLeft > 0)
            return awaitPartitions(topic, count, reply, triesLeft - 1);
        reply(!heard || partitionCount(topic) >= count
                  ? heard
                  : fail(ErrorCode::Unavailable, "It is done, but not every broker knows yet."));
    });
}

void KafkaCluster::alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    if (auto allowed = checkWritable(); !allowed)
        return reply(allowed);
    if (!options.partitions || options != TopicOptions{{}, {}, options.partitions})
        return reply(fail(ErrorCode::InvalidArgument,
                          "On a real cluster, only partitions can be added here. kafka-configs changes settings."));
    describeTopic(topic, [=, this, count = *options.partitions](const Result<TopicInfo>& info) {
        const int before = partitionCount(topic);
        if (!info || count == before)
            return reply(info ? Result<void>{} : fail(info.error()));
        m_workers.run<void>([=, &admin = m_admin](Reader&) { return admin.addPartitions(topic, count); },
                            [=, this](const Result<void>& added) {
                                if (!added)
                                    return reply(added);
                                m_events({caller.origin, {topic}, {}, event::PartitionsAdded{before, count}});
                                awaitPartitions(topic, count, reply);
                            });
    });
}

void KafkaCluster::deleteTopic(Caller caller, const std::string& topic, Reply<void> reply)
{
    if (auto allowed = checkWritable(); !allowed)
        return reply(allowed);
    withTopic(topic, [=, this](const Result<void>& found) {
        if (!found || m_mirror.find(topic)->isInternal)
            return reply(found ? keptByBroker(topic) : found);
        m_workers.run<void>([=, &admin = m_admin](Reader&) { return admin.deleteTopic(topic); },
                            asOwnChange(topic, [=, this](const Result<void>& deleted) {
                                if (deleted) {
                                    m_mirror.forgetTopic(topic);
                                    m_events({caller.origin, {topic}, {}, event::TopicDeleted{}});
                                }
                                reply(deleted);
                            }));
    });
}

void KafkaCluster::listTopics(Reply<std::vector<TopicInfo>> reply)
{
    if (const auto connected = checkConnected(); !connected)
        return reply(fail(connected.error()));
    survey({true}, [this, reply = std::move(reply)](const Result<void>& heard) {
        if (heard)
            m_mirror.listTopics(reply);
        else
            reply(fail(heard.error()));
    });
}

void KafkaCluster::describeTopic(const std::string& topic, Reply<TopicInfo> reply)
{
    if (const auto connected = checkConnected(); !connected)
        return reply(fail(connected.error()));
    survey({false, {topic}, {topic}}, [this, topic, reply = std::move(reply)](const Result<void>& heard) {
        if (heard)
            m_mirror.describeTopic(topic, reply);
        else
            reply(fail(heard.error()));
    });
}

} // namespace minikafka::remote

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
    return fail(ErrorCode::Conflict, topic.name, " exists already with ",
                counted(std::ssize(topic.partitions), "partition"), " of ", counted(replicas, "replica"),
                options.settings.empty() ? "." : ", and perhaps other settings.");
}

} // namespace

void KafkaCluster::withTopic(const std::string& topic, const OnError& failed, std::function<void()> next)
{
    if (checkConnected() && m_mirror.find(topic))
        return next();
    afterSurvey(SurveyPlan::of(topic), failed,
                [=, this] { m_mirror.find(topic) ? next() : failed(noSuchTopic(topic)); });
}

void KafkaCluster::withPartition(const TopicPartition& where, const OnError& failed,
                                 std::function<void(const TopicPartition&)> next)
{
    withTopic(where.topic, failed, [this, where, answer = Reply<TopicPartition>(either(failed, std::move(next)))] {
        if (where.partition < partitionCount(where.topic))
            return answer(m_mirror.resolve(where));
        // The partition may be new.
        survey({false, {where.topic}}, [=, this](const Result<void>&) { answer(m_mirror.resolve(where)); });
    });
}

void KafkaCluster::withSettings(const std::string& topic, std::function<void()> next)
{
    const bool isAsking = m_awaitingSettings.contains(topic);
    if (!isAsking && m_mirror.hasFreshSettings(topic))
        return next();
    m_awaitingSettings[topic].push_back(std::move(next));
    if (isAsking)
        return;
    const auto job = [topic, &admin = m_admin](Reader&) { return admin.settingsOf(topic); };
    m_settingsWorker.run(job, [this, topic](const Result<TopicSettings>& settings) {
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
    afterSurvey(SurveyPlan::of(topic), reply, [=, this] {
        if (const TopicInfo* known = m_mirror.find(topic))
            return reply(checkAgrees(*known, options));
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
    m_workers.run(job, reply, [=, this](bool isOurs) {
        const TopicOptions made{{}, options.settings, options.partitions, replicas};
        if (isOurs)
            m_events({caller.origin, {topic}, {}, event::TopicCreated{made}});
        awaitPartitions(topic, 1, [=, this](const Result<void>& heard) {
            reply(heard ? checkAgrees(*m_mirror.find(topic), isOurs ? TopicOptions{} : options) : heard);
        });
    });
}

void KafkaCluster::awaitPartitions(const std::string& topic, int count, Reply<void> reply, int triesLeft)
{
    survey(SurveyPlan::of(topic), [=, this](const Result<void>& heard) {
        if (!heard || partitionCount(topic) >= count)
            return reply(heard);
        if (triesLeft == 0)
            return reply(fail(ErrorCode::Unavailable, "It is done, but not every broker knows yet."));
        awaitPartitions(topic, count, reply, triesLeft - 1);
    });
}

void KafkaCluster::alterTopic(Caller caller, const std::string& topic, const TopicOptions& options, Reply<void> reply)
{
    if (auto allowed = checkWritable(); !allowed)
        return reply(allowed);
    if (!options.partitions || options != TopicOptions{{}, {}, options.partitions})
        return reply(fail(ErrorCode::InvalidArgument,
                          "On a real cluster, only partitions can be added here. kafka-configs changes settings."));
    afterSurvey(SurveyPlan::of(topic), reply, [=, this, count = *options.partitions] {
        const int before = partitionCount(topic);
        if (before == 0 || count == before)
            return reply(before == 0 ? noSuchTopic(topic) : Result<void>{});
        const auto job = [=, &admin = m_admin](Reader&) { return admin.addPartitions(topic, count); };
        m_workers.run(job, reply, [=, this] {
            m_events({caller.origin, {topic}, {}, event::PartitionsAdded{before, count}});
            awaitPartitions(topic, count, reply);
        });
    });
}

void KafkaCluster::deleteTopic(Caller caller, const std::string& topic, Reply<void> reply)
{
    if (auto allowed = checkWritable(); !allowed)
        return reply(allowed);
    withTopic(topic, reply, [=, this] {
        if (m_mirror.find(topic)->isInternal)
            return reply(keptByBroker(topic));
        const auto job = [=, &admin = m_admin](Reader&) { return admin.deleteTopic(topic); };
        const Reply<void> done = asOwnChange(topic, reply);
        m_workers.run(job, done, [=, this] {
            m_mirror.forgetTopic(topic);
            m_events({caller.origin, {topic}, {}, event::TopicDeleted{}});
            done({});
        });
    });
}

void KafkaCluster::listTopics(Reply<std::vector<TopicInfo>> reply)
{
    afterSurvey({true}, reply, [=, this] { m_mirror.listTopics(reply); });
}

void KafkaCluster::describeTopic(const std::string& topic, Reply<TopicInfo> reply)
{
    afterSurvey(SurveyPlan::of(topic), reply, [=, this] { m_mirror.describeTopic(topic, reply); });
}

} // namespace minikafka::remote

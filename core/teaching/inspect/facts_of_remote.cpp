// Questions about a real cluster's brokers and copies, which it tells in other terms than our own broker does.
#include "core/base/text/text.h"
#include "core/teaching/inspect/facts.h"

namespace minikafka {

Result<Reading> Facts::ofAssignments(const Command& question)
{
    const std::string& fact = std::get<command::Ask>(question.action).fact;
    if (fact == "brokers") {
        std::vector<int> ids;
        for (const BrokerInfo& it : remoteBrokers().brokers)
            ids.push_back(it.id);
        Reading reading = plain(std::ssize(ids));
        reading.text += ": " + idsText(ids);
        return reading;
    }
    Result<TopicInfo> topic;
    m_broker.describeTopic(question.topic, [&](Result<TopicInfo> it) { topic = std::move(it); });
    if (!topic)
        return fail(topic.error());
    const int count = static_cast<int>(topic->partitions.size());
    if (fact == "offline")
        return plain(std::ranges::count_if(topic->partitions, &PartitionInfo::isOffline));
    if (fact == "replicas") {
        Reading reading = plain(std::ssize(topic->partitions.front().assignment->replicas));
        for (const PartitionInfo& it :
             std::span(topic->partitions).first(static_cast<std::size_t>(std::min(count, 100))))
            append(reading.text, "\n  P", it.partition, ": ", it.assignment->text());
        return reading;
    }
    if (question.partition >= count || (question.partition == anyPartition && count > 1))
        return needsPartition(question.topic, count);
    const PartitionAssignment& assignment
        = *topic->partitions.at(static_cast<std::size_t>(std::max(question.partition, 0))).assignment;
    return fact == "leader" ? plain(assignment.leader) : plain(std::ssize(assignment.inSync));
}

} // namespace minikafka

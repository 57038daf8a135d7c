// DeleteTopics: deletes topics, and the offsets that groups have committed on them.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

/// Fills in whichever of the name and the id the request has left out.
Fault remove(const Exchange& exchange, DeleteTopics::Wanted& topic)
{
    if (Fault denied = exchange.checkManages(Code::TopicAuthorizationFailed))
        return denied;
    if (topic.name.has_value() == topic.topicId.isSet())
        return {Code::InvalidRequest, "Give either a topic's name or its id."};
    if (!topic.name && !exchange.broker.logs().known(topic.topicId))
        return {Code::UnknownTopicId};

    topic.name = topic.name ? topic.name : exchange.nameOfTopic(topic.topicId);
    topic.topicId = exchange.idOfTopic(*topic.name);
    const auto send = [&](auto reply) { exchange.broker.deleteTopic(kafkaCaller, *topic.name, reply); };
    return faultOf(answerOf<void>(send), Code::InvalidTopic);
}

} // namespace

void handle(const ExchangePtr& exchange, const DeleteTopics::Request& request)
{
    std::vector<DeleteTopics::Wanted> wanted = request.topics;
    for (const std::string& name : request.names)
        wanted.push_back({name});

    DeleteTopics::Response response;
    for (DeleteTopics::Wanted& topic : wanted) {
        const Fault fault = remove(*exchange, topic);
        response.topics.push_back(
            {topic, exchange->report(fault, topic.name.value_or(topic.topicId.text())), fault.message()});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

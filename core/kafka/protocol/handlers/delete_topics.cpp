// DeleteTopics: deletes topics, and the offsets that groups have committed on them.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, const DeleteTopics::Request& request)
{
    DeleteTopics::Response response;
    for (const std::string& name : request.topics) {
        const auto deleted
            = answerOf<void>([&](auto reply) { exchange->broker.deleteTopic(kafkaCaller, name, reply); });
        response.topics.push_back({name, exchange->report(faultOf(deleted, Code::InvalidTopic), name)});
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

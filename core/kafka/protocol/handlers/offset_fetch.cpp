// OffsetFetch: returns a group's committed offsets. A member asks for them as soon as it is assigned a partition.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

OffsetFetch::Commit look(Exchange& exchange, const std::string& group, const TopicPartition& where)
{
    const auto ask = [&](auto reply) { exchange.broker.committed(kafkaCaller, where, group, reply); };
    const auto found = exchange.knownPartition(where) ? answerOf<CommittedResponse>(ask) : Result<CommittedResponse>();
    // If the commit cannot be read, send an error. "No commit" would make the consumer reset its position.
    if (!found && found.error().code != ErrorCode::NotFound && found.error().code != ErrorCode::InvalidArgument) {
        // A lost commit is not temporary. After COORDINATOR_NOT_AVAILABLE a client would silently retry for ever.
        const Code code
            = found.error().code == ErrorCode::Conflict ? Code::UnknownServerError : Code::CoordinatorNotAvailable;
        return {.index = where.partition, .error = exchange.report({code, found.error().message}, where)};
    }
    exchange.report({}, where);
    return {.index = where.partition,
            .offset = found ? found->committed.value_or(-1) : -1,
            .note = found ? found->metadata : ""};
}

} // namespace

void handle(const ExchangePtr& exchange, const OffsetFetch::Request& request)
{
    std::set<TopicPartition> wanted
        = request.topics ? std::set<TopicPartition>() : exchange->broker.offsets().partitionsCommittedBy(request.group);
    for (const auto& [topic, indexes] : request.topics.value_or(ByTopic<std::int32_t>())) {
        for (const int index : indexes)
            wanted.insert({topic, index});
    }

    // List every requested partition, with -1 if it has no commit. A client would wait for ever for a missing one.
    OffsetFetch::Response response;
    for (const TopicPartition& where : wanted) {
        if (response.topics.empty() || response.topics.back().name != where.topic)
            response.topics.push_back({where.topic});
        const Code error = response.topics.back().partitions.emplace_back(look(*exchange, request.group, where)).error;
        response.error = error == Code::None ? response.error : error;
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

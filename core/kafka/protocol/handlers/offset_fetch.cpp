// OffsetFetch: where a group left off. A member asks as soon as it is given a partition.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

OffsetFetch::Commit look(Exchange& exchange, const std::string& group, const TopicPartition& where)
{
    OffsetFetch::Commit commit{where.partition};
    const auto found = exchange.broker.knownPartition(where) ? answerOf<CommittedResponse>([&](auto reply) {
        exchange.broker.committed(kafkaCaller, where, group, std::move(reply));
    })
                                                             : Result<CommittedResponse>();
    // To say "no commit" when we cannot tell would send the consumer back to the start.
    if (!found && found.error().code != ErrorCode::NotFound && found.error().code != ErrorCode::InvalidArgument) {
        // A client would ask again for ever, without a word, if it heard that the coordinator is not available.
        const Code code
            = found.error().code == ErrorCode::Conflict ? Code::UnknownServerError : Code::CoordinatorNotAvailable;
        commit.error = exchange.answersIf({code, found.error().message}, labelOf(where));
        return commit;
    }
    commit.offset = found ? found->committed.value_or(-1) : -1;
    if (found && !found->metadata.empty())
        commit.note = found->metadata;
    exchange.answers(labelOf(where), commit.offset < 0 ? " has no commit" : concat(" at ", commit.offset));
    return commit;
}

} // namespace

void handle(const ExchangePtr& exchange, const OffsetFetch::Request& request)
{
    exchange->asks("Where did ", request.group, " leave off?");
    std::set<TopicPartition> wanted
        = request.topics ? std::set<TopicPartition>() : exchange->broker.partitionsCommittedBy(request.group);
    for (const auto& [topic, indexes] : request.topics.value_or(ByTopic<std::int32_t>())) {
        for (const int index : indexes)
            wanted.insert({topic, index});
    }

    // Each one is listed, with -1 if it has no commit. A client would wait for ever for one that was left out.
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

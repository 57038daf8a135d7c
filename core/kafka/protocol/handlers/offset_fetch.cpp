// OffsetFetch: returns a group's committed offsets. A member asks for them as soon as it is assigned a partition.
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

OffsetFetch::Commit look(Exchange& exchange, const std::string& group, const TopicPartition& where, bool requiresStable)
{
    const auto ask = [&](auto reply) { exchange.broker.committed(kafkaCaller, where, group, reply); };
    const bool mayHaveOne = exchange.knownPartition(where) && !exchange.broker.shareProtocol()->isShareGroup(group);
    const auto found = mayHaveOne ? answerOf<CommittedResponse>(ask) : Result<CommittedResponse>();
    // If the commit cannot be read, send an error. "No commit" would make the consumer reset its position.
    if (!found && found.error().code != ErrorCode::NotFound && found.error().code != ErrorCode::InvalidArgument) {
        // A lost commit is not temporary. After COORDINATOR_NOT_AVAILABLE a client would silently retry for ever.
        const Code code
            = found.error().code == ErrorCode::Conflict ? Code::UnknownServerError : Code::CoordinatorNotAvailable;
        return {.index = where.partition, .error = exchange.report({code, found.error().message}, where)};
    }
    const CommittedResponse commit = found.value_or(CommittedResponse{});
    if (commit.isUnstable && requiresStable) // The consumer asks again until the transaction has ended.
        return {.index = where.partition, .error = exchange.report({Code::UnstableOffsetCommit}, where)};
    exchange.report({}, where, Outcome::Stored{commit.committed.value_or(-1)});
    return {where.partition, commit.committed.value_or(-1), commit.leaderEpoch, commit.metadata};
}

OffsetFetch::Commits commitsOf(Exchange& exchange, OffsetFetch::Question question, bool requiresStable)
{
    OffsetFetch::Commits answer{question.group};
    const group::MemberIdentity asker{question.memberId.value_or(""), question.memberEpoch};
    if (answer.error = exchange.broker.coordinator().errorOfOffsetFetch(question.group, asker);
        answer.error != Code::None) {
        exchange.report({answer.error}, question.group);
        return answer;
    }

    if (question.topics) {
        exchange.findNames(*question.topics);
    } else {
        question.topics.emplace();
        for (const TopicPartition& it : exchange.broker.offsets().partitionsCommittedBy(question.group))
            entriesFor(it.topic, *question.topics, exchange.idOfTopic(it.topic)).push_back(it.partition);
    }
    // List every requested partition, with -1 if it has no commit. A client would wait for ever for a missing one.
    for (const auto& [topic, indexes, id] : *question.topics) {
        const bool isUnknownId = exchange.version >= OffsetFetch::firstById && topic == Exchange::unknownTopicId;
        for (const int index : std::set(indexes.begin(), indexes.end())) {
            auto& commit = entriesFor(topic, answer.topics, id)
                               .emplace_back(look(exchange, question.group, {topic, index}, requiresStable));
            answer.error = commit.error == Code::None || commit.error == Code::UnstableOffsetCommit ? answer.error
                                                                                                    : commit.error;
            commit.error = isUnknownId ? Code::UnknownTopicId : commit.error;
        }
    }
    return answer;
}

} // namespace

void handle(const ExchangePtr& exchange, const OffsetFetch::Request& request)
{
    if (exchange->version < OffsetFetch::firstWithList) {
        OffsetFetch::Commits only = commitsOf(*exchange, {request.group, request.topics}, request.requireStable);
        return exchange->respond(OffsetFetch::Response{0, std::move(only.topics), only.error});
    }
    // One group can have thousands of commits, so a request that names it again and again gets it once.
    OffsetFetch::Response response;
    std::set<std::string> seen;
    const std::set<std::string> known
        = request.groups.size() > 1 ? exchange->broker.offsets().groupNames() : std::set<std::string>();
    for (const OffsetFetch::Question& question : request.groups) {
        const bool hasNothing = request.groups.size() > 1 && !question.topics && !known.contains(question.group);
        if (seen.insert(question.group).second)
            response.groups.push_back(hasNothing ? OffsetFetch::Commits{question.group}
                                                 : commitsOf(*exchange, question, request.requireStable));
    }
    exchange->respond(std::move(response));
}

} // namespace minikafka::wire

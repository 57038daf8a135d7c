// OffsetCommit: stores a group's next offset for each partition. The member sends its generation, so that a member that
// has been replaced cannot overwrite the new owner's commit.
#include "core/base/text/encoding.h"
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"

namespace minikafka::wire {
namespace {

Fault checkCommit(const Exchange& exchange, const std::string& group, const group::MemberIdentity& identity,
                  const TopicPartition& where, const OffsetCommit::Commit& commit)
{
    constexpr std::size_t longestMetadata = 4'096; // Kafka's offset.metadata.max.bytes.
    if (!exchange.knownPartition(where))
        return {Code::UnknownTopicOrPartition};
    if (Fault denied = commit.offset < 0 ? exchange.checkManages(Code::GroupAuthorizationFailed) : Fault{})
        return denied;
    const Code fenced = exchange.broker.coordinator().errorOfCommit(group, identity, where);
    if (fenced == Code::GroupIdNotFound) // As for a heartbeat, the client must join again and not give up.
        return {exchange.version >= 9 ? Code::UnknownMemberId : Code::IllegalGeneration};
    if (fenced != Code::None)
        return {fenced};
    return commit.metadata && commit.metadata->size() > longestMetadata ? Fault{Code::OffsetMetadataTooLarge} : Fault{};
}

Fault faultOfCommit(const Result<void>& stored)
{
    const Fault fault = faultOf(stored, Code::InvalidGroupId);
    if (fault.code == Code::MessageTooLarge)
        return {Code::OffsetMetadataTooLarge, fault.why};
    const bool mayPass = fault.code == Code::NotLeaderOrFollower || fault.code == Code::KafkaStorageError;
    return mayPass ? Fault{Code::CoordinatorNotAvailable, fault.why} : fault; // A consumer retries after this code.
}

} // namespace

void handle(const ExchangePtr& exchange, const OffsetCommit::Request& request)
{
    Broker& broker = exchange->broker;
    const group::MemberIdentity identity{request.memberId, request.generation, request.instanceId.value_or("")};
    Fault denied = checkActsAs(*exchange, request.group, identity);
    denied = denied ? denied : denial(exchange->user().mayCommit(request.group), Code::GroupAuthorizationFailed);

    const auto response = sentWhenComplete<OffsetCommit::Response>(exchange);
    answerEachPartition(request.topics, response->topics, [&](const auto& where, const auto& commit, auto& outcome) {
        const Fault fault = denied ? denied : checkCommit(*exchange, request.group, identity, where, commit);
        const Offset offset = commit.offset;
        const auto answer = [exchange, response, &outcome, where, offset](const Result<void>& stored) {
            outcome.error = exchange->report(faultOfCommit(stored), where, Outcome::Stored{offset});
        };
        if (fault)
            outcome.error = exchange->report(fault, where);
        else if (offset < 0) // OffsetFetch returns -1 for "no commit", so committing it deletes the commit.
            broker.offsets().deleteCommit(kafkaCaller, where, request.group, answer);
        else
            broker.commit(kafkaCaller,
                          {where, request.group, offset, identity.generation < 0, identity,
                           asUtf8(commit.metadata.value_or("")), std::max(commit.leaderEpoch, -1)},
                          answer);
    });
}

} // namespace minikafka::wire

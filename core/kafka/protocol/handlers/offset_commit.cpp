// OffsetCommit: stores a group's next offset for each partition. The member sends its generation, so that a member that
// has been replaced cannot overwrite the new owner's commit. TxnOffsetCommit does the same inside a transaction.
#include "core/base/text/encoding.h"
#include "core/kafka/protocol/handlers.h"
#include "core/kafka/protocol/member_check.h"
#include "core/kafka/protocol/transaction_check.h"

namespace minikafka::wire {
namespace {

Fault checkCommit(const Exchange& exchange, const std::string& group, const group::MemberIdentity& identity,
                  const TopicPartition& where, const auto& commit, bool isTransactional = false)
{
    constexpr std::size_t longestMetadata = 4'096; // Kafka's offset.metadata.max.bytes.
    if (!exchange.knownPartition(where))
        return {Code::UnknownTopicOrPartition};
    if (exchange.broker.shareProtocol()->isShareGroup(group))
        return {Code::GroupIdNotFound, isShareGroupsName(group).value().message};
    if (Fault denied = commit.offset < 0 ? exchange.checkManages(Code::GroupAuthorizationFailed) : Fault{})
        return denied;
    const Code fenced = exchange.broker.coordinator().errorOfCommit(group, identity, where, isTransactional);
    if (isTransactional && (fenced == Code::GroupIdNotFound || fenced == Code::StaleMemberEpoch))
        return {exchange.version >= TxnOffsetCommit::firstById ? fenced : Code::IllegalGeneration};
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

void handle(const ExchangePtr& exchange, const TxnOffsetCommit::Request& request)
{
    const TransactionalIdentity transaction{request.transactionalId, {request.producerId, request.producerEpoch}};
    const group::MemberIdentity identity{request.memberId, request.generation, request.instanceId.value_or("")};
    Fault denied = checkActsAs(*exchange, request.group, identity);
    denied = denied ? denied : denial(exchange->user().mayCommit(request.group), Code::GroupAuthorizationFailed);
    if (!denied && exchange->user().id() != 0
        && identity.generation < 0) // Or a guest could move anybody's running group.
        denied = denial(exchange->broker.coordinator().checkEmpty(request.group), Code::GroupAuthorizationFailed);
    if (!denied)
        denied = exchange->version < TxnOffsetCommit::firstToAddItself
                     ? checkOwns(*exchange, transaction.id)
                     : addToTransaction(*exchange, transaction, {offsetsPartition()}, false);

    const auto response = sentWhenComplete<TxnOffsetCommit::Response>(exchange);
    answerEachPartition(request.topics, response->topics, [&](const auto& where, const auto& commit, auto& outcome) {
        Fault fault = denied ? denied : checkCommit(*exchange, request.group, identity, where, commit, true);
        if (!fault && commit.offset < 0)
            fault = {Code::InvalidRequest, "A transaction cannot delete a commit."};
        if (!fault) {
            const CommitRequest pending{where,
                                        request.group,
                                        commit.offset,
                                        false,
                                        identity,
                                        asUtf8(commit.metadata.value_or("")),
                                        std::max(commit.leaderEpoch, -1),
                                        transaction};
            fault = faultOfCommit(
                answerOf<void>([&](auto reply) { exchange->broker.commit(kafkaCaller, pending, reply); }));
        }
        if (fault.code == Code::ProducerFenced)
            fault.code = Code::InvalidProducerEpoch;
        else if (fault.code == Code::ConcurrentTransactions)
            fault.code = Code::CoordinatorNotAvailable; // Every client retries after this code.
        outcome.error = exchange->report(fault, where, Outcome::Stored{commit.offset});
    });
}

} // namespace minikafka::wire

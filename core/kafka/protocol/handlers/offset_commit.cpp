// OffsetCommit: stores a group's next offset for each partition. The member sends its generation, so that a member that
// has been replaced cannot overwrite the new owner's commit.
#include "core/base/text/encoding.h"
#include "core/kafka/protocol/handlers.h"

namespace minikafka::wire {
namespace {

constexpr std::size_t longestNote = 4'096; // Kafka's offset.metadata.max.bytes.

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
    const group::MemberIdentity identity{request.memberId, request.generation};
    const Fault fenced{broker.coordinator().errorOfCommit(request.group, identity)};
    const auto response = sentWhenComplete<OffsetCommit::Response>(exchange);
    answerEachPartition(request.topics, response->topics, [&](const auto& where, const auto& commit, auto& outcome) {
        const std::string note = commit.note.value_or("");
        const Fault fault = !exchange->knownPartition(where) ? Fault{Code::UnknownTopicOrPartition}
                            : fenced                         ? fenced
                            : note.size() > longestNote      ? Fault{Code::OffsetMetadataTooLarge}
                                                             : Fault{};
        const Offset offset = commit.offset;
        const auto answer = [exchange, response, &outcome, where, offset](const Result<void>& stored) {
            outcome.error = exchange->report(faultOfCommit(stored), where, Outcome::Stored{offset});
        };
        if (fault)
            outcome.error = exchange->report(fault, where);
        else if (offset < 0) // OffsetFetch returns -1 for "no commit", so committing it deletes the commit.
            broker.offsets().deleteCommit(kafkaCaller, where, request.group, answer);
        else
            broker.commit(kafkaCaller, {where, request.group, offset, identity.generation < 0, identity, asUtf8(note)},
                          answer);
    });
}

} // namespace minikafka::wire

// The basics of Kafka's protocol. A client sends *frames* over TCP: an int32 size, a header, and a request. The header
// gives the type of request (its *API key*) and its version. Each response repeats the *correlation id* from the
// request's header, and responses are sent in the order of their requests.
//
// A client first asks which versions the broker knows (ApiVersions), and then which broker leads each partition
// (Metadata). After that it talks to each leader directly.
#pragma once

#include "core/base/io/result.h"
#include "core/kafka/api/group_protocol.h"
#include "core/kafka/protocol/codec.h"

namespace minikafka::wire {

struct Api {
    std::int16_t key = 0;
    std::string_view name;
    std::int16_t lowest = 0;
    std::int16_t highest = 0;
    std::int16_t firstFlexible = INT16_MAX;
};

struct RequestHeader {
    std::int16_t key = 0;
    std::int16_t version = 0;
    std::int32_t correlationId = 0;
    NullableText clientId = {};

    void describe(auto& wire) { wire(key, version, correlationId, clientId); }
};

/// Kafka's error codes. The codes for consumer groups are also in group::GroupError, with the same numbers.
enum class Code : std::int16_t {
    UnknownServerError = -1,
    None = 0,
    OffsetOutOfRange = 1,
    CorruptMessage = 2,
    UnknownTopicOrPartition = 3,
    LeaderNotAvailable = 5,
    NotLeaderOrFollower = 6,
    RequestTimedOut = 7,
    MessageTooLarge = 10,
    OffsetMetadataTooLarge = 12,
    CoordinatorNotAvailable = 15,
    InvalidTopic = 17,
    NotEnoughReplicas = 19,
    InvalidRequiredAcks = 21,
    IllegalGeneration = 22,
    InconsistentGroupProtocol = 23,
    InvalidGroupId = 24,
    UnknownMemberId = 25,
    InvalidSessionTimeout = 26,
    RebalanceInProgress = 27,
    TopicAuthorizationFailed = 29,
    InvalidTimestamp = 32,
    UnsupportedSaslMechanism = 33,
    UnsupportedVersion = 35,
    TopicAlreadyExists = 36,
    InvalidPartitions = 37,
    InvalidReplicationFactor = 38,
    InvalidReplicaAssignment = 39,
    InvalidConfig = 40,
    InvalidRequest = 42,
    PolicyViolation = 44,
    OutOfOrderSequenceNumber = 45,
    InvalidProducerEpoch = 47,
    TransactionalIdAuthorizationFailed = 53,
    KafkaStorageError = 56,
    NonEmptyGroup = 68,
    GroupIdNotFound = 69,
    FetchSessionIdNotFound = 70,
    FencedLeaderEpoch = 74,
    UnknownLeaderEpoch = 75,
    UnsupportedCompressionType = 76,
    MemberIdRequired = 79,
    GroupMaxSizeReached = 81,
    GroupSubscribedToTopic = 86,
    InvalidRecord = 87,
};

/// Returns Kafka's name for the code, such as "NOT_LEADER_OR_FOLLOWER".
[[nodiscard]] std::string_view nameOf(Code code);

[[nodiscard]] inline Code codeOf(group::GroupError refusal)
{
    return static_cast<Code>(refusal);
}

/// An error code for the client, and its reason. Only a few responses have a field for the reason.
struct Fault {
    Code code = Code::None;
    std::string why = {};

    explicit operator bool() const { return code != Code::None; }
    [[nodiscard]] NullableText message() const { return why.empty() ? std::nullopt : NullableText(why); }
};

/// Converts our error to Kafka's. `invalid` is the code for ErrorCode::InvalidArgument and Conflict in this request.
[[nodiscard]] Code codeOf(ErrorCode error, Code invalid);

template <class T>
[[nodiscard]] Fault faultOf(const Result<T>& result, Code invalid = Code::InvalidRequest)
{
    return result ? Fault{} : Fault{codeOf(result.error().code, invalid), result.error().message};
}

/// A topic's name, and one entry for each of its partitions. Many messages contain a list of these.
template <class Partition>
struct OfTopic {
    Text name = {};
    std::vector<Partition> partitions = {};

    void describe(auto& wire) { wire(name, partitions); }
};

template <class Partition>
using ByTopic = std::vector<OfTopic<Partition>>;

/// A response that has only an entry for each topic, and `throttleMs` from version `firstThrottled` on.
template <class Topic, int firstThrottled = 0>
struct TopicsResponse {
    std::int32_t throttleMs = 0;
    std::vector<Topic> topics = {};
    void describe(auto& wire) { wire(wire.since(firstThrottled, throttleMs), topics); }
};

/// What became of a topic or a group that was to be deleted.
struct NamedOutcome {
    Text name = {};
    Code error = Code::None;
    void describe(auto& wire) { wire(name, error); }
};

/// The value of a permissions field if the client did not ask for permissions.
inline constexpr std::int32_t notAsked = INT32_MIN;

} // namespace minikafka::wire

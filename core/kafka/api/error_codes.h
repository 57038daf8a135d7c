// Kafka's error codes, as they appear on the wire. The group coordinator answers with them too.
#pragma once

#include <cstdint>
#include <string_view>

namespace minikafka::wire {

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

/// Returns Kafka's name for the code.
[[nodiscard]] inline std::string_view nameOf(Code code)
{
    switch (code) {
    case Code::UnknownServerError: return "UNKNOWN_SERVER_ERROR";
    case Code::OffsetOutOfRange: return "OFFSET_OUT_OF_RANGE";
    case Code::CorruptMessage: return "CORRUPT_MESSAGE";
    case Code::UnknownTopicOrPartition: return "UNKNOWN_TOPIC_OR_PARTITION";
    case Code::LeaderNotAvailable: return "LEADER_NOT_AVAILABLE";
    case Code::NotLeaderOrFollower: return "NOT_LEADER_OR_FOLLOWER";
    case Code::RequestTimedOut: return "REQUEST_TIMED_OUT";
    case Code::MessageTooLarge: return "MESSAGE_TOO_LARGE";
    case Code::OffsetMetadataTooLarge: return "OFFSET_METADATA_TOO_LARGE";
    case Code::CoordinatorNotAvailable: return "COORDINATOR_NOT_AVAILABLE";
    case Code::InvalidTopic: return "INVALID_TOPIC_EXCEPTION";
    case Code::NotEnoughReplicas: return "NOT_ENOUGH_REPLICAS";
    case Code::InvalidRequiredAcks: return "INVALID_REQUIRED_ACKS";
    case Code::IllegalGeneration: return "ILLEGAL_GENERATION";
    case Code::InconsistentGroupProtocol: return "INCONSISTENT_GROUP_PROTOCOL";
    case Code::InvalidGroupId: return "INVALID_GROUP_ID";
    case Code::UnknownMemberId: return "UNKNOWN_MEMBER_ID";
    case Code::InvalidSessionTimeout: return "INVALID_SESSION_TIMEOUT";
    case Code::RebalanceInProgress: return "REBALANCE_IN_PROGRESS";
    case Code::TopicAuthorizationFailed: return "TOPIC_AUTHORIZATION_FAILED";
    case Code::InvalidTimestamp: return "INVALID_TIMESTAMP";
    case Code::UnsupportedSaslMechanism: return "UNSUPPORTED_SASL_MECHANISM";
    case Code::UnsupportedVersion: return "UNSUPPORTED_VERSION";
    case Code::TopicAlreadyExists: return "TOPIC_ALREADY_EXISTS";
    case Code::InvalidPartitions: return "INVALID_PARTITIONS";
    case Code::InvalidReplicationFactor: return "INVALID_REPLICATION_FACTOR";
    case Code::InvalidReplicaAssignment: return "INVALID_REPLICA_ASSIGNMENT";
    case Code::InvalidConfig: return "INVALID_CONFIG";
    case Code::InvalidRequest: return "INVALID_REQUEST";
    case Code::PolicyViolation: return "POLICY_VIOLATION";
    case Code::OutOfOrderSequenceNumber: return "OUT_OF_ORDER_SEQUENCE_NUMBER";
    case Code::InvalidProducerEpoch: return "INVALID_PRODUCER_EPOCH";
    case Code::TransactionalIdAuthorizationFailed: return "TRANSACTIONAL_ID_AUTHORIZATION_FAILED";
    case Code::KafkaStorageError: return "KAFKA_STORAGE_ERROR";
    case Code::NonEmptyGroup: return "NON_EMPTY_GROUP";
    case Code::GroupIdNotFound: return "GROUP_ID_NOT_FOUND";
    case Code::FetchSessionIdNotFound: return "FETCH_SESSION_ID_NOT_FOUND";
    case Code::FencedLeaderEpoch: return "FENCED_LEADER_EPOCH";
    case Code::UnknownLeaderEpoch: return "UNKNOWN_LEADER_EPOCH";
    case Code::UnsupportedCompressionType: return "UNSUPPORTED_COMPRESSION_TYPE";
    case Code::MemberIdRequired: return "MEMBER_ID_REQUIRED";
    case Code::GroupMaxSizeReached: return "GROUP_MAX_SIZE_REACHED";
    case Code::GroupSubscribedToTopic: return "GROUP_SUBSCRIBED_TO_TOPIC";
    case Code::InvalidRecord: return "INVALID_RECORD";
    case Code::None: break;
    }
    return "NONE";
}

} // namespace minikafka::wire

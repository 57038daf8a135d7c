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
    ReplicaNotAvailable = 9,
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
    GroupAuthorizationFailed = 30,
    ClusterAuthorizationFailed = 31,
    InvalidTimestamp = 32,
    UnsupportedSaslMechanism = 33,
    IllegalSaslState = 34,
    UnsupportedVersion = 35,
    TopicAlreadyExists = 36,
    InvalidPartitions = 37,
    InvalidReplicationFactor = 38,
    InvalidReplicaAssignment = 39,
    InvalidConfig = 40,
    InvalidRequest = 42,
    UnsupportedForMessageFormat = 43,
    PolicyViolation = 44,
    OutOfOrderSequenceNumber = 45,
    InvalidProducerEpoch = 47,
    InvalidTxnState = 48,
    InvalidProducerIdMapping = 49,
    InvalidTransactionTimeout = 50,
    ConcurrentTransactions = 51,
    TransactionalIdAuthorizationFailed = 53,
    OperationNotAttempted = 55,
    KafkaStorageError = 56,
    LogDirNotFound = 57,
    SaslAuthenticationFailed = 58,
    NonEmptyGroup = 68,
    GroupIdNotFound = 69,
    FetchSessionIdNotFound = 70,
    FencedLeaderEpoch = 74,
    UnknownLeaderEpoch = 75,
    UnsupportedCompressionType = 76,
    MemberIdRequired = 79,
    PreferredLeaderNotAvailable = 80,
    GroupMaxSizeReached = 81,
    FencedInstanceId = 82,
    EligibleLeadersNotAvailable = 83,
    ElectionNotNeeded = 84,
    NoReassignmentInProgress = 85,
    GroupSubscribedToTopic = 86,
    InvalidRecord = 87,
    UnstableOffsetCommit = 88,
    ProducerFenced = 90,
    UnknownTopicId = 100,
    TransactionalIdNotFound = 105,
    FencedMemberEpoch = 110,
    UnreleasedInstanceId = 111,
    UnsupportedAssignor = 112,
    StaleMemberEpoch = 113,
    MismatchedEndpointType = 114,
    UnsupportedEndpointType = 115,
    TransactionAbortable = 120,
    InvalidRecordState = 121,
    ShareSessionNotFound = 122,
    InvalidShareSessionEpoch = 123,
    InvalidRegularExpression = 128,
    RebootstrapRequired = 129,
    ShareSessionLimitReached = 133,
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
    case Code::ReplicaNotAvailable: return "REPLICA_NOT_AVAILABLE";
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
    case Code::GroupAuthorizationFailed: return "GROUP_AUTHORIZATION_FAILED";
    case Code::ClusterAuthorizationFailed: return "CLUSTER_AUTHORIZATION_FAILED";
    case Code::InvalidTimestamp: return "INVALID_TIMESTAMP";
    case Code::UnsupportedSaslMechanism: return "UNSUPPORTED_SASL_MECHANISM";
    case Code::IllegalSaslState: return "ILLEGAL_SASL_STATE";
    case Code::UnsupportedVersion: return "UNSUPPORTED_VERSION";
    case Code::TopicAlreadyExists: return "TOPIC_ALREADY_EXISTS";
    case Code::InvalidPartitions: return "INVALID_PARTITIONS";
    case Code::InvalidReplicationFactor: return "INVALID_REPLICATION_FACTOR";
    case Code::InvalidReplicaAssignment: return "INVALID_REPLICA_ASSIGNMENT";
    case Code::InvalidConfig: return "INVALID_CONFIG";
    case Code::InvalidRequest: return "INVALID_REQUEST";
    case Code::UnsupportedForMessageFormat: return "UNSUPPORTED_FOR_MESSAGE_FORMAT";
    case Code::PolicyViolation: return "POLICY_VIOLATION";
    case Code::OutOfOrderSequenceNumber: return "OUT_OF_ORDER_SEQUENCE_NUMBER";
    case Code::InvalidProducerEpoch: return "INVALID_PRODUCER_EPOCH";
    case Code::InvalidTxnState: return "INVALID_TXN_STATE";
    case Code::InvalidProducerIdMapping: return "INVALID_PRODUCER_ID_MAPPING";
    case Code::InvalidTransactionTimeout: return "INVALID_TRANSACTION_TIMEOUT";
    case Code::ConcurrentTransactions: return "CONCURRENT_TRANSACTIONS";
    case Code::TransactionalIdAuthorizationFailed: return "TRANSACTIONAL_ID_AUTHORIZATION_FAILED";
    case Code::OperationNotAttempted: return "OPERATION_NOT_ATTEMPTED";
    case Code::KafkaStorageError: return "KAFKA_STORAGE_ERROR";
    case Code::LogDirNotFound: return "LOG_DIR_NOT_FOUND";
    case Code::SaslAuthenticationFailed: return "SASL_AUTHENTICATION_FAILED";
    case Code::NonEmptyGroup: return "NON_EMPTY_GROUP";
    case Code::GroupIdNotFound: return "GROUP_ID_NOT_FOUND";
    case Code::FetchSessionIdNotFound: return "FETCH_SESSION_ID_NOT_FOUND";
    case Code::FencedLeaderEpoch: return "FENCED_LEADER_EPOCH";
    case Code::UnknownLeaderEpoch: return "UNKNOWN_LEADER_EPOCH";
    case Code::UnsupportedCompressionType: return "UNSUPPORTED_COMPRESSION_TYPE";
    case Code::MemberIdRequired: return "MEMBER_ID_REQUIRED";
    case Code::PreferredLeaderNotAvailable: return "PREFERRED_LEADER_NOT_AVAILABLE";
    case Code::GroupMaxSizeReached: return "GROUP_MAX_SIZE_REACHED";
    case Code::FencedInstanceId: return "FENCED_INSTANCE_ID";
    case Code::EligibleLeadersNotAvailable: return "ELIGIBLE_LEADERS_NOT_AVAILABLE";
    case Code::ElectionNotNeeded: return "ELECTION_NOT_NEEDED";
    case Code::NoReassignmentInProgress: return "NO_REASSIGNMENT_IN_PROGRESS";
    case Code::GroupSubscribedToTopic: return "GROUP_SUBSCRIBED_TO_TOPIC";
    case Code::InvalidRecord: return "INVALID_RECORD";
    case Code::UnstableOffsetCommit: return "UNSTABLE_OFFSET_COMMIT";
    case Code::ProducerFenced: return "PRODUCER_FENCED";
    case Code::UnknownTopicId: return "UNKNOWN_TOPIC_ID";
    case Code::TransactionalIdNotFound: return "TRANSACTIONAL_ID_NOT_FOUND";
    case Code::FencedMemberEpoch: return "FENCED_MEMBER_EPOCH";
    case Code::UnreleasedInstanceId: return "UNRELEASED_INSTANCE_ID";
    case Code::UnsupportedAssignor: return "UNSUPPORTED_ASSIGNOR";
    case Code::StaleMemberEpoch: return "STALE_MEMBER_EPOCH";
    case Code::MismatchedEndpointType: return "MISMATCHED_ENDPOINT_TYPE";
    case Code::UnsupportedEndpointType: return "UNSUPPORTED_ENDPOINT_TYPE";
    case Code::TransactionAbortable: return "TRANSACTION_ABORTABLE";
    case Code::InvalidRecordState: return "INVALID_RECORD_STATE";
    case Code::ShareSessionNotFound: return "SHARE_SESSION_NOT_FOUND";
    case Code::InvalidShareSessionEpoch: return "INVALID_SHARE_SESSION_EPOCH";
    case Code::InvalidRegularExpression: return "INVALID_REGULAR_EXPRESSION";
    case Code::RebootstrapRequired: return "REBOOTSTRAP_REQUIRED";
    case Code::ShareSessionLimitReached: return "SHARE_SESSION_LIMIT_REACHED";
    case Code::None: break;
    }
    return "NONE";
}

} // namespace minikafka::wire

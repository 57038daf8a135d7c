#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

std::string_view nameOf(Code code)
{
    switch (code) {
    case Code::UnknownServerError: return "UNKNOWN_SERVER_ERROR";
    case Code::None: return "NONE";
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
    case Code::GroupSubscribedToTopic: return "GROUP_SUBSCRIBED_TO_TOPIC";
    case Code::InvalidRecord: return "INVALID_RECORD";
    default: return group::nameOf(static_cast<group::GroupError>(code));
    }
}

Code codeOf(ErrorCode error, Code invalid)
{
    switch (error) {
    case ErrorCode::InvalidArgument:
    case ErrorCode::Conflict: return invalid;
    case ErrorCode::NotFound: return Code::UnknownTopicOrPartition;
    case ErrorCode::OffsetOutOfRange: return Code::OffsetOutOfRange;
    case ErrorCode::TooLarge: return Code::MessageTooLarge;
    case ErrorCode::LimitReached: return Code::PolicyViolation;
    case ErrorCode::ReadOnly: return Code::TopicAuthorizationFailed; // Clients do not retry after this code.
    case ErrorCode::Unavailable:
    case ErrorCode::NotLeader: return Code::NotLeaderOrFollower;
    case ErrorCode::Corrupt: return Code::CorruptMessage;
    case ErrorCode::NotEnoughReplicas: return Code::NotEnoughReplicas;
    case ErrorCode::TimedOut: return Code::RequestTimedOut;
    case ErrorCode::OutOfOrderSequence: return Code::OutOfOrderSequenceNumber;
    case ErrorCode::StaleProducerEpoch: return Code::InvalidProducerEpoch;
    case ErrorCode::DiskFull:
    case ErrorCode::Locked:
    case ErrorCode::Io: break;
    }
    return Code::KafkaStorageError;
}

} // namespace minikafka::wire

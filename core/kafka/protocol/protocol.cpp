#include "core/kafka/protocol/protocol.h"

namespace minikafka::wire {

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
    case ErrorCode::ProducerFenced: return Code::ProducerFenced;
    case ErrorCode::UnknownProducer: return Code::InvalidProducerIdMapping;
    case ErrorCode::TransactionEnding: return Code::ConcurrentTransactions;
    case ErrorCode::WrongTransactionState: return Code::InvalidTxnState;
    case ErrorCode::DiskFull:
    case ErrorCode::Locked:
    case ErrorCode::Io: break;
    }
    return Code::KafkaStorageError;
}

} // namespace minikafka::wire

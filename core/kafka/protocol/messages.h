// Every request that we serve.
#pragma once

#include "core/kafka/protocol/commit_messages.h"
#include "core/kafka/protocol/connection_messages.h"
#include "core/kafka/protocol/group_messages.h"
#include "core/kafka/protocol/member_messages.h"
#include "core/kafka/protocol/metadata_messages.h"
#include "core/kafka/protocol/record_messages.h"
#include "core/kafka/protocol/replica_messages.h"
#include "core/kafka/protocol/share_messages.h"
#include "core/kafka/protocol/topic_messages.h"
#include "core/kafka/protocol/transaction_messages.h"

#include <variant>

namespace minikafka::wire {

/// An ApiVersions request in a version that we cannot decode.
struct TooNewApiVersions {
    int version = 0;
};

template <class... Messages>
struct MessageList {
    /// std::monostate stands for a request that could not be decoded.
    using AnyRequest = std::variant<std::monostate, TooNewApiVersions, typename Messages::Request...>;
};

/// In the order of their API keys.
using ServedMessages
    = MessageList<Produce, Fetch, ListOffsets, Metadata, OffsetCommit, OffsetFetch, FindCoordinator, JoinGroup,
                  Heartbeat, LeaveGroup, SyncGroup, DescribeGroups, ListGroups, SaslHandshake, ApiVersions,
                  CreateTopics, DeleteTopics, DeleteRecords, InitProducerId, OffsetForLeaderEpoch, AddPartitionsToTxn,
                  AddOffsetsToTxn, EndTxn, WriteTxnMarkers, TxnOffsetCommit, DescribeConfigs, AlterConfigs,
                  AlterReplicaLogDirs, DescribeLogDirs, SaslAuthenticate, CreatePartitions, DeleteGroups, ElectLeaders,
                  IncrementalAlterConfigs, AlterPartitionReassignments, ListPartitionReassignments, OffsetDelete,
                  DescribeCluster, DescribeProducers, DescribeTransactions, ListTransactions, ConsumerGroupHeartbeat,
                  ConsumerGroupDescribe, DescribeTopicPartitions, ShareGroupHeartbeat, ShareGroupDescribe, ShareFetch,
                  ShareAcknowledge, DescribeShareGroupOffsets, AlterShareGroupOffsets, DeleteShareGroupOffsets>;

} // namespace minikafka::wire

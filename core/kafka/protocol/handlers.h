// One handler for each request, in the files under handlers/.
#pragma once

#include "core/kafka/protocol/exchange.h"

namespace minikafka::wire {

void handle(const ExchangePtr& exchange, Produce::Request request);
void handle(const ExchangePtr& exchange, Fetch::Request request);
void handle(const ExchangePtr& exchange, const ListOffsets::Request& request);
void handle(const ExchangePtr& exchange, const Metadata::Request& request);
void handle(const ExchangePtr& exchange, const OffsetCommit::Request& request);
void handle(const ExchangePtr& exchange, const OffsetFetch::Request& request);
void handle(const ExchangePtr& exchange, const FindCoordinator::Request& request);
void handle(const ExchangePtr& exchange, const JoinGroup::Request& request);
void handle(const ExchangePtr& exchange, const Heartbeat::Request& request);
void handle(const ExchangePtr& exchange, const LeaveGroup::Request& request);
void handle(const ExchangePtr& exchange, const SyncGroup::Request& request);
void handle(const ExchangePtr& exchange, const DescribeGroups::Request& request);
void handle(const ExchangePtr& exchange, const ListGroups::Request& request);
void handle(const ExchangePtr& exchange, const SaslHandshake::Request& request);
void handle(const ExchangePtr& exchange, const ApiVersions::Request& request);
void handle(const ExchangePtr& exchange, const CreateTopics::Request& request);
void handle(const ExchangePtr& exchange, const DeleteTopics::Request& request);
void handle(const ExchangePtr& exchange, const DeleteRecords::Request& request);
void handle(const ExchangePtr& exchange, const InitProducerId::Request& request);
void handle(const ExchangePtr& exchange, const OffsetForLeaderEpoch::Request& request);
void handle(const ExchangePtr& exchange, const AddPartitionsToTxn::Request& request);
void handle(const ExchangePtr& exchange, const AddOffsetsToTxn::Request& request);
void handle(const ExchangePtr& exchange, const EndTxn::Request& request);
void handle(const ExchangePtr& exchange, const WriteTxnMarkers::Request& request);
void handle(const ExchangePtr& exchange, const TxnOffsetCommit::Request& request);
void handle(const ExchangePtr& exchange, const DescribeConfigs::Request& request);
void handle(const ExchangePtr& exchange, const AlterConfigs::Request& request);
void handle(const ExchangePtr& exchange, const AlterReplicaLogDirs::Request& request);
void handle(const ExchangePtr& exchange, const DescribeLogDirs::Request& request);
void handle(const ExchangePtr& exchange, const SaslAuthenticate::Request& request);
void handle(const ExchangePtr& exchange, const CreatePartitions::Request& request);
void handle(const ExchangePtr& exchange, const DeleteGroups::Request& request);
void handle(const ExchangePtr& exchange, const ElectLeaders::Request& request);
void handle(const ExchangePtr& exchange, const IncrementalAlterConfigs::Request& request);
void handle(const ExchangePtr& exchange, const AlterPartitionReassignments::Request& request);
void handle(const ExchangePtr& exchange, const ListPartitionReassignments::Request& request);
void handle(const ExchangePtr& exchange, const OffsetDelete::Request& request);
void handle(const ExchangePtr& exchange, const DescribeCluster::Request& request);
void handle(const ExchangePtr& exchange, const DescribeProducers::Request& request);
void handle(const ExchangePtr& exchange, const DescribeTransactions::Request& request);
void handle(const ExchangePtr& exchange, const ListTransactions::Request& request);
void handle(const ExchangePtr& exchange, const ConsumerGroupHeartbeat::Request& request);
void handle(const ExchangePtr& exchange, const ConsumerGroupDescribe::Request& request);
void handle(const ExchangePtr& exchange, const DescribeTopicPartitions::Request& request);
void handle(const ExchangePtr& exchange, const ShareGroupHeartbeat::Request& request);
void handle(const ExchangePtr& exchange, const ShareGroupDescribe::Request& request);
void handle(const ExchangePtr& exchange, const ShareFetch::Request& request);
void handle(const ExchangePtr& exchange, const ShareAcknowledge::Request& request);
void handle(const ExchangePtr& exchange, const DescribeShareGroupOffsets::Request& request);
void handle(const ExchangePtr& exchange, const AlterShareGroupOffsets::Request& request);
void handle(const ExchangePtr& exchange, const DeleteShareGroupOffsets::Request& request);

/// The one frame that has no header: the login that follows version 0 of SaslHandshake.
void handleBareToken(Exchange& exchange, std::string_view token);

} // namespace minikafka::wire

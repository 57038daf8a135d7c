// Everything in a broker has a limit. A request that exceeds a limit is refused at once, and the message names it.
// docs/limits.md lists these limits, and those of the HTTP server.
#pragma once

#include "core/base/io/clock.h"
#include "core/base/io/result.h"
#include "core/kafka/api/types.h"
#include "core/kafka/record/batch_rules.h"

#include <string_view>

namespace minikafka {
namespace limits {

inline constexpr std::int64_t maxFetchBytes = std::int64_t(16) << 20;
inline constexpr std::int64_t maxFillRecords = 1'000'000;
inline constexpr std::size_t maxTopics = 5'000;
inline constexpr int maxPartitionsInTopic = 1'000;
inline constexpr std::size_t maxPartitions = 10'000;
inline constexpr std::size_t maxGroups = 10'000;
inline constexpr std::int64_t maxCommitMetadataBytes = std::int64_t(1) << 20; ///< For all groups on a partition.
inline constexpr std::size_t maxTopicNameLength = 249;
inline constexpr std::size_t maxGroupNameBytes = 255;
inline constexpr std::size_t maxTransactionalIds = 10'000;
inline constexpr std::size_t maxTransactionalIdsOfGuest = 20;
inline constexpr std::size_t maxTransactionalIdBytes = 512;
inline constexpr std::size_t maxShareGroups = 1'000;
inline constexpr std::size_t maxSharePartitions = 20'000; ///< One for each partition that each share group reads.
inline constexpr std::size_t maxShareMembers = 500;       ///< In one group. Kafka's default is 200.
inline constexpr std::size_t maxShareSessions = 2'000;
inline constexpr std::size_t maxWaitingFetches = 10'000;
inline constexpr Milliseconds maxWait{60'000};
inline constexpr std::size_t maxWaitingAcks = 10'000;
inline constexpr Milliseconds ackTimeout{30'000}; ///< Kafka's default `request.timeout.ms`.
inline constexpr std::size_t maxWaitingTasks = 10'000;
/// How often the broker checks whether a log needs cleaning. Kafka: 5 minutes for retention, 15 s for compaction.
inline constexpr Milliseconds cleaningInterval{30'000};

} // namespace limits

/// Kafka's rule for the name of a new topic.
Result<void> checkTopicName(std::string_view name);
[[nodiscard]] tl::unexpected<Error> noSuchTopic(std::string_view topic);
/// The error for a client that tries to change an internal topic, such as __consumer_offsets.
[[nodiscard]] tl::unexpected<Error> keptByBroker(const std::string& topic);
/// The error for a request that must name a partition, but does not.
[[nodiscard]] tl::unexpected<Error> needsPartition(const std::string& topic, int partitionCount);
Result<void> checkReplicaCount(int replicas);
Result<void> checkGroupName(std::string_view name);
/// A member's name may have letters, digits, `.`, `_` and `-`, like a Kafka client's id.
Result<void> checkMemberName(std::string_view name);
/// The error for a request that needs a topic of segments, but names a plain topic.
[[nodiscard]] tl::unexpected<Error> isPlainTopic(const std::string& topic);
/// The error for a transaction that would write to a plain topic.
[[nodiscard]] tl::unexpected<Error> cannotHoldMarkers(const std::string& topic);

/// The error for a consumer that names a share group.
[[nodiscard]] tl::unexpected<Error> isShareGroupsName(const std::string& group);
/// The error for a request that a real cluster does not offer.
[[nodiscard]] tl::unexpected<Error> notOwnBroker();
/// The error for a fetch from outside the log.
[[nodiscard]] tl::unexpected<Error> outOfRange(Offset start, OffsetRange log);

} // namespace minikafka

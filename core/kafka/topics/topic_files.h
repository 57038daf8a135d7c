// Creating and removing a topic's files. The order of the steps makes sure that a crash leaves a whole topic or none:
// the file that makes the folder a topic is written last, and is taken away first.
#pragma once

#include "core/base/io/files.h"
#include "core/kafka/log/log.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/topics/settings_file.h"

namespace minikafka {

/// The names of log.jsonl and topic.json while their topic is being deleted.
inline constexpr std::string_view plainDeletionMark = "log.jsonl.being-deleted";
inline constexpr std::string_view segmentedDeletionMark = "topic.json.being-deleted";
/// Where a conversion builds the folder that becomes broker-1.
inline constexpr std::string_view conversionFolderName = "broker-1.converting";

Result<void> createPlainFiles(FileSystem& disk, const Path& folder, Durability durability);
/// Removes the copies of the plain files that we have set aside and, unless `onlyCopies`, the files themselves.
Result<void> removePlainFiles(FileSystem& disk, const Path& folder, bool onlyCopies);

Result<void> createSegmentedFiles(FileSystem& disk, const Path& folder, const SettingsFile& content,
                                  const ReportProblem& report);
/// Creates each replica that is in `wanted` and not in `existing`. A folder that holds records is kept as it is.
Result<void> createReplicas(FileSystem& disk, const Path& folder, const std::vector<ReplicaPlacement>& wanted,
                            const std::vector<ReplicaPlacement>& existing);
/// Removes our own files from one broker's replica of a partition, and then the folders that are empty.
Result<void> removeReplica(FileSystem& disk, const Path& folder, int broker, int partition);
/// Removes our own files from each partition of one broker, and then the folders that are empty.
Result<void> removeSegments(FileSystem& disk, const Path& brokerFolder);
/// Calls removeSegments() for every broker's folder of a topic, and for its controller's folder.
Result<void> removeSegmentedFiles(FileSystem& disk, const Path& folder);

/// Whether the folder holds records in segments, although somebody has removed its topic.json.
[[nodiscard]] bool hasLostItsSettings(FileSystem& disk, const Path& folder);
/// Renames segments that belong to no topic.json, to make room for new ones. Fails if that would move somebody else's
/// file.
Result<void> setOrphansAside(FileSystem& disk, const Path& folder, const ReportProblem& report);

} // namespace minikafka

// The names in a topic's folder.
//
//     orders/log.jsonl                a plain topic: its records
//     orders/offsets.json             and its commits
//
//     orders/topic.json               a topic of segments: its settings
//     orders/broker-1/orders-0/       partition 0, just as a Kafka broker would keep it
//     orders/broker-1/orders-1/       partition 1
//     orders/broker-2/orders-0/       another replica of partition 0
//     orders/controller/              who leads each partition, and where each log starts
#pragma once

#include "core/base/io/file_system.h"

namespace minikafka {

inline constexpr std::string_view plainLogFileName = "log.jsonl";
inline constexpr std::string_view plainOffsetsFileName = "offsets.json";
/// A folder that holds this file is a topic of segments, whatever else is in it.
inline constexpr std::string_view settingsFileName = "topic.json";

[[nodiscard]] Path brokerFolderOf(const Path& topicFolder, int broker);
[[nodiscard]] Path controllerFolderOf(const Path& topicFolder);
/// The usual name of a partition's folder inside `brokerFolder`.
[[nodiscard]] Path partitionFolderOf(const Path& brokerFolder, std::string_view topic, int partition = 0);
/// The folder that exists. If somebody has renamed the topic's folder, the partition's folder still has the old name.
[[nodiscard]] Path findPartitionFolder(FileSystem& disk, const Path& topicFolder, int broker, int partition);

} // namespace minikafka

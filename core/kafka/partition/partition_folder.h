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
#include "core/base/text/text.h"

namespace minikafka {

inline constexpr std::string_view plainLogFileName = "log.jsonl";
inline constexpr std::string_view plainOffsetsFileName = "offsets.json";
/// A folder that holds this file is a topic of segments, whatever else is in it.
inline constexpr std::string_view settingsFileName = "topic.json";

[[nodiscard]] inline Path brokerFolderOf(const Path& topicFolder, int broker)
{
    return topicFolder / concat("broker-", broker);
}

[[nodiscard]] inline Path controllerFolderOf(const Path& topicFolder)
{
    return topicFolder / "controller";
}

[[nodiscard]] inline Path leadershipFileOf(const Path& topicFolder, int partition)
{
    return controllerFolderOf(topicFolder) / concat("partition-", partition, ".json");
}

/// The usual name of a partition's folder inside `brokerFolder`.
[[nodiscard]] inline Path partitionFolderOf(const Path& brokerFolder, std::string_view topic, int partition = 0)
{
    return brokerFolder / concat(topic, "-", partition);
}

/// The folder that exists. If somebody has renamed the topic's folder, the partition's folder still has the old name.
[[nodiscard]] inline Path findPartitionFolder(FileSystem& disk, const Path& topicFolder, int broker, int partition)
{
    const Path parent = brokerFolderOf(topicFolder, broker);
    const std::string ending = concat("-", partition);
    Path usual = partitionFolderOf(parent, topicFolder.filename().string(), partition);
    if (disk.state(usual))
        return usual;
    auto names = disk.list(parent).value_or(std::vector<std::string>{});
    std::erase_if(names, [&](const std::string& it) { return !it.ends_with(ending); });
    return names.size() == 1 ? parent / names.front() : usual;
}

} // namespace minikafka

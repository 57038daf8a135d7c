// topic.json: what makes a folder a topic of segments, and the settings that differ from the defaults.
//
//     {"format_version": 1, "format": "segments", "partitions": 1, "replicas": 1, "config": {"segment.bytes": 1024}}
//
// Unless all of it is on broker 1, it also names the brokers of each partition: "assignment": ["1,2,3", "2,3,1"].
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/api/broker_set.h"
#include "core/kafka/log/topic_settings.h"

namespace minikafka {

struct SettingsFile {
    TopicSettings settings;
    int partitions = 1;
    std::vector<Assignment> assignments = {}; ///< One for each partition.
};

Result<SettingsFile> loadSettingsFile(FileSystem& disk, const Path& path);
/// Synced, whatever the broker's durability: without this file, the segments beside it are no topic.
Result<void> storeSettings(FileSystem& disk, const Path& path, const TopicSettings& settings,
                           const std::vector<Assignment>& assignments);

} // namespace minikafka

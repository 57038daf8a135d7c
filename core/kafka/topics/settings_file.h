// topic.json: what makes a folder a topic of segments, and the settings that differ from the defaults.
//
//     {"format_version": 1, "format": "segments", "partitions": 1, "replicas": 1, "config": {"segment.bytes": 1024}}
//
// Unless the whole topic is on broker 1, the file also names each partition's brokers: "assignment": ["1,2,3", …].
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
/// Always syncs, whatever the broker's durability: without this file, the segments beside it do not count as a topic.
Result<void> storeSettings(FileSystem& disk, const Path& path, const TopicSettings& settings,
                           const std::vector<Assignment>& assignments);

} // namespace minikafka

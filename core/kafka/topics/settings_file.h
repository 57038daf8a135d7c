// topic.json: what makes a folder a topic of segments, and the settings that differ from the defaults.
//
//     {"format_version": 1, "format": "segments", "partitions": 1, "replicas": 1, "config": {"segment.bytes": 1024}}
//
// Unless the whole topic is on broker 1, the file also names each partition's brokers: "assignment": ["1,2,3", …].
// "created_ms" is the time at which the topic was made. The topic's id comes from it.
//
// Version 2 is written only while a reassignment needs it. In that version each entry of "assignment" may have another
// length, and "reassignments": {"0": "2,3,4"} names the brokers that a partition is moving to.
#pragma once

#include "core/base/io/clock.h"
#include "core/base/io/file_system.h"
#include "core/kafka/api/broker_set.h"
#include "core/kafka/log/topic_settings.h"

namespace minikafka {

struct SettingsFile {
    TopicSettings settings;
    std::vector<ReplicaPlacement> partitions = {};
    TimestampMs created = 0; ///< 0 if the file does not say.
};

[[nodiscard]] std::vector<ReplicaPlacement> placementsOf(const std::vector<Assignment>& assignments);

Result<SettingsFile> loadSettingsFile(FileSystem& disk, const Path& path);
/// Always syncs, whatever the broker's durability: without this file, the segments beside it do not count as a topic.
Result<void> storeSettings(FileSystem& disk, const Path& path, const SettingsFile& content);

} // namespace minikafka

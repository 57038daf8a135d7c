// Where a broker keeps its copy of a partition: <topic>/broker-2/<topic>-0/.
#pragma once

#include "core/base/io/file_system.h"

namespace minikafka {

[[nodiscard]] Path brokerFolderOf(const Path& topicFolder, int broker);
/// Where the controller keeps the leader and the in-sync set of each partition that has copies.
[[nodiscard]] Path controllerFolderOf(const Path& topicFolder);
/// If somebody has renamed the topic's folder, the partition's still has the old name.
[[nodiscard]] Path findPartitionFolder(FileSystem& disk, const Path& topicFolder, int broker, int partition);

} // namespace minikafka

// What the Files panel shows of a partition: the end of each text file, and the list of segment files.
#pragma once

#include "core/adapters/views/snapshot.h"
#include "core/kafka/partition/topic.h"

namespace minikafka {

[[nodiscard]] std::vector<FileExcerpt> excerptsOf(FileSystem& disk, const Topic& topic, const Partition& partition);

} // namespace minikafka

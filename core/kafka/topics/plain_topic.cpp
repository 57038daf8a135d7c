#include "core/kafka/topics/plain_topic.h"

#include "core/kafka/topics/plain_partition.h"
#include "core/kafka/topics/topic_files.h"

namespace minikafka {

PlainTopic::PlainTopic(FileSystem& disk, const Path& folder, bool mayRepair, const EventSink& events)
    : Topic(folder.filename().string(), folder, Kind::Plain)
    , m_disk(disk)
{
    setPartitions({std::make_shared<PlainPartition>(disk, folder, events)});
    partitions().front()->load(mayRepair);
}

Result<void> PlainTopic::markForDeletion()
{
    return m_disk.rename(folder() / plainLogFileName, folder() / plainDeletionMark);
}

} // namespace minikafka

// A topic in the plain format: a folder with log.jsonl and offsets.json in it. It has one partition and no settings.
#pragma once

#include "core/kafka/partition/topic.h"
#include "core/kafka/topics/plain_partition.h"
#include "core/kafka/topics/topic_files.h"

namespace minikafka {

class PlainTopic final : public Topic {
public:
    /// Reads the files.
    PlainTopic(BrokerContext& context, const Path& folder, bool mayRepair) : Topic(folder, Kind::Plain)
    {
        setPartitions({std::make_shared<PlainPartition>(context, folder)});
        partitions().front()->load(mayRepair);
    }

    Result<void> alter(const TopicOptions&, Origin) override { return isPlainTopic(name()); }
    void retire() override
    {
        if (partition(0)->context().topicsBeingRead.contains(name()))
            partition(0)->crash(); // Stop reading its log.
    }
    Result<void> markForDeletion() override
    {
        return partition(0)->context().disk.rename(folder() / plainLogFileName, folder() / plainDeletionMark);
    }
};

} // namespace minikafka

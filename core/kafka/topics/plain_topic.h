// A topic in the plain format: a folder with log.jsonl and offsets.json in it. It has one partition and no settings.
#pragma once

#include "core/kafka/partition/topic.h"

namespace minikafka {

class PlainTopic final : public Topic {
public:
    /// Reads the files.
    PlainTopic(FileSystem& disk, const Path& folder, bool mayRepair, const EventSink& events);

    Result<void> alter(const TopicOptions&, Origin) override { return isPlainTopic(name()); }
    Result<void> markForDeletion() override;

private:
    FileSystem& m_disk;
};

} // namespace minikafka

// The one partition of a plain topic. Its log is log.jsonl, and it keeps its own commits, in offsets.json.
#pragma once

#include "core/kafka/log/plain/offsets_file.h"
#include "core/kafka/partition/partition.h"

namespace minikafka {

class PlainPartition final : private CommitStorage, public Partition {
public:
    PlainPartition(FileSystem& disk, const Path& folder, const EventSink& events);

    void load(bool mayRepair) override;
    [[nodiscard]] bool refresh(Needs needs) override;
    void crash() override { m_log.reset(); }

private:
    [[nodiscard]] Log* findLog() const override { return m_log.get(); }
    Result<int> prepareToAppend() override { return 0; }
    Result<void> loadFiles();

    void refreshCommits() override { std::ignore = refresh(Needs::LogAndCommits); }
    Result<void> checkReadable() const override { return {}; } // Unreadable commits take the partition offline.
    [[nodiscard]] const CommittedOffsets& commitsOn(const TopicPartition&) const override
    {
        return m_offsets.offsets();
    }
    Result<void> storeCommits(const TopicPartition& where, std::span<const CommitChange> changes,
                              Durability durability) override;

    FileSystem& m_disk;
    Path m_folder;
    std::unique_ptr<PlainLog> m_log;
    OffsetsFile m_offsets;
};

} // namespace minikafka

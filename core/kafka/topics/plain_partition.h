// The one partition of a plain topic. Its log is log.jsonl, and it keeps its own commits, in offsets.json.
//
// The index of a plain log is rebuilt from the whole file, which takes seconds if that is large. So the file is read in
// slices, between the requests for other topics. Kafka also serves no partition before it has loaded its log.
#pragma once

#include "core/kafka/log/plain/offsets_file.h"
#include "core/kafka/partition/partition.h"
#include "core/kafka/partition/partition_folder.h"
#include "core/kafka/partition/topic_folder.h"

namespace minikafka {

class PlainPartition final : private CommitStorage, public Partition {
public:
    PlainPartition(BrokerContext& context, const Path& folder)
        : Partition(context, {topicNameOf(folder)}, {}, *this)
        , m_folder(folder)
    {
    }

    void load(bool mayRepair) override;
    [[nodiscard]] bool refresh(Needs needs) override;
    void announceLoad(event::TopicLoaded::Cause cause) override;
    void crash() override;

private:
    [[nodiscard]] Log* findLog() const override { return m_log.get(); }
    Result<int> prepareToAppend() override { return 0; }
    Result<void> loadFiles();
    void finishLoad(const Result<void>& loaded, bool mayRepair);
    void planNextSlice(bool mayRepair);
    void readNextSlice(bool mayRepair);

    void refreshCommits() override { std::ignore = refresh(Needs::LogAndCommits); }
    Result<void> checkReadable() const override { return {}; } // Unreadable commits take the partition offline.
    [[nodiscard]] const CommittedOffsets& commitsOn(const TopicPartition&) const override
    {
        return m_offsets.offsets();
    }
    Result<void> storeCommits(const TopicPartition& where, std::span<const CommitChange> changes,
                              Durability durability) override;

    FileSystem& m_disk = context().disk;
    Path m_folder;
    std::unique_ptr<PlainLog> m_log;
    std::unique_ptr<PlainLog> m_beingRead; ///< In place of `m_log`, until its last slice has been read.
    Timer m_sliceTimer;
    std::optional<event::TopicLoaded::Cause> m_unannounced;
    OffsetsFile m_offsets{m_disk, m_folder / plainOffsetsFileName, reporter()};
};

} // namespace minikafka

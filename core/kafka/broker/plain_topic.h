// A topic in the plain format: a folder with log.jsonl and offsets.json in it.
#pragma once

#include "core/kafka/broker/topic.h"

namespace minikafka {

class PlainTopic final : public Topic {
public:
    static constexpr std::string_view logFileName = "log.jsonl";
    static constexpr std::string_view offsetsFileName = "offsets.json";
    /// What log.jsonl is called while the topic is being deleted.
    static constexpr std::string_view deletionMark = "log.jsonl.being-deleted";

    static Result<void> createFiles(FileSystem& disk, const Path& folder, Durability durability);
    /// The topic's files, and the copies of them that we have made.
    static Result<void> removeFilesIn(FileSystem& disk, const Path& folder, bool onlyCopies);

    PlainTopic(FileSystem& disk, const Path& folder, const EventSink& events);

    void load(bool mayRepair) override;
    [[nodiscard]] bool refresh(Needs needs) override;
    Result<void> markForDeletion() override;

    /// A batch becomes one line for each record, so of its packing only the producer's stamp is kept.
    Result<AppendResult> append(std::span<const Payload> batch, TimestampMs now, Packing packing) override;
    Result<AppendResult> appendPacked(std::string& batch) override;

    using Topic::committed;
    [[nodiscard]] const CommittedOffsets& committed() const override { return m_offsets.offsets(); }
    Result<void> storeChanges(std::span<const CommitChange> changes, Durability durability) override;

private:
    [[nodiscard]] Log* findLog() const override { return m_log.get(); }
    [[nodiscard]] const std::optional<Error>& logFailure() const override { return m_log->offlineReason(); }
    void recallProducers(ProducerStateManager& producers) override;
    Result<void> loadFiles();

    std::unique_ptr<PlainLog> m_log;
    OffsetsFile m_offsets;
};

} // namespace minikafka

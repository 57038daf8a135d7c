// A topic in the plain format: a folder with log.jsonl and offsets.json in it.
#pragma once

#include "core/broker/topic.h"

namespace minikafka {

class PlainTopic final : public Topic {
public:
    static constexpr std::string_view logFileName = "log.jsonl";
    static constexpr std::string_view offsetsFileName = "offsets.json";

    /// Of either format. Any other folder is somebody else's, and we leave it alone.
    [[nodiscard]] static bool isTopicFolder(FileSystem& disk, const Path& folder);
    static Result<void> createFiles(FileSystem& disk, const Path& folder, Durability durability);
    /// The two files, and the copies of them that we have made.
    static Result<void> removeFilesIn(FileSystem& disk, const Path& folder);

    PlainTopic(FileSystem& disk, const Path& folder, const EventSink& events);

    void load(bool mayRepair) override;
    [[nodiscard]] bool refresh(Needs needs) override;
    Result<void> removeFiles() override;

    /// A batch becomes one line for each record, so its packing makes no difference.
    Result<AppendResult> append(std::span<const Payload> batch, TimestampMs now, Packing packing) override;
    Result<AppendResult> appendPacked(std::string& batch) override;

    using Topic::committed;
    [[nodiscard]] const CommittedOffsets& committed() const override { return m_offsets.offsets(); }
    Result<void> storeChanges(std::span<const CommitChange> changes, Durability durability) override;
    Result<void> storeCommitted(CommittedOffsets offsets, Durability durability);

private:
    [[nodiscard]] Log* findLog() const override { return m_log.get(); }
    [[nodiscard]] const std::optional<Error>& logFailure() const override { return m_log->offlineReason(); }
    Result<void> loadFiles();

    std::unique_ptr<PlainLog> m_log;
    OffsetsFile m_offsets;
};

} // namespace minikafka

// The log of an internal topic: __consumer_offsets, __transaction_state or __share_group_state.
// Its owner keeps a table in memory, and
// appends each change here. At the start it reads the log to get the table back. Compaction keeps the log short.
//
// Clients can read it like any other topic. Kafka spreads each of these topics over 50 partitions, to share the work
// among its brokers. Ours has one, in the folder @cluster, and it belongs to no numbered broker.
#pragma once

#include "core/kafka/partition/segmented_partition.h"
#include "core/kafka/partition/topic.h"

namespace minikafka {

class InternalLog {
public:
    /// For an owner that follows changes to the files while the broker runs.
    struct Hooks {
        /// Called each time that the log is about to be opened. Returns whether opening may repair its files.
        std::function<Result<bool>(bool mayRepair, const ReportProblem&)> beforeOpening
            = [](bool mayRepair, const ReportProblem&) { return mayRepair; };
        /// The files are gone, or the partition has crashed.
        std::function<void()> forget = [] {};
    };

    /// `commits` keeps the offsets of groups that read this topic.
    InternalLog(BrokerContext& context, Path clusterFolder, std::string_view name, CommitStorage& commits, Hooks hooks);

    /// Opens the log, if there is one.
    void load(bool mayRepair);
    /// Notices if somebody has changed, removed or copied in the files.
    void refresh();

    /// The first append creates the log. `packed` has no offsets yet.
    Result<void> append(PackedBatches packed, Durability durability);
    /// Calls refresh(), and appends the records as one batch.
    Result<void> appendRecords(std::span<const Payload> records, Durability durability);
    /// Reads the whole log. A damaged batch is skipped.
    Result<void> forEachRecord(const std::function<void(const Payload&)>& visit) const;

    [[nodiscard]] std::string_view name() const { return m_name; }
    [[nodiscard]] const Path& logFolder() const { return m_logFolder; }
    /// Null until the first append.
    [[nodiscard]] const std::shared_ptr<Topic>& topic() const { return m_topic; }
    /// It is no error if there is no log yet.
    Result<void> checkOnline() const { return m_partition ? m_partition->checkOnline() : Result<void>{}; }

private:
    class OnlyPartition;

    void openIfThere();
    Result<void> create();
    Result<void> sync();

    BrokerContext& m_context;
    FileSystem& m_disk = m_context.disk;
    Path m_folder;
    std::string_view m_name;
    CommitStorage& m_commits;
    Hooks m_hooks;
    Path m_logFolder;
    std::shared_ptr<SegmentedPartition> m_partition;
    std::shared_ptr<Topic> m_topic;
    bool m_mayRepair = false;
    bool m_isPathSynced = false;
};

} // namespace minikafka

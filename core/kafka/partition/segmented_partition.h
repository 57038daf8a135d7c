// A partition whose log is kept in Kafka's segments, in a folder such as orders/broker-1/orders-0/.
//
// Deleting records moves the log's start, usually into the middle of a segment. The earlier bytes are no longer served,
// but stay until the whole segment is removed. controller/log-start-N.json keeps the offset for all replicas.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"
#include "core/kafka/partition/partition.h"
#include "core/kafka/partition/partition_folder.h"

namespace minikafka {

class SegmentedPartition : public Partition {
public:
    SegmentedPartition(BrokerContext& context, Path topicFolder, const TopicPartition& where,
                       ReplicaPlacement placement, CommitStorage& commits)
        : Partition(context, where, std::move(placement), commits)
        , m_topicFolder(std::move(topicFolder))
    {
    }

    /// Takes the topic's settings. Call it before load(), and whenever they change.
    virtual void configure(const TopicSettings& settings, int partitionCount);
    /// While the topic's own file cannot be read, the partition is offline with that error, and leaves its log closed.
    void setTopicError(const std::optional<Error>& error);
    /// Takes the partition offline until the next start.
    void goOffline(const Error& cause);
    /// The partition was deleted, or another object has taken its place.
    void retire();
    /// Whether reading the files again is of no use. After a failed sync, that would only show the page cache.
    [[nodiscard]] bool hasFailed() const { return m_isOver || (m_log && !replication() && m_log->offlineReason()); }

    [[nodiscard]] const Path& topicFolder() const { return m_topicFolder; }
    /// The log that clients use. It may be null.
    void setLog(std::shared_ptr<SegmentedLog> log);

    Result<void> checkLeader() const override;
    [[nodiscard]] PartitionInfo info() const override;

    void load(bool mayRepair) override;
    [[nodiscard]] bool refresh(Needs needs) override;
    void close() override;
    void crash() override { m_log.reset(); }

    [[nodiscard]] std::shared_ptr<SegmentedLog> segments() const override { return m_log; }
    Result<std::shared_ptr<SegmentedLog>> writableSegments() override;
    Result<void> deleteRecordsBefore(Offset offset) override;

protected:
    virtual Result<void> openLog(bool mayRepair);
    virtual void closeLog() { m_log.reset(); }
    /// Reads the log again if its files have changed. Returns whether they had.
    virtual bool refreshLog();
    /// Fills in the leader and the in-sync replicas.
    virtual void describeLeader(PartitionInfo& info) const;

    Result<void> openLogIn(const Path& folder, bool mayRepair);
    Result<int> prepareToAppend() override;

    [[nodiscard]] const LogConfig& config() const { return m_config; }

private:
    [[nodiscard]] Log* findLog() const override { return m_log.get(); }
    [[nodiscard]] bool usesAppendTime() const override { return m_config.usesAppendTime; }
    [[nodiscard]] bool isBrokerStopped() const
    {
        return !assignment().empty() && !replication() && context().registry.at(assignment().front()).isStopped;
    }
    Result<void> loadLogStart();
    Result<void> moveLogStart(Offset offset);
    /// How many records of the log lie before its start, and so are hidden from readers.
    [[nodiscard]] std::int64_t hiddenRecords() const;

    FileSystem& m_disk = context().disk;
    Path m_topicFolder;
    LogConfig m_config;
    std::shared_ptr<SegmentedLog> m_log; ///< Shared, so that a long task can see that it was replaced.
    int m_epoch = 0; ///< With one replica it never changes. It is 0, unless the files come from somewhere else.
    bool m_mayRepair = false;
    bool m_hasTopicError = false;
    bool m_isOver = false; ///< It was retired, or is offline until the next start.

    Offset m_logStart = 0;
    Path m_logStartFile = controllerFolderOf(m_topicFolder) / concat("log-start-", where().partition, ".json");
    mutable std::int64_t m_hidden = 0;
    mutable std::tuple<Offset, Offset, int> m_countedFor; ///< For `m_hidden`: both log starts, and the log's revision.
};

} // namespace minikafka

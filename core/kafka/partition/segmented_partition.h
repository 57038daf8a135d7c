// A partition whose log is kept in Kafka's segments, in a folder such as orders/broker-1/orders-0/.
#pragma once

#include "core/kafka/log/segments/segmented_log.h"
#include "core/kafka/partition/broker_registry.h"
#include "core/kafka/partition/log_start.h"
#include "core/kafka/partition/partition.h"

namespace minikafka {

class SegmentedPartition : public Partition {
public:
    /// `brokers` says whether the assigned broker is running. It may be null only if `assignment` is empty.
    SegmentedPartition(FileSystem& disk, Path topicFolder, const TopicPartition& where, Assignment assignment,
                       const BrokerRegistry* brokers, CommitStorage& commits, const EventSink& events);

    /// Takes the topic's settings. Call it before load(), and whenever they change.
    virtual void configure(const TopicSettings& settings, int partitionCount);
    /// While the topic's own file cannot be read, the partition is offline with that error, and leaves its log closed.
    void setTopicError(const std::optional<Error>& error);
    /// Takes the partition offline until the next start.
    void goOffline(const Error& cause);
    /// The partition was deleted, or another object has taken its place.
    void retire();
    /// Whether reading the files again is of no use. After a failed sync, that would only show the page cache.
    [[nodiscard]] bool hasFailed() const;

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
    void setLog(std::shared_ptr<SegmentedLog> log);
    Result<int> prepareToAppend() override;

    [[nodiscard]] FileSystem& disk() const { return m_disk; }
    [[nodiscard]] const Path& topicFolder() const { return m_topicFolder; }
    [[nodiscard]] const LogConfig& config() const { return m_config; }

private:
    [[nodiscard]] Log* findLog() const override { return m_log.get(); }
    [[nodiscard]] bool isBrokerStopped() const;

    FileSystem& m_disk;
    Path m_topicFolder;
    const BrokerRegistry* m_brokers;
    LogConfig m_config;
    std::shared_ptr<SegmentedLog> m_log; ///< Shared, so that a long task can see that it was replaced.
    LogStart m_logStart;
    bool m_mayRepair = false;
    bool m_hasTopicError = false;
    bool m_isOver = false; ///< It was retired, or is offline until the next start.
};

} // namespace minikafka

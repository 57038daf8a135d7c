// A partition: one log, and the rules around it. A topic has one or more of them, and each has its own offsets.
//
// Every write goes through append(). It recognises what an idempotent producer has sent before, and hands the rest to
// the log. Every read goes through read(). It stops at the high watermark, so a consumer never sees a record that could
// still be lost. For a `read_committed` consumer it stops earlier, at the last stable offset (transaction_index.h).
//
// There are three kinds, which differ only in how they keep the log:
//
//     PlainPartition        one text file
//     SegmentedPartition    Kafka's segments, on one broker
//     ReplicatedPartition   Kafka's segments, on several brokers
//
// People edit, copy and remove files while the broker runs. So the broker calls refresh() before each use. That looks
// at the size and date of a few files, and reads a file again only if it has changed. A partition that cannot be read
// is *offline*: it refuses requests and gives the reason, while the other partitions go on.
#pragma once

#include "core/kafka/api/limits.h"
#include "core/kafka/partition/broker_context.h"
#include "core/kafka/partition/partition_commits.h"

namespace minikafka {

/// Which of a topic's files a request depends on. Each includes those before it.
enum class Needs { Settings, Log, LogAndCommits };

class Replication;
class SegmentedLog;

struct AppendOutcome {
    /// The offset of the producer's first record. It lies before `appended` if a part of the records was a repeat.
    Offset baseOffset = 0;
    AppendResult appended;
    std::int64_t repeated = 0; ///< How many of the records were in the log already.
    bool isRepeat = false;     ///< All of them were. `appended.offsets` then says where.
    bool isIdempotent = false;
    std::optional<TimestampMs> appendTime = {}; ///< Set if the broker has given the records its own time.
};

class Partition {
public:
    Partition(const Partition&) = delete;
    Partition& operator=(const Partition&) = delete;
    virtual ~Partition() = default;

    // Writing and reading. Call these only if checkLeader() succeeds.

    /// Leaves in `batches` the bytes that it has stored.
    Result<AppendOutcome> append(std::string& batches);
    Result<ReadResult> read(Offset from, ReadLimits limits);
    /// The offset of the first record whose timestamp is `time` or later, or else the high watermark.
    Result<Offset> offsetForTime(TimestampMs time);

    /// Fails if the files cannot be read.
    Result<void> checkOnline() const;
    /// Also fails if no running broker leads the partition. Commits do not depend on that.
    virtual Result<void> checkLeader() const { return checkOnline(); }
    /// The offsets, the sizes and the replicas.
    [[nodiscard]] virtual PartitionInfo info() const;

    [[nodiscard]] BrokerContext& context() const { return m_context; }
    [[nodiscard]] const TopicPartition& where() const { return m_where; }
    [[nodiscard]] const ReplicaPlacement& placement() const { return m_placement; }
    /// The brokers that hold the partition now. Empty if it belongs to no numbered broker.
    [[nodiscard]] const Assignment& assignment() const { return m_assignment; }
    [[nodiscard]] Log& log() const { return *findLog(); }
    [[nodiscard]] ProducerStateManager& producers();
    /// The epochs in the leader's log. A partition that has had no election has just one.
    [[nodiscard]] virtual LeaderEpochs epochs() const;
    /// Null if there has only ever been one replica. Otherwise log() is the leader's log.
    [[nodiscard]] virtual Replication* replication() const { return nullptr; }
    /// The replicas of a topic that appeared while the broker ran are left untouched until somebody acts on them. Call
    /// this before such an act. Returns replication().
    virtual Replication* startReplicating() { return nullptr; }

    // The groups' commits.

    [[nodiscard]] PartitionCommits& commits() { return m_commits; }
    /// Fails with Conflict if the group may have lost its commit. The message says how to reset the group.
    Result<void> checkCommitIsKnown(const std::string& group) const;
    /// Call it before an append. If the log was cut, a commit may lie past its end, and that group would skip the
    /// records that get those offsets now. So this moves such a commit back to the end.
    Result<void> pullBackCommits();

    // The files.

    /// Reads the files. With `mayRepair`, it also recovers from a crash.
    virtual void load(bool mayRepair) = 0;
    /// Reads what somebody has changed. Returns false if the files no longer make a topic.
    [[nodiscard]] virtual bool refresh(Needs needs) = 0;
    /// Emits TopicLoaded, which says what the files hold.
    virtual void announceLoad(event::TopicLoaded::Cause cause);
    /// Changes whenever the log is read afresh, after which the same offsets may hold other records.
    [[nodiscard]] int loadCount() const { return m_loadCount; }
    /// A clean stop.
    virtual void close() {}
    /// Forgets all that is not in the files, as a crash does. Call load() next.
    virtual void crash() = 0;

    /// For retention and compaction. Null if the log has no segments, or cannot be read.
    [[nodiscard]] virtual std::shared_ptr<SegmentedLog> segments() const { return nullptr; }
    /// The same log, ready to be changed. The error says why that is not possible.
    virtual Result<std::shared_ptr<SegmentedLog>> writableSegments() { return isPlainTopic(m_where.topic); }
    /// Stops serving the records before `offset`, and removes the segments that hold nothing else.
    virtual Result<void> deleteRecordsBefore(Offset /*offset*/) { return isPlainTopic(m_where.topic); }

    /// The high watermark that the waiting fetches last saw. None while the partition was offline.
    std::optional<Offset> lastReadableEnd;
    /// The last compaction that removed anything, for the window.
    std::shared_ptr<const CompactionReport> lastCompaction;
    /// Why the last cleaning failed, and why a reassignment cannot finish, so that each is reported only once.
    std::string cleaningProblem;
    std::string reassignmentProblem;

protected:
    Partition(BrokerContext& context, TopicPartition where, ReplicaPlacement placement, CommitStorage& commits)
        : m_context(context)
        , m_where(std::move(where))
        , m_placement(std::move(placement))
        , m_commits(commits, m_where)
    {
        ++context.partitionsMade;
    }

    /// Null while it cannot be read.
    [[nodiscard]] virtual Log* findLog() const = 0;
    /// Gets the log ready for an append, and returns the leader epoch.
    virtual Result<int> prepareToAppend() = 0;

    /// Whether the topic has `message.timestamp.type=LogAppendTime`.
    [[nodiscard]] virtual bool usesAppendTime() const { return false; }

    void setPlacement(ReplicaPlacement placement)
    {
        m_placement = std::move(placement);
        m_assignment = m_placement.all();
    }
    /// The topic's format, settings and size, for messages and events.
    void setTopicOptions(TopicOptions options) { m_topicOptions = std::move(options); }
    /// The log may now hold other records than before.
    void noteNewLog();
    /// With an error the partition goes offline, and the error is reported unless it is the same as the last.
    void noteLoad(const Result<void>& outcome);
    /// The partition is offline for a good reason, which is no problem to report.
    void noteBusy(std::string why) { m_loadError = Error{ErrorCode::Unavailable, std::move(why)}; }
    void markDeleted() { m_loadError = Error{ErrorCode::NotFound, "It has been deleted."}; }
    [[nodiscard]] tl::unexpected<Error> offline(const std::string& why) const;
    [[nodiscard]] ReportProblem reporter() const
    {
        return [this](std::string text) { m_context.reportProblem(m_where, std::move(text)); };
    }

private:
    [[nodiscard]] bool isOneOfSeveral() const { return m_topicOptions.partitions > 1; }

    BrokerContext& m_context;
    TopicPartition m_where;
    ReplicaPlacement m_placement;
    Assignment m_assignment = m_placement.all();
    TopicOptions m_topicOptions;
    PartitionCommits m_commits;
    std::optional<ProducerStateManager> m_producers; ///< Read from the log when the first idempotent producer comes.
    std::optional<Error> m_loadError;
    int m_loadCount = 0;
    bool m_mayHaveBeenCut = false; ///< The log was read afresh since pullBackCommits() last looked.
};

using Partitions = std::vector<std::shared_ptr<Partition>>;

} // namespace minikafka

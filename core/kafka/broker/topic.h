// What the broker needs of a topic, whichever format it is stored in: a log, and each group's committed offset.
//
// Offsets belong to a partition, so one of these objects serves one partition. That of partition 0 also stands for the
// whole topic, and holds the others.
//
// People edit, copy and remove files while the broker runs. So the broker calls `refresh()` before each use, which
// costs a look at the size and date of a few files, and reads one again only if it has changed.
//
// A topic that cannot be read is *offline*: it is listed, it refuses requests with the reason, and the other topics
// carry on.
#pragma once

#include "core/kafka/api/event.h"
#include "core/kafka/api/limits.h"
#include "core/kafka/log/plain/offsets_file.h"
#include "core/kafka/log/producer_state_manager.h"
#include "core/kafka/record/record_batch.h"

namespace minikafka {

/// Which of a topic's files a request depends on.
enum class Needs { Log, LogAndCommits };

class ReplicaSet;
class Topic;
using Partitions = std::vector<std::shared_ptr<Topic>>;

class Topic {
public:
    /// A folder that holds this file is a topic of segments, whatever else is in it.
    static constexpr std::string_view settingsFileName = "topic.json";

    Topic(const Topic&) = delete;
    Topic& operator=(const Topic&) = delete;
    virtual ~Topic() = default;

    /// Reads the files, and recovers from a crash if `mayRepair`.
    virtual void load(bool mayRepair) = 0;
    /// Says that the files were read, and what was in them.
    void announce(event::TopicLoaded::Cause cause);
    /// Catches up with edits. Returns false if the files are gone, or are now in the other format.
    [[nodiscard]] virtual bool refresh(Needs needs) = 0;
    /// Renames one file, after which the folder is no topic. Topics::finishDeletion() removes the files.
    virtual Result<void> markForDeletion() = 0;

    /// `log()` and `append()` may be used only if this succeeds.
    Result<void> checkOnline() const;
    /// The same, and a broker must be there to serve it. Commits do not depend on that.
    virtual Result<void> checkLeader() const { return checkOnline(); }
    /// Null unless it has several copies. `log()` is then the leader's.
    [[nodiscard]] virtual ReplicaSet* replicas() const { return nullptr; }
    [[nodiscard]] ProducerStateManager& producers();
    [[nodiscard]] Log& log() { return *findLog(); }
    virtual Result<AppendResult> append(std::span<const Payload> batch, TimestampMs now, Packing packing) = 0;
    /// One sound batch, as a Kafka client made it.
    virtual Result<AppendResult> appendPacked(std::string& batch) = 0;
    /// Whether append() would take these, as far as that does not depend on the disk.
    virtual Result<void> checkRecords(std::span<const Payload> batch) const;
    [[nodiscard]] virtual std::int64_t maxMessageBytes() const { return limits::maxMessageBytes; }
    /// Whether the topic's own settings ask for a sync before the last append is acknowledged.
    [[nodiscard]] virtual bool isDueForSync() const { return false; }
    /// Changes whenever the log is read afresh, and so may hold other records at the same offsets.
    [[nodiscard]] int loadCount() const { return m_loadCount; }

    [[nodiscard]] virtual const CommittedOffsets& committed() const = 0;
    /// None if the group has no commit, or has lost it.
    [[nodiscard]] std::optional<Offset> committed(std::string_view group) const;
    /// Fails with Conflict if the group may have lost its commit. To say "no commit" would send it back to the start.
    Result<void> checkCommitIsKnown(const std::string& group) const;
    /// Call it before an append. If the log has been cut, a commit may lie past its end, and that group would skip the
    /// records that get those offsets now. So such a commit is moved back to the end.
    Result<void> pullBackCommits();
    /// All of them or none.
    virtual Result<void> storeChanges(std::span<const CommitChange> changes, Durability durability) = 0;

    /// Kept in memory only, so that the window can show what outside consumers have been given.
    void noteFetch(const std::string& group, OffsetRange offsets);
    /// Returns whether there was anything to forget.
    bool forgetFetch(const std::string& group);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] int number() const { return m_number; }
    [[nodiscard]] TopicPartition where() const { return {m_name, m_number}; }
    /// These two are asked of partition 0.
    [[nodiscard]] virtual std::span<const std::shared_ptr<Topic>> otherPartitions() const { return {}; }
    [[nodiscard]] int partitionCount() const { return 1 + static_cast<int>(otherPartitions().size()); }
    [[nodiscard]] const Path& folder() const { return m_folder; }
    [[nodiscard]] virtual PartitionInfo partition() const;
    [[nodiscard]] virtual TopicInfo info() const;
    [[nodiscard]] std::vector<GroupInfo> groups() const;

    /// Where the next records with no key go.
    int stickyPartition = 0;
    /// The high watermark that waiting fetches last heard of. None while it was offline.
    std::optional<Offset> lastReadableEnd;

protected:
    Topic(FileSystem& disk, Path folder, std::string name, const EventSink& events, int number = 0);
    [[nodiscard]] const EventSink& events() const { return m_events; }

    /// Null while it cannot be read.
    [[nodiscard]] virtual Log* findLog() const = 0;
    /// Why the open log refuses everything, if it does.
    [[nodiscard]] virtual const std::optional<Error>& logFailure() const = 0;
    /// Reads the idempotent producers' last numbers from the end of the log.
    virtual void recallProducers(ProducerStateManager& producers) = 0;

    [[nodiscard]] tl::unexpected<Error> offline(const std::string& why) const;
    /// Says why the topic is offline, unless that has been said.
    void noteLoad(const Result<void>& outcome);
    void markDeleted() { m_loadError = Error{ErrorCode::NotFound, "It has been deleted."}; }
    void countLoad()
    {
        ++m_loadCount;
        m_mayHaveBeenCut = true;
        m_producers.reset();
    }
    void tell(Event::What what) const;
    [[nodiscard]] ReportProblem reporter() const;
    [[nodiscard]] FileSystem& disk() const { return m_disk; }

private:
    FileSystem& m_disk;
    Path m_folder;
    std::string m_name;
    int m_number;
    const EventSink& m_events;
    std::optional<Error> m_loadError;
    int m_loadCount = 0;
    bool m_mayHaveBeenCut = false;                   ///< Since pullBackCommits() last looked.
    std::optional<ProducerStateManager> m_producers; ///< Once an idempotent producer has come.
    std::map<std::string, OffsetRange, std::less<>> m_lastFetches;
};

/// `first` and the others.
[[nodiscard]] Partitions partitionsOf(const std::shared_ptr<Topic>& first);

} // namespace minikafka

// What the broker needs of a topic, whichever format it is stored in: a log, and each group's committed offset.
//
// People edit, copy and remove files while the broker runs. So the broker calls `refresh()` before each use, which
// costs a look at the size and date of a few files, and reads one again only if it has changed.
//
// A topic that cannot be read is *offline*: it is listed, it refuses requests with the reason, and the other topics
// carry on.
#pragma once

#include "core/cluster/event.h"
#include "core/cluster/limits.h"
#include "core/log/plain/offsets_file.h"
#include "core/record/record_batch.h"

namespace minikafka {

/// Which of a topic's files a request depends on.
enum class Needs { Log, LogAndCommits };

struct CommitChange {
    std::string group;
    std::optional<Offset> offset; ///< None forgets the group.
};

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
    /// Removes our own files, and then the folder if nothing else is in it.
    virtual Result<void> removeFiles() = 0;

    /// `log()` and `append()` may be used only if this succeeds.
    Result<void> checkOnline() const;
    [[nodiscard]] Log& log() { return *findLog(); }
    virtual Result<AppendResult> append(std::span<const Payload> batch, TimestampMs now, Packing packing) = 0;
    [[nodiscard]] virtual std::int64_t maxMessageBytes() const { return limits::maxMessageBytes; }
    /// Whether the topic's own settings ask for a sync before the last append is acknowledged.
    [[nodiscard]] virtual bool isDueForSync() const { return false; }
    /// Changes whenever the log is read afresh, and so may hold other records at the same offsets.
    [[nodiscard]] int loadCount() const { return m_loadCount; }

    [[nodiscard]] virtual const CommittedOffsets& committed() const = 0;
    [[nodiscard]] std::optional<Offset> committed(std::string_view group) const;
    /// All of them or none.
    virtual Result<void> storeChanges(std::span<const CommitChange> changes, Durability durability) = 0;

    /// Kept in memory only, so that the window can show what outside consumers have been given.
    void noteFetch(const std::string& group, OffsetRange offsets);
    /// Returns whether there was anything to forget.
    bool forgetFetch(const std::string& group);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] const Path& folder() const { return m_folder; }
    [[nodiscard]] virtual PartitionInfo partition() const;
    [[nodiscard]] virtual TopicInfo info() const;
    [[nodiscard]] std::vector<GroupInfo> groups() const;

protected:
    Topic(FileSystem& disk, Path folder, std::string name, const EventSink& events);

    /// Null while it cannot be read.
    [[nodiscard]] virtual Log* findLog() const = 0;
    /// Why the open log refuses everything, if it does.
    [[nodiscard]] virtual const std::optional<Error>& logFailure() const = 0;
    /// Says why the topic is offline, unless that has been said.
    void noteLoad(const Result<void>& outcome);
    void markDeleted() { m_loadError = Error{ErrorCode::NotFound, "It has been deleted."}; }
    void countLoad() { ++m_loadCount; }
    void tell(Event::What what) const;
    [[nodiscard]] ReportProblem reporter() const;
    [[nodiscard]] FileSystem& disk() const { return m_disk; }

private:
    FileSystem& m_disk;
    Path m_folder;
    std::string m_name;
    const EventSink& m_events;
    std::optional<Error> m_loadError;
    int m_loadCount = 0;
    std::map<std::string, OffsetRange, std::less<>> m_lastFetches;
};

/// Applies changes in order.
void applyChanges(std::span<const CommitChange> changes, CommittedOffsets& offsets);

} // namespace minikafka

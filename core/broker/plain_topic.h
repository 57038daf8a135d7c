// A topic in the plain format: a folder with log.jsonl and offsets.json in it.
//
// People edit these files while the broker runs. So the broker calls `refresh()` before each use, which costs a
// look at each file's size and date, and reads one again only if it has changed.
//
// A topic that cannot be read is *offline*: it is listed, it refuses requests with the reason, and the other topics
// carry on.
#pragma once

#include "core/cluster/event.h"
#include "core/log/plain/offsets_file.h"

namespace minikafka {

/// Which of a topic's files a request depends on.
enum class Needs { Log, LogAndCommits };

class PlainTopic {
public:
    static constexpr std::string_view logFileName = "log.jsonl";
    static constexpr std::string_view offsetsFileName = "offsets.json";

    /// Any other folder is somebody else's, and we leave it alone.
    [[nodiscard]] static bool isTopicFolder(FileSystem& disk, const Path& folder);
    static Result<void> createFiles(FileSystem& disk, const Path& folder, Durability durability);

    PlainTopic(FileSystem& disk, Path folder, const EventSink& events);
    PlainTopic(const PlainTopic&) = delete;
    PlainTopic& operator=(const PlainTopic&) = delete;

    /// Reads the files, and recovers from a crash if `mayRepair`.
    void load(bool mayRepair);
    /// Says that the files were read, and what was in them.
    void announce(event::TopicLoaded::Cause cause);
    /// Catches up with edits. Returns false if the files are gone.
    [[nodiscard]] bool refresh(Needs needs);
    /// Removes our own files, and then the folder if nothing else is in it.
    Result<void> removeFiles();

    /// `log()` may be used only if this succeeds.
    Result<void> checkOnline() const;
    [[nodiscard]] Log& log() { return *m_log; }
    /// Changes whenever the log is read afresh, and so may hold other records at the same offsets.
    [[nodiscard]] int loadCount() const { return m_loadCount; }

    [[nodiscard]] const CommittedOffsets& committed() const { return m_offsets.offsets(); }
    [[nodiscard]] std::optional<Offset> committed(std::string_view group) const;
    Result<void> storeCommitted(CommittedOffsets offsets, Durability durability);

    /// Kept in memory only, so that the window can show what outside consumers have been given.
    void noteFetch(const std::string& group, OffsetRange offsets);
    /// Returns whether there was anything to forget.
    bool forgetFetch(const std::string& group);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] const Path& folder() const { return m_folder; }
    [[nodiscard]] PartitionInfo partition() const;
    [[nodiscard]] TopicInfo info() const;
    [[nodiscard]] std::vector<GroupInfo> groups() const;

private:
    Result<void> loadFiles();
    void report(std::string problem);

    FileSystem& m_disk;
    Path m_folder;
    std::string m_name;
    const EventSink& m_events;
    std::unique_ptr<PlainLog> m_log;
    OffsetsFile m_offsets;
    std::optional<Error> m_loadError;
    int m_loadCount = 0;
    std::map<std::string, OffsetRange, std::less<>> m_lastFetches;
};

} // namespace minikafka

// All that the window knows. It is made on the broker's thread and never changes afterwards, so the window can draw
// it at leisure and neither side needs a lock.
#pragma once

#include "core/client/teaching_consumer.h"
#include "core/cluster/snapshot.h"
#include "core/session/history.h"
#include "core/session/journal.h"

namespace minikafka {

struct WindowView {
    View view;
    std::vector<std::string> chartedGroups;

    bool operator==(const WindowView&) const = default;
};

/// One group on the topic in view: what the broker knows of it, and what our own consumer does.
struct Lane {
    std::string group;
    std::optional<Offset> committed;
    std::optional<OffsetRange> lastFetch;
    ConsumerState consumer;

    bool operator==(const Lane&) const = default;
};

struct FolderState {
    std::string path;    ///< Empty if none is open.
    std::string problem; ///< Why the last attempt to open one failed, if it did.
    int attempts = 0;
    int successes = 0; ///< Each begins a new story, even at the same path.

    bool operator==(const FolderState&) const = default;
};

struct HttpState {
    bool isOn = false;
    int port = 0; ///< The one in use, or else the one last asked for.
    std::string problem;
    int suggestedPort = 0;
    int attempts = 0;

    bool operator==(const HttpState&) const = default;
};

struct Snapshot {
    FolderState folder;
    HttpState http;
    std::vector<TopicInfo> topics;
    std::optional<TopicSnapshot> topic; ///< The one in view, if it exists.
    std::vector<Lane> lanes;            ///< In natural order.
    int producingPerSecond = 0;
    std::shared_ptr<const HistoryTable> history; ///< The same object for as long as it is up to date.
    std::vector<ActivityEntry> activity;         ///< Only what has changed since the last snapshot.
    std::uint64_t commandsDone = 0;              ///< How many of the window's commands it reflects.
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

} // namespace minikafka

// All that the window knows. It is made on the broker's thread and never changes afterwards, so the window can draw
// it at leisure and neither side needs a lock.
#pragma once

#include "core/adapters/http/guest.h"
#include "core/adapters/librdkafka/remote_state.h"
#include "core/adapters/transfer/state.h"
#include "core/kafka/api/snapshot.h"
#include "core/kafka/protocol/traffic.h"
#include "core/teaching/actors/producer_settings.h"
#include "core/teaching/actors/teaching_consumer.h"
#include "core/teaching/inspect/group_view.h"
#include "core/teaching/inspect/history.h"
#include "core/teaching/inspect/journal.h"
#include "core/teaching/inspect/lesson_state.h"
#include "core/teaching/inspect/receipts.h"
#include "core/teaching/inspect/replica_history.h"
#include "core/teaching/inspect/reset_plan.h"
#include "core/teaching/lab/lab_state.h"

namespace minikafka {

struct WindowView {
    View view;
    std::vector<std::string> chartedGroups;
    std::optional<std::string> group = {}; ///< Whose members are to be shown.

    bool operator==(const WindowView&) const = default;
};

/// One group on the topic in view: what the broker knows of it, and what our own consumer does.
struct Lane {
    std::string group;
    std::optional<Offset> committed;
    std::optional<OffsetRange> lastFetch;
    ConsumerState consumer;
    LedgerSummary ledger = {};
    std::vector<LedgerRun> runs = {}; ///< The part of the ledger that is in view.
    bool isCommitLost = false;

    bool operator==(const Lane&) const = default;
};

/// The last record that was given a partition.
struct LastRouted {
    TopicPartition where;
    Routing routing;
    std::uint64_t number = 0; ///< Differs for each.
};

struct FolderState {
    std::string path;    ///< Empty if none is open.
    std::string problem; ///< Why the last attempt to open one failed, if it did.
    int attempts = 0;
    int successes = 0; ///< Each begins a new story, even at the same path.

    bool operator==(const FolderState&) const = default;
};

struct PortState {
    bool isOn = false;
    int port = 0; ///< The one in use, or else the one last asked for.
    std::string problem;
    int suggestedPort = 0;
    int attempts = 0;
    std::string networkAddress = {}; ///< Where other computers reach the Kafka port, if it is open to them.

    bool operator==(const PortState&) const = default;
};
struct ShareState {
    std::string code;                   ///< Empty while sharing is off.
    std::vector<std::string> addresses; ///< With the port. The likeliest comes first.
    std::vector<http::GuestInfo> guests;
    bool isFrozen = false;
    std::int64_t usedBytes = 0;
    std::int64_t quotaBytes = 0;
    /// Only in front of a real cluster: its topics, and whether guests may use each.
    std::optional<std::map<std::string, bool>> topics = {};

    bool operator==(const ShareState&) const = default;
    [[nodiscard]] bool isOn() const { return !code.empty(); }
};

struct TimeState {
    bool isPaused = false;
    int speedPercent = 100;
    bool hasNext = false; ///< Whether anything will happen if time passes.
};

struct SandboxState {
    std::size_t point = 0; ///< How many steps of the timeline have happened.
    std::size_t length = 0;
    std::uint64_t replay = 0; ///< Differs each time that it has gone back, and so has begun its story again.
    TimestampMs now = 0;
    std::int64_t workspaceRequests = 0; ///< How many have gone to the workspace instead, since it opened.
    bool coversCluster = false;         ///< The workspace is a real Kafka, and no data folder.
    std::string nextLine = {};          ///< The timeline's next step, if it has gone back.
};

/// The outcome of a line that was typed into the console.
struct ConsoleReply {
    std::string text;
    bool isError = false;
};

struct Snapshot {
    FolderState folder;
    PortState http;
    PortState kafka;
    std::shared_ptr<const ShareState> share = std::make_shared<ShareState>(); ///< The same object until it changes.
    transfer::TransferState transfers;
    std::optional<remote::RemoteState> remote;      ///< If a real cluster is on stage.
    std::shared_ptr<const ResetPlan> proposedReset; ///< The last that the user is to be asked about.
    std::vector<TopicInfo> topics;
    std::optional<TopicSnapshot> topic; ///< The one in view, if it exists.
    std::vector<Lane> lanes;            ///< In natural order.
    std::optional<GroupView> group;
    int producingPerSecond = 0;
    ProducerState producer;
    std::optional<LastRouted> lastRouted;        ///< If it is of the topic in view.
    std::shared_ptr<const HistoryTable> history; ///< The same object for as long as it is up to date.
    BrokersResponse brokers;
    std::vector<EndsStep> logEnds;     ///< Of the partition in view, if it has copies.
    std::vector<ReceiptLine> receipts; ///< Of the topic in view.
    ReceiptTotals receiptTotals;
    std::shared_ptr<const std::vector<wire::TrafficLine>> traffic; ///< Like `history`.
    std::vector<wire::Visitor> visitors;                           ///< Of the topic in view.
    std::vector<ActivityEntry> activity;                           ///< Only what has changed since the last snapshot.
    std::uint64_t commandsDone = 0;                                ///< How many of the window's commands it reflects.
    TimeState time;
    std::uint64_t stageNumber = 0;       ///< Differs whenever another broker comes on stage.
    std::optional<SandboxState> sandbox; ///< If there is one, it is on stage, and the topics and lanes are its own.
    std::optional<LessonState> lesson;
    std::vector<CourseEntry> course;
    lab::LabState lab;
    std::vector<ConsoleReply> replies; ///< These three, like `activity`, come only once.
    std::vector<std::string> failures; ///< Of opening or saving a file.
    std::string confirmation;          ///< That a file was saved.
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

} // namespace minikafka

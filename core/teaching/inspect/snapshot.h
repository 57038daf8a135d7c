// Everything that the window knows. A snapshot is made on the broker's thread and never changes afterwards, so the
// window can take its time to draw it, and neither thread needs a lock.
#pragma once

#include "core/adapters/http/guest.h"
#include "core/adapters/librdkafka/remote_cluster.h"
#include "core/adapters/transfer/state.h"
#include "core/adapters/views/snapshot.h"
#include "core/adapters/votes/ballot_box.h"
#include "core/teaching/actors/producer_settings.h"
#include "core/teaching/actors/teaching_consumer.h"
#include "core/teaching/commands/staging.h"
#include "core/teaching/inspect/cluster_map.h"
#include "core/teaching/inspect/history.h"
#include "core/teaching/inspect/journal.h"
#include "core/teaching/inspect/metrics_history.h"
#include "core/teaching/inspect/pipeline.h"
#include "core/teaching/inspect/reset_plan.h"
#include "core/teaching/inspect/traffic.h"
#include "core/teaching/lab/experiment.h"
#include "core/teaching/narration/group_view.h"
#include "core/teaching/narration/receipts.h"

namespace minikafka {

/// What the window wants to see of one topic. The window sends a list of these.
struct WindowView {
    View view;
    std::vector<std::string> chartedGroups = {};
    std::optional<std::string> group = {}; ///< The group whose members the window shows.
    // What the window shows in place of that topic, if anything.
    std::optional<MapView> map = {};
    bool showsMetrics = false;
    std::optional<PipelineView> pipeline = {};

    bool operator==(const WindowView&) const = default;
};

/// One group on the partition in view: the commit that the broker keeps, and the state of the window's own consumer.
struct Lane {
    std::string group;
    std::optional<Offset> committed = {};
    std::optional<OffsetRange> lastFetch = {};
    bool isCommitLost = false;
    ConsumerState consumer = {};
    LedgerSummary ledger = {};
    std::vector<LedgerRun> runs = {}; ///< The part of the ledger that is in view.
    std::int64_t markersInLag = 0;
    std::vector<LedgerTurn> order = {};           ///< Only on a topic that has a share group.
    bool isQueue = false;                         ///< It is a share group. `committed` is then its start offset.
    std::optional<SharePartitionInfo> queue = {}; ///< Nothing, if the share group has not begun this partition.
};

/// The last record for which a producer chose a partition, and how it chose.
struct LastRouted {
    TopicPartition where;
    Routing routing;
    std::uint64_t number = 0; ///< Rises with each such record.
};

struct FolderState {
    std::string path;    ///< Empty if no data folder is open.
    std::string problem; ///< Why the last attempt to open a folder failed, if it did.
    int attempts = 0;
    int successes = 0; ///< When this rises, the window clears Activity, even if the path is the same.

    bool operator==(const FolderState&) const = default;
};

struct PortState {
    bool isOn = false;
    int port = 0; ///< The port in use. While it is off, the port that was last asked for.
    std::string problem;
    int suggestedPort = 0;
    int attempts = 0;
    std::string networkAddress = {}; ///< Where guests reach the Kafka port, while the broker is shared.

    bool operator==(const PortState&) const = default;
};
struct ShareState {
    std::string code;                   ///< Empty while sharing is off.
    std::vector<std::string> addresses; ///< With the port. The one most likely to work comes first.
    std::vector<http::GuestInfo> guests;
    bool isFrozen = false;
    std::int64_t usedBytes = 0;
    std::int64_t quotaBytes = 0;
    /// Only for a real cluster: its topics, and whether guests may use each.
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
    std::uint64_t replay = 0; ///< Changes each time that the sandbox goes back in time.
    TimestampMs now = 0;
    std::int64_t workspaceRequests = 0; ///< Requests that went to the workspace since the sandbox opened.
    bool coversCluster = false;         ///< The workspace is a real Kafka, not a data folder.
    std::string nextLine = {};          ///< The timeline's next step, if the sandbox has gone back.
    std::size_t endOfWait = 0;          ///< The first point from here on whose next step is not a wait.
};

struct Course;
struct Gradebook;
struct Lesson;

/// Of a step, or of a whole lesson.
enum class Standing {
    Untouched,
    Begun,
    Shown, ///< Finished, but only by watching a solution.
    Solved,
};

struct LessonState {
    enum class Phase { Predict, Act, Explain };

    std::shared_ptr<const Lesson> lesson;
    std::size_t step = 0;
    Phase phase = Phase::Predict;
    std::optional<Prediction> prediction;
    std::vector<bool> ticks = {};  ///< One for each goal.
    bool isShown = false;          ///< The timeline holds the solution, not the learner's own work.
    bool isOffCourse = false;      ///< No part of the solution leads from here to the goal.
    bool hasEnoughMembers = false; ///< The learner has added as many members or workers as the solution does.
    std::vector<Standing> standings = {};
    std::string problem = {}; ///< What is wrong with the file as it was last saved, or with this step's commands.

    bool operator==(const LessonState&) const = default;
};

struct CourseState {
    std::shared_ptr<const Course> course; ///< The built-in one, or a teacher's folder.
    std::vector<Standing> standings;      ///< One for each of its lessons.

    bool operator==(const CourseState&) const = default;
};

/// The learner's own work, on its way to a teacher.
struct HandInState {
    int outcomes = 0; ///< How many attempts have ended.
    bool isSending = false;
    std::string receipt = {}; ///< A sentence, if the last attempt worked.
    std::string problem = {}; ///< Or else why it did not.
};

/// The outcome of a line that was typed into the console.
struct ConsoleReply {
    std::string text;
    bool isError = false;
};

/// What the cluster on stage offers. A panel asks for the feature that it needs, and never whether the cluster is real.
/// The defaults describe Mini Kafka's own broker.
struct ClusterFeatures {
    bool hasMembers = true;          ///< The window can start members of a group.
    bool hasFiles = true;            ///< The window can see the files of a topic, and choose their format.
    bool hasBrokerControls = true;   ///< The window can stop and start brokers, and add replicas.
    bool hasProducerSettings = true; ///< Batching, compression and acks can be chosen.
    bool hasKafkaPort = true;
    bool hasServices = true;     ///< The window can run services and transactions.
    bool hasScript = true;       ///< What was done can be saved as a script that replays it.
    bool hasWriteSwitch = false; ///< The user must allow writes first.
    int maxReplicas = maxBrokers;

    bool isOpen = false; ///< A data folder or a sandbox is open, or a real cluster has answered.
    bool isReadOnly = false;
    bool isStale = false; ///< The cluster has stopped answering, so all figures are old.
};

/// The answer to one WindowView.
struct ViewSnapshot {
    std::optional<TopicSnapshot> topic; ///< Nothing if the topic does not exist.
    std::vector<Lane> lanes;            ///< In natural order of the groups' names.
    std::optional<GroupView> group;
    std::optional<GroupView> queue; ///< The chosen group if it is a share group, and else the first share group.
    int producingPerSecond = 0;
    ProducerState producer;
    std::optional<LastRouted> lastRouted; ///< Only if that record went to this topic.
    HistoryTablePtr history;              ///< The same object until it changes.
    std::vector<EndsStep> logEnds;        ///< Of the partition in view, if it has several replicas.
    std::vector<ReceiptLine> receipts;
    ReceiptTotals receiptTotals;
    std::vector<wire::Visitor> visitors;
};

struct Snapshot {
    // The cluster on stage.
    ClusterFeatures features;
    std::vector<TopicInfo> topics;
    std::vector<ViewSnapshot> views; ///< One for each WindowView, in the same order. Empty if no cluster is open.
    BrokersResponse brokers;
    std::shared_ptr<const ClusterMap> map;       ///< Null unless a view asks for it.
    std::shared_ptr<const MetricsTable> metrics; ///< The same.
    std::shared_ptr<const Pipeline> pipeline;    ///< The same, and also null if there is no service.
    std::vector<std::string> services;
    std::vector<TransactionInfo> transactions; ///< The unfinished ones. The oldest comes first.
    std::set<std::string> transactionTopics;   ///< Those of the window's own transaction, while it is open.
    std::optional<Journey> journey;            ///< The record that is being followed.
    std::vector<ShowRequest> showRequests;
    std::shared_ptr<const std::vector<wire::TrafficLine>> traffic; ///< The same object until it changes.
    std::optional<remote::RemoteState> remote;                     ///< The connection to a real cluster, if any.
    std::shared_ptr<const ResetPlan> proposedReset;                ///< The last reset that the user must confirm.
    std::uint64_t stageNumber = 0;                                 ///< Changes whenever another broker comes on stage.
    std::uint64_t commandsDone = 0;                                ///< How many of the window's commands have run.

    // The application around the cluster.
    FolderState folder;
    PortState http;
    PortState kafka;
    std::shared_ptr<const ShareState> share = std::make_shared<ShareState>(); ///< The same object until it changes.
    transfer::TransferState transfers;
    TimeState time;
    std::optional<SandboxState> sandbox; ///< While a sandbox is open, its broker is the cluster on stage.
    std::optional<LessonState> lesson;
    CourseState course;
    HandInState handIn;
    std::optional<VoteState> vote;
    std::shared_ptr<const Gradebook> gradebook; ///< The work of the class. The same object until it changes.
    lab::LabState lab;

    // What has happened since the previous snapshot. Each item is sent only once.
    std::vector<ActivityEntry> activity;
    std::vector<ConsoleReply> replies;
    std::vector<std::string> failures; ///< Why a file could not be opened or saved.
    std::string confirmation;          ///< Says that a file was saved.
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

} // namespace minikafka

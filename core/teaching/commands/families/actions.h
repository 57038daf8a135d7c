// What a command can ask for: one struct for each kind of action, grouped by family. The family's source file has the
// arguments, the effect and the table entry of each.
#pragma once

#include "core/adapters/transfer/options.h"
#include "core/base/text/byte_formats.h"
#include "core/teaching/actors/consumer_settings.h"
#include "core/teaching/actors/producer_settings.h"
#include "core/teaching/actors/queues/worker_settings.h"
#include "core/teaching/actors/record_source.h"
#include "core/teaching/actors/services/service_settings.h"
#include "core/teaching/commands/curl.h"
#include "core/teaching/commands/experiment_name.h"
#include "core/teaching/narration/journey.h"

namespace minikafka::command {

// topics.cpp: commands that create and delete topics and groups.

struct CreateTopic {
    TopicOptions options = {};
};
struct DeleteTopic : std::monostate {};

/// Starts a consumer in the group. The broker learns of a group only when the group commits.
struct CreateGroup : std::monostate {};
struct DeleteGroup : std::monostate {};

// producer.cpp: commands for the window's own producer. Each topic has one.

struct Produce {
    RecordSource source;
    std::int64_t count = 1;
};
struct KeepProducing {
    RecordSource source;
    int perSecond = 0; ///< 0 stops the producer.

    [[nodiscard]] bool selector() const { return perSecond == 0; }
};

/// Changes only the settings that are given.
struct ConfigureProducer {
    std::optional<std::int64_t> batchBytes = {};
    std::optional<Milliseconds> linger = {};
    std::optional<Codec> codec = {};
    std::optional<int> partition = {}; ///< anyPartition sends each record by its key again.
    std::optional<Acks> acks = {};
    std::optional<bool> isIdempotent = {};

    /// For a real cluster, these three settings are fixed when the client connects.
    [[nodiscard]] bool needsOwnBroker() const { return codec || acks || isIdempotent; }
    bool operator==(const ConfigureProducer&) const = default;
};

/// The producer's next acknowledgement does not arrive.
struct LoseAck : std::monostate {};
/// Sends the records that linger in the producer.
struct Flush : std::monostate {};

// consumer.cpp: commands for the consumer that a user works by hand. A group has one on each partition.

struct Consume {
    std::int64_t maxRecords = 1;
};
struct KeepConsuming {
    int perSecond = 0; ///< 0 stops the consumer.
    bool commits = true;

    [[nodiscard]] bool selector() const { return perSecond == 0; }
};

struct Commit {
    /// With no offset, the consumer commits its position. With an offset, this is a reset, like a commit over HTTP.
    std::optional<Offset> offset;
};

/// A reset, as `kafka-consumer-groups --reset-offsets` does it.
struct Rewind {
    enum class To { Start, Offset, Back, Time };
    To to = To::Start;
    std::int64_t amount = 0; ///< An offset, a count of offsets back from the commit, or a timestamp.
};

struct Seek {
    Offset offset = 0;
};
/// With no topic, it crashes the group's consumers on every topic.
struct Crash : std::monostate {};

/// Changes only the settings that are given.
struct Configure {
    std::optional<CommitMode> commit = {};
    std::optional<Milliseconds> commitInterval = {};
    std::optional<bool> skipsDuplicates = {};
    std::optional<PoisonPolicy> poison = {};
    std::optional<CrashPoint> crash = {};
    std::optional<OffsetReset> reset = {};
    std::optional<Isolation> isolation = {};

    bool operator==(const Configure&) const = default;
};

// members.cpp: commands for a group's members: consumers that join the group and share its partitions.

struct AddMembers {
    std::int64_t count = 1;
    std::string name = {};
    std::vector<std::string> otherTopics = {};
};

struct ActOnMember {
    static constexpr Milliseconds usualDowntime{4'000};
    enum class Act { Stop, Crash, Freeze, Thaw, Slow, Restart };
    Act act = Act::Stop;
    std::string member = {};
    /// For Slow, the time for each record. With none, the member is as quick as the others again. For Restart, how long
    /// the member is away.
    std::optional<Milliseconds> time = {};
    bool saysWorker = false; ///< The command's name says so. With either name, the kind of the group decides.

    [[nodiscard]] auto selector() const { return std::pair(act, saysWorker); }
};

/// Changes only the settings that are given.
struct ConfigureMembers {
    std::optional<group::Assignor> assignor = {};
    std::optional<std::int64_t> maxPollRecords = {};
    std::optional<Milliseconds> maxPollInterval = {};
    std::optional<Milliseconds> sessionTimeout = {};
    std::optional<Milliseconds> processing = {};
    std::optional<bool> commitsFirst = {};
    std::optional<OffsetReset> reset = {};
    std::optional<Milliseconds> pace = {};
    std::optional<group::Type> protocol = {};
    std::optional<group::RemoteAssignor> remoteAssignor = {};
    std::optional<bool> isStatic = {};
    std::optional<Isolation> isolation = {};

    bool operator==(const ConfigureMembers&) const = default;
};

// workers.cpp: commands for a share group, which reads a topic as a queue.

struct CreateShareGroup : std::monostate {};

struct AddWorkers {
    std::int64_t count = 1;
};

struct Acquire {
    std::int64_t count = 1;
};

struct Acknowledge {
    AcknowledgeType type = AcknowledgeType::Accept;
    std::optional<Offset> offset = {}; ///< With none, the first record that was acquired by hand.

    [[nodiscard]] AcknowledgeType selector() const { return type; }
};

/// Changes only the settings that are given.
struct ConfigureWorkers {
    std::optional<Milliseconds> processing = {};
    std::optional<WorkerSettings::Poison> poison = {};
    std::optional<bool> renews = {};
    SettingChanges group = {};

    bool operator==(const ConfigureWorkers&) const = default;
};

// services.cpp: commands for the programs that read one topic and write another.

struct AddService {
    ServiceSettings settings = {};
};

struct ActOnService {
    enum class Act { Start, Stop, Crash, Freeze, Thaw, Delete };
    Act act = Act::Start;
    std::string name = {};                 ///< Of a service, or of one instance.
    std::optional<ServiceStep> after = {}; ///< For Crash and Freeze: not now, but after the next such step.
    bool isCalledOff = false;              ///< For Crash and Freeze: only forget the one that is planned.

    [[nodiscard]] Act selector() const { return act; }
};

/// Changes only the settings that are given.
struct ConfigureService {
    std::string name = {};
    std::optional<Guarantee> guarantee = {};
    std::optional<int> instances = {};
    std::optional<Mail> mail = {};
    std::optional<std::int64_t> maxPollRecords = {};
    std::optional<Milliseconds> pace = {};

    bool operator==(const ConfigureService&) const = default;
};

// transactions.cpp: commands for a transaction of the window's producer.

struct BeginTransaction {
    std::vector<std::string> otherTopics = {};
    Milliseconds timeout = InitProducerRequest::longestTimeout;
};

struct CommitTransaction : std::monostate {};

struct AbortTransaction {
    std::string id = {}; ///< With an id, it aborts somebody else's transaction.
};

// brokers.cpp: commands that stop, start, pause and slow brokers, and move leaders and replicas.

struct ActOnBroker {
    BrokerAct act = BrokerAct::Stop;
    int broker = 1;
    Milliseconds delay{0}; ///< For Slow.

    [[nodiscard]] BrokerAct selector() const { return act; }
};

/// With no topic, it applies to every topic.
struct ElectPreferred : std::monostate {};

struct Reassign {
    Assignment brokers = {};
};

struct CancelReassignment : std::monostate {};

/// Changes only the settings that are given.
struct ConfigureBrokers {
    std::optional<Milliseconds> pace = {};
    std::optional<Milliseconds> maxLag = {};
    std::optional<int> numPartitions = {};

    bool operator==(const ConfigureBrokers&) const = default;
};

// storage.cpp: commands for a topic's settings and segment files.

/// Changes a topic's settings, adds partitions or replicas, or converts the topic to segments.
struct AlterTopic {
    TopicOptions options;

    [[nodiscard]] bool selector() const { return options.format == TopicFormat::Segments; }
};
struct Maintain {
    Maintenance maintenance = Maintenance::Clean;

    [[nodiscard]] Maintenance selector() const { return maintenance; }
};
/// Shows how the broker finds an offset.
struct Find {
    Offset offset = 0;
};

/// Makes a long log quickly, by appending one large batch of sensor readings many times.
struct Fill {
    static constexpr std::int64_t recordsInBatch = 10'000;
    std::int64_t count = 1;
};

struct Corrupt {
    Corruption corruption = Corruption::TearLastWrite;
    std::optional<Offset> offset = {}; ///< With none, the offset of the last record.

    [[nodiscard]] Corruption selector() const { return corruption; }
};

// lab.cpp: commands for the speed lab.

/// Runs an experiment. A timing cannot be replayed, so a replay only notes that the experiment has run.
struct Measure {
    std::optional<Experiment> experiment = {}; ///< With none, every experiment.
    std::optional<std::int64_t> guess = {};
};
struct StopMeasuring : std::monostate {};

// transfers.cpp: commands that import, export and search records. Each runs as a long job, and none is recorded.

using Import = transfer::ImportOptions;
using Export = transfer::ExportOptions;
using Search = transfer::Query;
struct StopTransfer : std::monostate {};

// sharing.cpp: commands that share the broker with a class over the network. None is recorded.

struct Share {
    enum class Act { Start, Stop, List, Mute, Unmute, Freeze, Unfreeze, ShareTopic, UnshareTopic };
    Act act = Act::Start;
    std::string subject = {}; ///< An address to listen on, a guest, or a topic.

    [[nodiscard]] Act selector() const { return act; }
};

// time.cpp: commands that control the teaching clients' time.

inline constexpr Milliseconds longestWait{3'600'000};

/// Lets time pass for the teaching clients.
struct Wait {
    Milliseconds duration{0};
};

struct Time {
    enum class Move { Pause, Resume, Speed, Step, Back, GoTo };
    Move move = Move::Pause;
    std::int64_t amount = 0; ///< A speed in percent, a count of steps, or a point on the timeline.

    /// Going to point 0 has a name of its own: `restart`.
    [[nodiscard]] auto selector() const { return std::pair(move, move == Move::GoTo && amount == 0); }
};

// stage.cpp: commands that choose what the window shows.

struct Show {
    enum class View { Cluster, Metrics, Pipeline, Topic };
    View view = View::Cluster;
    // Only for a topic.
    std::string topic = {};
    std::optional<ByteFormat> keyFormat = {};
    std::optional<ByteFormat> valueFormat = {};

    std::string service = {}; ///< Only for the pipeline.
};

struct Follow {
    std::optional<Offset> offset = {}; ///< With none, the newest record.
};

struct FollowStep {
    std::optional<JourneyStop> stop = {}; ///< With none, the next stop.
};

struct StopFollowing : std::monostate {};

// other.cpp: commands that the session answers itself: requests, questions and help.

/// An HTTP request, handed straight to the routes: what an outside client did, in a form that can be replayed.
struct Request {
    HttpCall call;
};

/// Sends the next requests of a real consumer's recorded exchange through the Kafka port's handlers.
struct Replay {
    std::int64_t count = 1;
};

/// A question, such as "lag". The same questions make up a lesson's goals. Each has an entry in ../facts/.
struct Ask {
    std::string fact;
    OffsetRange offsets = {}; ///< For the facts that concern certain records.
    std::optional<Experiment> experiment = {};
    std::string service = {};
    std::optional<std::string> key = {}; ///< Of a row in that service's table.

    [[nodiscard]] const std::string& selector() const { return fact; }
};

struct Help {
    std::string subject;
};

/// Opens a vote.
struct AskClass {
    std::string question;
    std::vector<std::string> choices = {};
    bool allowsSeveral = false;
};

struct ActOnAnswers {
    enum class Act { CloseVote, VoteAgain, ClearVote, ListVoters, ListWork, RemoveWork };
    Act act = Act::CloseVote;
    std::string receipt = {};

    [[nodiscard]] Act selector() const { return act; }
};

using Action
    = std::variant<CreateTopic, DeleteTopic, CreateGroup, DeleteGroup, Produce, KeepProducing, ConfigureProducer,
                   LoseAck, Flush, Consume, KeepConsuming, Commit, Rewind, Seek, Crash, Configure, AddMembers,
                   ActOnMember, ConfigureMembers, CreateShareGroup, AddWorkers, Acquire, Acknowledge, ConfigureWorkers,
                   AddService, ActOnService, ConfigureService, BeginTransaction, CommitTransaction, AbortTransaction,
                   ActOnBroker, ElectPreferred, Reassign, CancelReassignment, ConfigureBrokers, AlterTopic, Maintain,
                   Find, Fill, Corrupt, Measure, StopMeasuring, Import, Export, Search, StopTransfer, Share, AskClass,
                   ActOnAnswers, Wait, Time, Show, Follow, FollowStep, StopFollowing, Request, Replay, Ask, Help>;

} // namespace minikafka::command

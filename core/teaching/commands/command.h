// Every action in the window is one of these values. A button does nothing but make one, so whatever can be clicked
// can also be written down and read back (command_text.h), run without a window (runner.h), replayed and tested.
#pragma once

#include "core/adapters/transfer/options.h"
#include "core/teaching/actors/consumer_settings.h"
#include "core/teaching/actors/producer_settings.h"
#include "core/teaching/actors/record_source.h"
#include "core/teaching/commands/curl.h"
#include "core/teaching/commands/experiment_name.h"

namespace minikafka {
namespace command {

struct CreateTopic {
    TopicOptions options = {};

    bool operator==(const CreateTopic&) const = default;
};
struct DeleteTopic {
    bool operator==(const DeleteTopic&) const = default;
};

struct Produce {
    RecordSource source;
    std::int64_t count = 1;

    bool operator==(const Produce&) const = default;
};
struct KeepProducing {
    RecordSource source;
    int perSecond = 0; ///< 0 stops it.

    bool operator==(const KeepProducing&) const = default;
};

/// Starts a consumer in the group. The broker hears of a group only when it commits.
struct CreateGroup {
    bool operator==(const CreateGroup&) const = default;
};
struct DeleteGroup {
    bool operator==(const DeleteGroup&) const = default;
};

struct Consume {
    std::int64_t maxRecords = 1;

    bool operator==(const Consume&) const = default;
};
struct KeepConsuming {
    int perSecond = 0; ///< 0 stops it.
    bool commits = true;

    bool operator==(const KeepConsuming&) const = default;
};

struct Commit {
    /// Without one, the consumer commits its position. With one, it is a reset, like a commit over HTTP.
    std::optional<Offset> offset;

    bool operator==(const Commit&) const = default;
};

/// A reset, as `kafka-consumer-groups --reset-offsets` does it.
struct Rewind {
    enum class To { Start, Offset, Back, Time };
    To to = To::Start;
    std::int64_t amount = 0; ///< An offset, a count of offsets back from the commit, or a timestamp.

    bool operator==(const Rewind&) const = default;
};

struct Seek {
    Offset offset = 0;

    bool operator==(const Seek&) const = default;
};
/// With no topic, it crashes the group's consumers on every topic.
struct Crash {
    bool operator==(const Crash&) const = default;
};

/// Changes those of a consumer's settings that it names.
struct Configure {
    std::optional<CommitMode> commit = {};
    std::optional<Milliseconds> commitInterval = {};
    std::optional<bool> skipsDuplicates = {};
    std::optional<PoisonPolicy> poison = {};
    std::optional<CrashPoint> crash = {};
    std::optional<OffsetReset> reset = {};

    bool operator==(const Configure&) const = default;
};

struct ConfigureProducer {
    std::optional<std::int64_t> batchBytes = {};
    std::optional<Milliseconds> linger = {};
    std::optional<Codec> codec = {};
    std::optional<int> partition = {}; ///< anyPartition sends each record by its key again.
    std::optional<Acks> acks = {};
    std::optional<bool> isIdempotent = {};

    bool operator==(const ConfigureProducer&) const = default;
};
/// Sends the records that linger in the producer.
struct Flush {
    bool operator==(const Flush&) const = default;
};

/// Starts consumers that join the group, and share its partitions out among themselves.
struct AddMembers {
    std::int64_t count = 1;
    std::string name = {};
    std::vector<std::string> otherTopics = {};

    bool operator==(const AddMembers&) const = default;
};
struct ActOnMember {
    enum class Act { Stop, Crash, Freeze, Thaw, Slow };
    Act act = Act::Stop;
    std::string member;
    std::optional<Milliseconds> processing = {}; ///< For Slow. With none, it is as quick as the others again.

    bool operator==(const ActOnMember&) const = default;
};
/// Changes those of the members' settings that it names.
struct ConfigureMembers {
    std::optional<group::Assignor> assignor = {};
    std::optional<std::int64_t> maxPollRecords = {};
    std::optional<Milliseconds> maxPollInterval = {};
    std::optional<Milliseconds> sessionTimeout = {};
    std::optional<Milliseconds> processing = {};
    std::optional<bool> commitsFirst = {};
    std::optional<OffsetReset> reset = {};
    std::optional<Milliseconds> pace = {};

    bool operator==(const ConfigureMembers&) const = default;
    [[nodiscard]] MemberSettings appliedTo(const MemberSettings& it) const
    {
        return {assignor.value_or(it.assignor),
                maxPollRecords.value_or(it.maxPollRecords),
                maxPollInterval.value_or(it.maxPollInterval),
                sessionTimeout.value_or(it.sessionTimeout),
                processing.value_or(it.processing),
                commitsFirst.value_or(it.commitsFirst),
                reset.value_or(it.reset),
                pace.value_or(it.pace)};
    }
};

/// The producer's next acknowledgement does not arrive.
struct LoseAck {
    bool operator==(const LoseAck&) const = default;
};

struct ActOnBroker {
    BrokerAct act = BrokerAct::Stop;
    int broker = 1;
    Milliseconds delay{0}; ///< For Slow.

    bool operator==(const ActOnBroker&) const = default;
};

/// With no topic, it is for all of them.
struct ElectPreferred {
    bool operator==(const ElectPreferred&) const = default;
};

struct ConfigureBrokers {
    std::optional<Milliseconds> pace = {};
    std::optional<Milliseconds> maxLag = {};

    bool operator==(const ConfigureBrokers&) const = default;
};

/// Changes a topic's settings, adds partitions or replicas, or converts it to segments.
struct AlterTopic {
    TopicOptions options;

    bool operator==(const AlterTopic&) const = default;
};
struct Maintain {
    Maintenance maintenance = Maintenance::Clean;

    bool operator==(const Maintain&) const = default;
};
/// Tells how the broker finds an offset.
struct Find {
    Offset offset = 0;

    bool operator==(const Find&) const = default;
};
struct Corrupt {
    Corruption corruption = Corruption::TearLastWrite;
    std::optional<Offset> offset = {}; ///< With none, the last record's.

    bool operator==(const Corrupt&) const = default;
};

/// Gives a topic a long past, quickly: one large batch of sensor readings, over and over.
struct Fill {
    static constexpr std::int64_t recordsInBatch = 10'000;
    std::int64_t count = 1;

    bool operator==(const Fill&) const = default;
};

/// Runs an experiment of the speed lab. A timing cannot be replayed, so a replay only notes that it has been run.
struct Measure {
    std::optional<Experiment> experiment = {}; ///< With none, all of them.
    std::optional<std::int64_t> guess = {};

    bool operator==(const Measure&) const = default;
};

/// Sends the next requests of a real consumer's recorded exchange through the Kafka port's handlers.
struct Replay {
    std::int64_t count = 1;

    bool operator==(const Replay&) const = default;
};

/// An HTTP request, handed straight to the routes: what an outside client did, in a form that can be replayed.
struct Request {
    HttpCall call;

    bool operator==(const Request&) const = default;
};

/// Lets time pass for the teaching clients.
struct Wait {
    Milliseconds duration{0};

    bool operator==(const Wait&) const = default;
};

// The rest are never part of a recording. These reach outside the broker, to files or the network.

struct Import {
    transfer::ImportOptions options;

    bool operator==(const Import&) const = default;
};
struct Export {
    transfer::ExportOptions options;

    bool operator==(const Export&) const = default;
};
struct Share {
    enum class Act { Start, Stop, List, Mute, Unmute, Freeze, Unfreeze, ShareTopic, UnshareTopic };
    Act act = Act::Start;
    std::string subject = {}; ///< An address to start at, a guest, or a topic.

    bool operator==(const Share&) const = default;
};

// And these change no log and no client.

struct Search {
    transfer::Query query;

    bool operator==(const Search&) const = default;
};
struct StopTransfer {
    bool operator==(const StopTransfer&) const = default;
};

struct Time {
    enum class Move { Pause, Resume, Speed, Step, Back, GoTo };
    Move move = Move::Pause;
    std::int64_t amount = 0; ///< A speed in percent, a count of steps, or a point on the timeline.

    bool operator==(const Time&) const = default;
};

struct StopMeasuring {
    bool operator==(const StopMeasuring&) const = default;
};

/// A question, such as "lag". The same questions make up a lesson's goals.
struct Ask {
    std::string fact;
    OffsetRange offsets = {}; ///< For the facts that concern certain records.
    std::optional<Experiment> experiment = {};

    bool operator==(const Ask&) const = default;
};

struct Help {
    std::string subject;

    bool operator==(const Help&) const = default;
};

} // namespace command

struct Command {
    using Action
        = std::variant<command::CreateTopic, command::DeleteTopic, command::Produce, command::KeepProducing,
                       command::CreateGroup, command::DeleteGroup, command::Consume, command::KeepConsuming,
                       command::Commit, command::Rewind, command::Seek, command::Crash, command::Configure,
                       command::Request, command::Wait, command::Time, command::Ask, command::Help,
                       command::ConfigureProducer, command::Flush, command::AlterTopic, command::Maintain,
                       command::Find, command::Corrupt, command::Fill, command::Measure, command::StopMeasuring,
                       command::AddMembers, command::ActOnMember, command::ConfigureMembers, command::LoseAck,
                       command::ActOnBroker, command::ElectPreferred, command::ConfigureBrokers, command::Replay,
                       command::Import, command::Export, command::Search, command::StopTransfer, command::Share>;

    Action action;
    std::string topic;
    std::string group = {}; ///< For the actions that concern a consumer.
    int partition = anyPartition;

    bool operator==(const Command&) const = default;

    template <class Kind>
    [[nodiscard]] const Kind* as() const
    {
        return std::get_if<Kind>(&action);
    }
    /// Whether it belongs in a recording.
    [[nodiscard]] bool isAction() const
    {
        return !as<command::Time>() && !as<command::Ask>() && !as<command::Help>() && !as<command::StopMeasuring>()
               && !isTransfer() && !as<command::Share>();
    }
    [[nodiscard]] bool isTransfer() const
    {
        return as<command::Import>() || as<command::Export>() || as<command::Search>() || as<command::StopTransfer>();
    }
};

} // namespace minikafka

// Events report what happened. A click and a curl command cause the same events, so they look the same in the window.
#pragma once

#include "core/kafka/api/group_description.h"
#include "core/kafka/api/record_state.h"
#include "core/kafka/api/replication.h"
#include "core/kafka/api/transaction.h"
#include "core/kafka/log/log.h"

#include <map>
#include <utility>
#include <variant>

namespace minikafka {
namespace event {

struct TopicCreated {
    TopicOptions options = {};
};
struct TopicDeleted {
    bool byHand = false; ///< Somebody removed the topic's files, without a request.
};

/// A topic's files were read.
struct TopicLoaded {
    enum class Cause { FolderOpened, Appeared, LogEdited, OffsetsEdited, SegmentsChanged, Recovered };
    Cause cause;
    Offset highWatermark = 0;
    std::map<std::string, Offset, std::less<>> committed;
    TopicOptions options = {};

    /// Whether the log was read again from its files, and replaces a log that was being served.
    [[nodiscard]] bool hasOtherRecords() const
    {
        return cause == Cause::LogEdited || cause == Cause::SegmentsChanged || cause == Cause::Recovered;
    }
};

struct Appended {
    static constexpr std::int64_t commandLineBytes = 4096;

    OffsetRange offsets;
    std::int64_t bytes = 0;
    std::vector<Payload> payloads; ///< Empty if the records are too long for a command line.
    WrittenBatches batches = {};
    std::optional<Routing> routing = {}; ///< Why the last record went to this partition, if there was a choice.
    std::int64_t wokenFetches = 0;
    std::optional<int> leader = {}; ///< Set if the partition is replicated. The high watermark has not moved yet.
    Acks acks = Acks::All;
    std::string clientId = {}; ///< Empty for the window's own producer.
    bool isTransactional = false;

    /// Adds the log's result to this event. The first `repeated` records were duplicates, and were not appended again.
    void noteStored(const AppendResult& stored, std::int64_t repeated)
    {
        offsets = stored.offsets;
        bytes = stored.writtenBytes;
        payloads.erase(payloads.begin(),
                       payloads.begin()
                           + static_cast<std::ptrdiff_t>(std::min<std::int64_t>(repeated, std::ssize(payloads))));
        const WrittenBatches sent = std::exchange(batches, stored.batches);
        batches.uncompressedBytes = batches.count > 0 ? sent.uncompressedBytes : 0;
        batches.copiedRecords = sent.copiedRecords;
    }
};

/// A fetch has found nothing, and waits.
struct FetchWaits {
    Offset offset = 0;
    Milliseconds maxWait{0};
};

struct Fetched {
    OffsetRange offsets; ///< From where this fetch started to where the next fetch starts.
    std::int64_t count = 0;
    std::int64_t limit = 0;
    bool fromCommit = false; ///< The request named no offset.
    bool isByMember = false;
    bool isHeldBack = false;   ///< The fetch found nothing, because a transaction is open.
    std::string clientId = {}; ///< Empty for a consumer that is worked by hand in the window.
    std::int64_t markers = 0;  ///< How many of the offsets are markers.
    Isolation isolation = Isolation::ReadCommitted;
};

struct Committed {
    std::optional<Offset> before;
    Offset offset = 0;
    bool isReset = false;
    bool isTransactional = false;
};

struct GroupCreated {};
struct GroupDeleted {
    bool isShareGroup = false;
};

/// What a group's coordinator did.
struct Rebalanced {
    group::Change change;
    std::shared_ptr<const GroupDescription> group
        = {}; ///< Set when a generation begins, or the group becomes stable or has a new target.
};
/// What one of the app's own group members did. The coordinator may not know about it.
struct MemberNews {
    enum class Kind {
        Started,
        Stopped,
        Restarts,
        Reconfigured,
        Crashed,
        Froze,
        Thawed,
        Slowed,
        GaveUp,
        Rejoined,
        Revoked,
        Lost,
        PollTimedOut,
        Fenced,
        Refused,
        OutOfOrder,
        Hosted,
        Unhosted,
        Expired,
        PolledNothing,
        CommittedNothing
    };
    Kind kind;
    std::string member;
    std::string detail = {};     ///< Partitions, a time or a reason, as text.
    std::int64_t partitions = 0; ///< How many partitions `detail` names.
    group::Type protocol = group::Type::Classic;
    bool isStatic = false;
};

// What happens to a log of segments.
struct PartitionsAdded {
    int before = 0;
    int count = 0;
};
struct SettingsChanged {
    SettingChanges changes;
};
struct Converted {
    std::int64_t records = 0;
    std::int64_t bytesBefore = 0;
    std::int64_t bytesAfter = 0;
    SettingChanges settings;
};
/// Somebody asked for a new segment. A roll that an append causes is reported in Appended.
struct Rolled {
    OffsetRange closed; ///< Empty if the active segment had no records, and so was not closed.
};
struct Expired {
    OffsetRange offsets;
    std::int64_t segments = 0;
    std::int64_t records = 0;
    std::int64_t bytes = 0;
    ExpiryCause cause = ExpiryCause::Time;
    bool hasLimit = true;
};
struct Compacted {
    std::shared_ptr<const CompactionReport> report;
};
struct Found {
    std::shared_ptr<const Lookup> lookup;
};
struct Corrupted {
    Corruption corruption;
    std::string story;
    Offset segment = 0; ///< The base offset of the damaged segment.
};

// What happens among brokers.

struct BrokerChanged {
    BrokerAct act;
    BrokerInfo broker;
    bool isNew = false;
};

struct BrokersConfigured {
    BrokerSettings before;
    BrokerSettings settings;
};

struct ReplicasAdded {
    int before = 0;
    int count = 0;
};

struct Reassigned {
    enum class Kind { Began, Finished, Cancelled };
    Kind kind;
    ReplicaPlacement placement; ///< As it was during the move.
};

/// What the replica on `broker` did, or what was decided about it, and the partition's state afterwards.
struct Replicated {
    enum class Kind {
        Noted, ///< Only the numbers are new. There is nothing to narrate.
        Copied,
        Cut,
        WatermarkMoved,
        Joined,
        FellBehind,
        Left,
        Leaderless,
        Elected,
        ElectedEligible,
        ElectedUnclean,
        ElectedPreferred
    };

    Kind kind;
    int broker = 0;
    OffsetRange offsets; ///< In an election: the offsets below the high watermark that were lost.
    Leadership state;
    int minInSync = 1;
    LogEnds ends;
    LeaderEpochs epochs = {}; ///< The epochs in the new leader's log.

    [[nodiscard]] bool isElection() const { return kind >= Kind::Elected; }
};

/// The result of one write, as its producer sees it. Emitted where replication or retries can affect the write.
struct ProduceOutcome {
    enum class Kind {
        Waiting,
        Acknowledged,
        Repeat,  ///< Acknowledged, and not appended: the log had it already.
        Refused, ///< The write was not appended.
        Failed,  ///< The write was appended, but not acknowledged.
        Unheard  ///< The acknowledgement was lost on its way.
    };

    Kind kind;
    std::uint64_t ticket = 0; ///< The same in each event about this write.
    Acks acks = Acks::All;
    OffsetRange offsets = {};
    int epoch = 0; ///< The leader epoch in which the records were appended.
    std::optional<Error> error = {};
    bool isRetry = false;
    bool isIdempotent = false;
    bool hasWaited = false;
};

/// What the transaction coordinator has decided. Its markers are Appended events of the broker's own.
struct TransactionChanged {
    enum class Kind {
        Began,
        Committed,
        Aborted,
        TimedOut,
        Replaced, ///< It was aborted, because a new producer has started with the same id.
        AbortedByOperator,
        Orphaned, ///< It was aborted, because the coordinator knows nothing of it. It has no id.
    };
    Kind kind;
    std::string id;
    TransactionMetadata transaction; ///< As it is afterwards.
};

/// What has happened to some records of one partition, in a share group.
struct Delivery {
    enum class Kind {
        Acquired,
        Accepted,
        Released,
        Rejected,
        Renewed,
        LockExpired,
        LockLost, ///< The partition has a new leader, which does not know the old leader's locks.
        Reset,    ///< The group starts again at `offsets.first`.
    };
    Kind kind;
    OffsetRange offsets;
    std::string worker = {};                    ///< The client id of the worker that holds them, or held them.
    RecordState state = RecordState::Available; ///< As it is afterwards.
    int deliveryCount = 0;
    Offset startOffset = 0; ///< As it is afterwards.
    Milliseconds lockDuration{0};

    /// Whether the records were archived because they had been delivered as often as the group allows.
    [[nodiscard]] bool hasReachedLimit() const { return state == RecordState::Archived && kind != Kind::Rejected; }
};

/// What has happened to a share group, or to one of its workers.
struct WorkerNews {
    enum class Kind {
        // What the broker knows.
        GroupOpened,
        GroupConfigured,
        Joined,
        Left,
        SessionExpired,
        // What only the app's own workers know.
        Started,
        Stopped,
        Crashed,
        Froze,
        Thawed,
        Slowed,
        FoundNothing,
        TooLate, ///< It has done its work, but its lock had run out.
    };
    Kind kind;
    std::string worker = {};
    std::string detail = {}; ///< Settings, a time or an offset, as text.
};

/// What one of the app's own services did.
struct ServiceNews {
    enum class Kind {
        Added,
        Removed,
        Started,
        Stopped,
        Crashed,
        Froze,
        Thawed,
        Fenced,
        Failed,
        Restoring,
        Restored,
        Late,
        Mailed
    };
    Kind kind;
    std::string instance;
    std::string detail = {}; ///< What it was doing, what that costs, or a reason, as text.
    std::int64_t count = 0;
};

/// The teaching producer holds records back, to send more of them in one batch.
struct Lingering {
    std::int64_t records = 0;
    Milliseconds linger{0};
};

// What happens inside a consumer. A broker never sees this, so only the teaching consumers emit these events.
struct Sought {
    std::optional<Offset> before;
    Offset position = 0;
    bool wasOutOfRange = false; ///< `auto.offset.reset` moved the position.
    bool toLatest = false;
};
/// Why a consumer crashed without a command to do so.
struct Mishap {
    enum class Cause { BeforeProcessing, AfterProcessing, Poison };
    Cause cause;
    Offset offset = 0;
};
struct Crashed {
    std::optional<Offset> position;
    std::optional<Offset> committed;
    Offset readFrom = 0; ///< The consumer had read every record from here to its position.
    std::optional<Mishap> mishap = {};
    bool skipsDuplicates = false;
    bool hasProcessedAhead = false; ///< It processed records after the commit, perhaps before an earlier crash or seek.
    bool needsReset = false;        ///< `auto.offset.reset` decides where the consumer restarts.
};
/// Emitted only when processing a read was unusual, for example with duplicates. The integers count records.
struct Processed {
    std::int64_t repeated = 0;
    std::int64_t skipped = 0;
    std::int64_t deadLetters = 0;
    std::optional<double> total;
};
/// A consumer's setting changed. If the event has no group, the setting is the producer's.
struct Configured {
    std::string change;      ///< Such as "commits after processing".
    std::string consequence; ///< One sentence.
};
struct PaceChanged {
    bool isProducer = false;
    int perSecond = 0; ///< 0: stopped.
    bool commits = false;
};

/// Something on disk is not as it should be.
struct Problem {
    std::string text;
};
/// A Kafka client has sent a request, or disconnected. The details are in teaching/inspect/traffic.h.
struct Spoke {};

/// The current offsets of a topic on a real cluster. We do not see the single writes and commits that led to them.
struct Surveyed {
    std::map<int, Offset> ends; ///< By partition.
    std::map<std::string, std::map<int, Offset>> commits;
};
/// A real cluster, or one of its brokers, has stopped answering. An empty `problem` means that all answer again.
struct Reached {
    std::string problem;
    std::optional<int> broker = {}; ///< If set, the event says that this broker joined or left the cluster.
    bool hasLeft = false;
};

/// A request or a command failed, and changed nothing.
struct Refused {
    std::string request;
    std::string reason;
};

} // namespace event

struct Event {
    using What = std::variant<event::TopicCreated, event::TopicDeleted, event::TopicLoaded, event::Appended,
                              event::Fetched, event::Committed, event::GroupCreated, event::GroupDeleted, event::Sought,
                              event::Crashed, event::PaceChanged, event::Problem, event::Refused, event::Processed,
                              event::Configured, event::SettingsChanged, event::Converted, event::Rolled,
                              event::Expired, event::Compacted, event::Found, event::Corrupted, event::Lingering,
                              event::FetchWaits, event::Rebalanced, event::MemberNews, event::PartitionsAdded,
                              event::BrokerChanged, event::BrokersConfigured, event::ReplicasAdded, event::Reassigned,
                              event::Replicated, event::ProduceOutcome, event::Spoke, event::Surveyed, event::Reached,
                              event::TransactionChanged, event::ServiceNews, event::Delivery, event::WorkerNews>;

    Origin origin = Origin::Broker;
    TopicPartition where; ///< The topic is empty if the event concerns the whole data folder.
    std::optional<std::string> group;
    What what;
    bool isOneOfSeveral = false; ///< The topic has several partitions, and the event concerns the one in `where`.
    bool hasVisibleFiles = true; ///< If false, the sentence about this event cannot point to a file.

    template <class Kind>
    [[nodiscard]] const Kind* as() const
    {
        return std::get_if<Kind>(&what);
    }
    /// Whether the event is about one partition, and not about a whole topic or group.
    [[nodiscard]] bool concernsOnePartition() const
    {
        return as<event::Appended>() || as<event::Fetched>() || as<event::FetchWaits>() || as<event::Committed>()
               || as<event::Sought>() || as<event::Crashed>() || as<event::Processed>() || as<event::Rolled>()
               || as<event::Expired>() || as<event::Compacted>() || as<event::Found>() || as<event::Corrupted>()
               || as<event::TopicLoaded>() || as<event::Replicated>() || as<event::ProduceOutcome>()
               || as<event::Reassigned>() || as<event::Delivery>() || (as<event::Problem>() && where.partition > 0);
    }
    /// Whether this is the append of a marker, or one to an internal topic. Its cause has an event of its own.
    [[nodiscard]] bool isBookkeeping() const { return origin == Origin::Broker && as<event::Appended>(); }
    /// Whether the event is only for charts and lists, and is not narrated.
    [[nodiscard]] bool isSilent() const
    {
        using Kind = event::ProduceOutcome::Kind;
        if (const auto* told = as<event::ProduceOutcome>())
            return told->kind == Kind::Waiting || told->kind == Kind::Refused
                   || (told->kind == Kind::Acknowledged && !told->hasWaited && !told->isRetry);
        if (const auto* change = as<event::TransactionChanged>())
            return change->kind == event::TransactionChanged::Kind::Began && origin != Origin::Window;
        if (const auto* news = as<event::WorkerNews>(); news && !isOutside(origin)) // Started and Stopped say the same.
            return news->kind == event::WorkerNews::Kind::Joined || news->kind == event::WorkerNews::Kind::Left;
        return as<event::Spoke>() || as<event::Surveyed>()
               || (as<event::Replicated>() && as<event::Replicated>()->kind == event::Replicated::Kind::Noted);
    }
};

/// Called for each event, in the middle of the work that causes it. The sink must not call back into the cluster.
using EventSink = std::function<void(const Event&)>;

} // namespace minikafka

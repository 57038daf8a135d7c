// The window's consumer: an application on top of a Consumer (kafka/client/consumer.h). It processes records
// (processing.h), notes the results in a ledger (ledger.h), and can crash. There are two ways to run it:
//
//   assigned   It reads one partition, on a command or at a steady rate. Processing takes no time.
//   member     It subscribes, and a PollLoop drives it. Processing takes time, so that a class can watch it.
#pragma once

#include "core/kafka/client/poll_loop.h"
#include "core/teaching/actors/pacer.h"
#include "core/teaching/actors/processing.h"

namespace minikafka {

/// Of an assigned consumer.
struct ConsumerState {
    std::optional<Offset> position; ///< None before the first read, and after a crash.
    Offset readFrom = 0;            ///< It has read every record from here to its position. A seek can skip records.
    int perSecond = 0;
    bool commitsByItself = false;
    ConsumerSettings settings = {};
};

/// What the members of one group share.
struct MemberContext : ClientContext {
    std::string group;
    MemberSettings settings = {};
    /// The group's ledger for a partition. All members write to it, as they would to one database.
    std::function<Ledger&(const TopicPartition&)> ledgerOf = {};
    std::function<void(const TopicPartition&, const Record&, bool isRepeat)> onProcessed = {};
};

class TeachingConsumer : public std::enable_shared_from_this<TeachingConsumer> {
public:
    static constexpr std::int64_t maxRecordsPerRead = 10'000;
    enum class Health { Running, Frozen, Crashed, Stopped };

    /// An assigned consumer.
    TeachingConsumer(ClientContext context, TopicPartition where, std::string group);
    /// A member. `context` must outlive it.
    TeachingConsumer(const MemberContext& context, std::string name, std::vector<std::string> topics);

    /// Forgets all positions, and sends nothing. A member stays dead. An assigned consumer restarts with its next read.
    void crash();
    /// The group's commit was moved, so a consumer that is reading this partition continues from there.
    void restartFrom(const TopicPartition& where, Offset committed);
    /// The log has lost its records from `end` on.
    void noteTruncation(const TopicPartition& where, Offset end);
    [[nodiscard]] const Consumer& client() const { return m_client; }

    // For an assigned consumer.

    /// Reads records, passes them to `show`, processes them, and commits if its settings say so.
    void read(Origin origin, std::int64_t maxRecords, const std::function<void(const RecordBatches&)>& show,
              Reply<void> done);
    void commit(Origin origin, Reply<void> done);
    void seek(Origin origin, Offset offset, Reply<void> done);
    /// Crashes, and emits an event that says what the crash will cost.
    void crash(Origin origin, Reply<void> done, std::optional<event::Mishap> mishap = {});
    /// Stops if `perSecond` is 0, or if a read or a commit fails. `commits` matters only with CommitMode::Manual.
    void keepConsuming(Origin origin, int perSecond, bool commits);
    void configure(const ConsumerSettings& settings);
    [[nodiscard]] ConsumerState state() const
    {
        return {position(), m_readFrom, m_pacer.perSecond(), m_commitsByItself, m_settings};
    }
    /// The members of the group write to this ledger too.
    [[nodiscard]] const Ledger& ledger() const { return m_ledger; }
    [[nodiscard]] Ledger& ledger() { return m_ledger; }

    // For a member.

    void start();
    /// Commits what it has processed, and leaves the group.
    void stop();
    /// Like a long pause for garbage collection: the member does nothing, and does not notice the pause afterwards.
    void setFrozen(bool isFrozen);
    /// The time for each record. With none, the group's setting applies.
    void setProcessing(std::optional<Milliseconds> time);
    /// Call this when the settings in the context have changed.
    void settingsChanged(bool needsRejoin);
    [[nodiscard]] const std::string& name() const { return m_client.membership().clientId(); }
    [[nodiscard]] Health health() const { return m_health; }
    [[nodiscard]] bool isAlive() const { return m_health == Health::Running || m_health == Health::Frozen; }
    [[nodiscard]] Milliseconds processing() const { return m_ownProcessing.value_or(m_shared->settings.processing); }
    [[nodiscard]] bool isSlowed() const { return m_ownProcessing.has_value(); }
    [[nodiscard]] const PollLoop& loop() const { return *m_loop; }
    [[nodiscard]] PollLoop& loop() { return *m_loop; }

private:
    [[nodiscard]] std::optional<Offset> position() const { return m_client.position(m_where); }
    void report(Origin origin, Event::What what) { m_context.events({origin, m_where, m_group, std::move(what)}); }
    void jumpTo(Offset offset);
    /// Asks the broker for the group's commit and for the ends of the log, and then calls `next`.
    void withCommitted(Reply<void> done, std::function<void(const CommittedResponse&, const Reply<void>&)> next);
    /// A Reply that calls `next`, unless the step failed or this consumer has crashed in the meantime.
    Reply<void> andThen(Reply<void> done, std::function<void(const Reply<void>&)> next);
    void processRead(Origin origin, const FetchResponse& fetched, const Reply<void>& done);
    void sendDeadLetters(Origin origin, const std::vector<Record>& letters, const Reply<void>& done);
    void commitIfMoved(Origin origin, const Reply<void>& done);
    void armCommitTimer();
    void consumeDue(std::int64_t count);
    void processSlowly();

    ClientContext m_context;
    std::string m_group;
    Consumer m_client{m_context.cluster, m_context.events, m_group};

    // For an assigned consumer.
    TopicPartition m_where;
    Offset m_readFrom = 0;
    bool m_commitsByItself = false;
    ConsumerSettings m_settings;
    Ledger m_ledger;
    int m_crashes = 0;
    std::int64_t m_reads = 0;
    Pacer m_pacer{m_context.clock, [this](std::int64_t count) { consumeDue(count); }};
    Timer m_commitTimer;

    // For a member.
    const MemberContext* m_shared = nullptr;
    std::optional<PollLoop> m_loop;
    Health m_health = Health::Running;
    std::optional<Milliseconds> m_ownProcessing;
    Timer m_processingTimer;
};

} // namespace minikafka

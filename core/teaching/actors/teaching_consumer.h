// The window's consumer, and the second of Kafka's two cursors.
//
//   committed offset   The broker's. It is on disk, and it is where the group starts after a crash.
//   position           The consumer's own. It is a variable in memory: m_position, below.
//
// Consuming moves the position. Committing copies the position to the broker. A crash forgets the position, so
// whatever lay between the two cursors is delivered again. That is all there is to "at least once".
//
// Each read is followed by processing (processing.h), and perhaps by a commit (consumer_settings.h).
#pragma once

#include "core/teaching/actors/pacer.h"
#include "core/teaching/actors/processing.h"

namespace minikafka {

struct ConsumerState {
    std::optional<Offset> position; ///< None before the first read, and after a crash.
    Offset readFrom = 0;            ///< It has read all from here to its position. A seek may skip what lies before.
    int perSecond = 0;
    bool commitsByItself = false;
    ConsumerSettings settings = {};

    bool operator==(const ConsumerState&) const = default;
};

class TeachingConsumer : public std::enable_shared_from_this<TeachingConsumer> {
public:
    static constexpr std::int64_t maxRecordsPerRead = 10'000;

    TeachingConsumer(Cluster& cluster, Clock& clock, const EventSink& events, TopicPartition where, std::string group);

    void consume(Origin origin, std::int64_t maxRecords, Reply<void> done);
    /// The same, and hands over what it read.
    void read(Origin origin, std::int64_t maxRecords, const std::function<void(const RecordSet&)>& show,
              Reply<void> done);
    void commit(Origin origin, Reply<void> done);
    void seek(Origin origin, Offset offset, Reply<void> done);
    void crash(Origin origin, Reply<void> done);
    /// With `perSecond` 0 it stops. It also stops, and says why, if a read or a commit fails. `commits` matters only
    /// to a consumer that would otherwise commit by hand.
    void keepConsuming(Origin origin, int perSecond, bool commits);
    void configure(const ConsumerSettings& settings);

    /// Somebody reset the group's commit, so a running consumer starts again from there.
    void restartFrom(Offset committed);

    [[nodiscard]] ConsumerState state() const
    {
        return {m_position, m_readFrom, m_pacer.perSecond(), m_commitsByItself, m_settings};
    }
    [[nodiscard]] const Ledger& ledger() const { return m_ledger; }
    /// The group's members write to it too.
    [[nodiscard]] Ledger& ledger() { return m_ledger; }

private:
    void withCommitted(Reply<void> done, std::function<void(const CommittedResponse&, const Reply<void>&)> next);
    /// A Reply that carries on with `next`, unless the step failed or this consumer has crashed meanwhile.
    Reply<void> andThen(Reply<void> done, std::function<void(const Reply<void>&)> next);
    Result<Offset> findStart(Origin origin, const CommittedResponse& broker);
    void handle(Origin origin, const FetchResponse& fetched, const Reply<void>& done);
    void processAndFinish(Origin origin, const FetchResponse& fetched, const Reply<void>& done);
    void sendDeadLetters(Origin origin, const std::vector<Record>& letters, const Reply<void>& done);
    void commitIfMoved(Origin origin, const Reply<void>& done);
    void armCommitTimer();
    void die(Origin origin, std::optional<event::Mishap> mishap, Reply<void> done);
    void jumpTo(Offset position);
    void consumeDue(std::int64_t count);

    Cluster& m_cluster;
    Clock& m_clock;
    const EventSink& m_events;
    TopicPartition m_where;
    std::string m_group;
    std::optional<Offset> m_position;
    Offset m_readFrom = 0;
    bool m_commitsByItself = false;
    ConsumerSettings m_settings;
    Ledger m_ledger;
    int m_crashes = 0;
    std::int64_t m_reads = 0;
    Pacer m_pacer;
    Timer m_commitTimer;
};

} // namespace minikafka

// The window's consumer, and the second of Kafka's two cursors.
//
//   committed offset   The broker's. It is on disk, and it is where the group starts after a crash.
//   position           The consumer's own. It is a variable in memory: m_position, below.
//
// Consuming moves the position. Committing copies the position to the broker. A crash forgets the position, so
// whatever lay between the two cursors is delivered again. That is all there is to "at least once".
#pragma once

#include "core/client/pacer.h"
#include "core/cluster/cluster.h"

namespace minikafka {

struct ConsumerState {
    std::optional<Offset> position; ///< None before the first read, and after a crash.
    Offset readFrom = 0;            ///< It has read all from here to its position. A seek may skip what lies before.
    int perSecond = 0;
    bool commitsByItself = false;

    bool operator==(const ConsumerState&) const = default;
};

class TeachingConsumer : public std::enable_shared_from_this<TeachingConsumer> {
public:
    static constexpr std::int64_t maxRecordsPerRead = 10'000;

    TeachingConsumer(Cluster& cluster, Clock& clock, const EventSink& events, TopicPartition where, std::string group);

    void consume(Origin origin, std::int64_t maxRecords, Reply<void> done);
    void commit(Origin origin, Reply<void> done);
    void seek(Origin origin, Offset offset, Reply<void> done);
    void crash(Origin origin, Reply<void> done);
    /// With `perSecond` 0 it stops. It also stops, and says why, if a read or a commit fails.
    void keepConsuming(Origin origin, int perSecond, bool commits);

    /// Somebody reset the group's commit, so a running consumer starts again from there.
    void restartFrom(Offset committed);

    [[nodiscard]] ConsumerState state() const
    {
        return {m_position, m_readFrom, m_pacer.perSecond(), m_commitsByItself};
    }

private:
    void withCommitted(Reply<void> done, std::function<void(const CommittedResponse&, const Reply<void>&)> next);
    void jumpTo(Offset position);
    void consumeDue(std::int64_t count);

    Cluster& m_cluster;
    const EventSink& m_events;
    TopicPartition m_where;
    std::string m_group;
    std::optional<Offset> m_position;
    Offset m_readFrom = 0;
    bool m_commitsByItself = false;
    Pacer m_pacer;
};

} // namespace minikafka

// The part of a producer that waits for acknowledgements, and sends again when one does not come.
//
// Like Kafka's send(), it returns as soon as the records are on their way. What it hears later is an
// event::ProduceOutcome. It sends again in two cases, and in both it cannot know whether the first attempt is in the
// log: the leader changed while it waited, or the acknowledgement was lost. Only if it is idempotent can the leader
// tell.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/client/producer.h"

#include <list>
#include <map>

namespace minikafka {

/// Must be owned by a shared_ptr.
class Sender : public std::enable_shared_from_this<Sender> {
public:
    /// How long it waits for an acknowledgement that was lost. Kafka's `request.timeout.ms` is 30 s.
    static constexpr Milliseconds patience{2'000};

    Sender(Cluster& cluster, Clock& clock, const EventSink& events);

    /// Fails if all of it is refused at once.
    Result<void> send(Origin origin, ProducerRecords request, bool isIdempotent);

    /// The next acknowledgement will not arrive.
    void loseNextAck() { m_losesNextAck = true; }
    [[nodiscard]] bool losesNextAck() const { return m_losesNextAck; }

private:
    using Request = std::shared_ptr<const ProducerRecords>;

    Result<void> sendFirst(Origin origin, ProducerRecords request, bool isIdempotent);
    /// Fails if it is refused at once.
    Result<void> attempt(Origin origin, const Request& request, bool isRetry);
    void hear(const Request& request, const Result<RecordMetadata>& answer);
    void retry(const Request& request);

    Cluster& m_cluster;
    Clock& m_clock;
    const EventSink& m_events;
    int m_stickyPartition = 0;
    bool m_losesNextAck = false;
    std::map<int, ProducerStamp> m_next; ///< By partition.
    std::list<Timer> m_retries;
};

} // namespace minikafka

// The part of a producer that waits for acknowledgements, and sends again when one does not come.
//
// Like Kafka's send(), it returns as soon as the records are on their way. The result comes later, as an
// event::ProduceOutcome. The sender retries in two cases: the leader changed while it waited, or the acknowledgement
// was lost. In both cases it cannot know whether the first attempt is in the log. The leader can recognise the
// duplicate only if the producer is idempotent.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/client/producer.h"

#include <list>

namespace minikafka {

/// Must be owned by a shared_ptr.
class Sender : public std::enable_shared_from_this<Sender> {
public:
    /// How long the sender waits for a lost acknowledgement before it retries. Kafka's `request.timeout.ms` is 30 s.
    static constexpr Milliseconds patience{2'000};

    explicit Sender(ClientContext context) : m_context(context) {}

    /// Fails only if every record is refused immediately.
    Result<void> send(Origin origin, ProducerRecords request, bool isIdempotent);

    /// From now on, every write belongs to a transaction of this producer. Its sequence numbers start again at 0.
    void setIdentity(TransactionalIdentity identity);

    /// Calls `done` when no write waits for its answer any more. It gets the first failure since the last flush.
    void flush(Reply<void> done);

    /// Simulates a fault: the next acknowledgement will not arrive.
    void loseNextAck() { m_losesNextAck = true; }
    [[nodiscard]] bool losesNextAck() const { return m_losesNextAck; }

private:
    using Request = std::shared_ptr<const ProducerRecords>;

    Result<void> sendFirst(Origin origin, ProducerRecords request, bool isIdempotent);
    /// Fails if the request is refused immediately.
    Result<void> attempt(Origin origin, const Request& request, bool isRetry);
    void hear(const Request& request, const Result<RecordMetadata>& answer);
    void retry(const Request& request);
    void settle(const Result<void>& outcome);

    ClientContext m_context;
    int m_stickyPartition = 0;
    bool m_losesNextAck = false;
    std::optional<TransactionalIdentity> m_identity;
    std::map<TopicPartition, ProducerStamp> m_next; ///< The producer id and the next sequence number.
    std::int64_t m_unanswered = 0;
    Result<void> m_outcome;
    std::vector<Reply<void>> m_flushes;
    std::list<Timer> m_retries;
};

} // namespace minikafka

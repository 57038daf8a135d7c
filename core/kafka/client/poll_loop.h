// The loop that every member of a group runs around its Consumer:
//
//     forever:  poll (and take part in any rebalance),  let the application process the records,  commit
//
// Beside the loop, a heartbeat goes out each second. A heartbeat proves that the process is alive, but not that the
// loop makes progress. So the heartbeat also watches the loop, and leaves the group if one batch takes longer than
// max.poll.interval.ms. Kafka uses two threads for this. We use timers, so that a run can be repeated exactly.
#pragma once

#include "core/kafka/client/consumer.h"

#include <deque>

namespace minikafka {

class PollLoop {
public:
    struct Application {
        /// Owns the loop. The loop keeps it alive while it works, and ignores late replies once it is gone.
        std::weak_ptr<void> owner;
        /// Records are ready. The application calls take() for some of them, now or later, and then proceed().
        std::function<void()> onRecords;
        /// The member was refused, or has no topic left. The application must close() the loop.
        std::function<void()> onEnd;
        /// A poll has passed these offsets after its last record. They are markers, aborted records or gaps.
        std::function<void(const TopicPartition&, OffsetRange)> onPassed;
    };

    struct PolledRecord {
        TopicPartition where;
        Record record;
        Offset readFrom = 0; ///< The offset after the previous record. Compaction may have left a gap here.
    };

    /// Subscribes the consumer.
    PollLoop(Consumer& consumer, ClientContext context, Membership::Options member);

    /// Joins the group at once.
    void start(Application application);
    /// Commits the records that were taken, and leaves the group, so that the other members take over at once.
    void close();
    /// Ends without sending anything. The group notices when the session times out.
    void abort();
    /// While it is suspended, the loop does nothing and sends no heartbeat.
    void suspend() { halt(State::Suspended); }
    void resume();

    [[nodiscard]] std::int64_t batchSize() const { return m_batchSize; }
    [[nodiscard]] std::int64_t recordsLeft() const { return std::ssize(m_batch); }
    [[nodiscard]] std::int64_t recordsTaken() const { return m_batchSize - recordsLeft(); }
    /// The next record of the batch, which must exist.
    PolledRecord take();
    /// Calls `onRecords` if records are left, and otherwise starts the next round.
    void proceed();

    // These two send no request themselves, so it is safe to call them from an event handler.
    void restartFrom(const TopicPartition& where, Offset committed);
    void dropTopic(const std::string& topic);

private:
    enum class State { Running, Suspended, Ended };

    void runRound();
    void nextRoundIn(Milliseconds delay);
    void takeRebalanceStep();
    void poll();
    void commit(std::function<void()> next);
    /// Removes the matching records from the batch, and moves the positions back so that they are read again.
    void giveBack(const std::function<bool(const PolledRecord&)>& matches);
    void heartbeat();
    void halt(State state);

    Consumer& m_consumer;
    ClientContext m_context;
    Application m_application;
    State m_state = State::Running;
    std::deque<PolledRecord> m_batch;
    std::int64_t m_batchSize = 0;
    Milliseconds m_polledAt{0};
    Milliseconds m_stepDue{0};
    bool m_isCommitting = false;
    bool m_hasFailedToCommit = false; ///< The next heartbeat tries again.
    Timer m_roundTimer;
    Timer m_heartbeatTimer;
};

} // namespace minikafka

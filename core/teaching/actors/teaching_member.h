// One of the window's consumers that shares a topic with others. It is the loop that every Kafka consumer runs:
//
//     for ever:  poll (and there take part in any rebalance),  process the records,  commit
//
// Beside it, a heartbeat goes out each second. That tells the coordinator that the process lives, but not that the loop
// gets anywhere. So the heartbeat also watches the loop, and leaves the group if a batch outlasts max.poll.interval.ms.
#pragma once

#include "core/kafka/client/membership.h"
#include "core/kafka/client/positions.h"

#include <deque>

namespace minikafka {

/// What the members of one group have in common.
struct MemberContext {
    Cluster& cluster;
    Clock& clock;
    const EventSink& events;
    std::string group;
    MemberSettings settings = {};
    /// The work: it is given each record as that is finished, with the offsets before it that hold none.
    std::function<void(const TopicPartition&, const Record&, OffsetRange gap)> process = {};
};

class TeachingMember : public std::enable_shared_from_this<TeachingMember> {
public:
    enum class Health { Running, Frozen, Crashed, Stopped };

    TeachingMember(const MemberContext& context, std::string name, std::vector<std::string> topics);

    /// It joins at once.
    void start();
    /// Commits what it has processed, and says goodbye, so the others take over at once.
    void stop();
    /// It says nothing. The group finds out when its session runs out.
    void crash();
    /// As in a long pause of its process: it does nothing and sends nothing, and then carries on as if nothing had
    /// been.
    void setFrozen(bool isFrozen);
    /// With none, it takes as long as the others.
    void setProcessing(std::optional<Milliseconds> time);

    // These three only set things in train, so they may be called from an event.
    void settingsChanged(bool needsRejoin);
    void restartFrom(const TopicPartition& where, Offset committed);
    void dropTopic(const std::string& topic);

    [[nodiscard]] const std::string& name() const { return m_membership.clientId(); }
    [[nodiscard]] Health health() const { return m_health; }
    [[nodiscard]] const Membership& membership() const { return m_membership; }
    [[nodiscard]] const Positions& positions() const { return m_positions; }
    [[nodiscard]] Milliseconds processing() const { return m_ownProcessing.value_or(m_context.settings.processing); }
    [[nodiscard]] bool isSlowed() const { return m_ownProcessing.has_value(); }
    /// Of the last poll's records: how many it has processed, and how many there are. Both are 0 between batches.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> progress() const;

private:
    struct Job {
        TopicPartition where;
        Record record;
        Offset readFrom = 0; ///< Where the record before it ended.
    };

    void turn();
    void turnIn(Milliseconds delay);
    void takeProtocolStep();
    void poll();
    void commit(std::function<void()> next);
    void processSome();
    void processSoon();
    /// Puts the positions back to the first of these that is still to do, and drops them.
    void giveBack(const std::function<bool(const Job&)>& which);
    void beat();
    void beatSoon();
    void halt(Health health);
    void tell(event::MemberNews::Kind kind, std::string detail = {}) const;

    const MemberContext& m_context;
    Membership m_membership;
    Positions m_positions;
    Health m_health = Health::Running;
    std::optional<Milliseconds> m_ownProcessing;
    std::deque<Job> m_batch;
    std::int64_t m_batchSize = 0;
    Milliseconds m_polledAt{0};
    Milliseconds m_stepDue{0};
    bool m_isCommitting = false;
    bool m_hasFailedToCommit = false; ///< It tries again with the next heartbeat.
    Timer m_turnTimer;
    Timer m_workTimer;
    Timer m_beatTimer;
};

} // namespace minikafka

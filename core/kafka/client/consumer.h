// The consumer, shaped like Kafka's KafkaConsumer. Either you assign() partitions to it, or it subscribe()s to topics
// and its group assigns them. For each of its partitions there are two offsets:
//
//   committed offset   Belongs to the broker. It is on disk, and the group starts there after a crash.
//   position           Belongs to the consumer. It is only a variable in memory.
//
// Polling moves the position. Committing copies the position to the broker. A crash forgets the position, so the
// records between the two offsets are delivered again. That is why delivery is "at least once".
#pragma once

#include "core/kafka/client/membership.h"

namespace minikafka {

/// The records that one poll read from one partition.
struct Polled {
    TopicPartition where;
    FetchResponse fetched;
};

class Consumer {
public:
    using Offsets = std::map<TopicPartition, Offset>;

    Consumer(Cluster& cluster, const EventSink& events, std::string group, const ConsumerConfig& config = {})
        : m_cluster(cluster)
        , m_events(events)
        , m_group(std::move(group))
        , m_config(config)
    {
    }
    Consumer(const Consumer&) = delete;
    Consumer& operator=(const Consumer&) = delete;
    ~Consumer() { stopWaiting(); }

    void configure(const ConsumerConfig& config) { m_config = config; }
    [[nodiscard]] const ConsumerConfig& config() const { return m_config; }

    /// Reads exactly these partitions from now on. A new one starts at the group's commit: that is how one consumer
    /// continues the work of another.
    void assign(const group::Partitions& partitions);
    [[nodiscard]] std::vector<TopicPartition> assignment() const;
    [[nodiscard]] bool isAssigned(const TopicPartition& where) const { return m_partitions.contains(where); }

    /// Prepares to join the group. `onChange` is called when the coordinator's answer needs a rebalanceStep().
    void subscribe(Membership::Options options, std::function<void()> onChange);
    /// Takes the next step of the membership, assigns the partitions that it then owns, and calls `onStep`.
    void rebalanceStep(const std::function<void(const Membership::Step&)>& onStep = {});
    /// Emits an event about this member.
    void report(Origin origin, event::MemberNews::Kind kind, std::string detail = {},
                std::int64_t partitions = 0) const;
    /// Only after subscribe().
    [[nodiscard]] Membership& membership() { return *m_membership; }
    [[nodiscard]] const Membership& membership() const { return *m_membership; }

    /// None until the first poll or seek of that partition.
    [[nodiscard]] std::optional<Offset> position(const TopicPartition& where) const
    {
        return isAssigned(where) ? m_partitions.at(where)->position : std::nullopt;
    }
    /// Does nothing if the partition is not assigned.
    void seek(const TopicPartition& where, Offset offset);
    /// Seeks an assigned partition to the offset that the broker has as the group's commit, for example after a reset.
    void seekToCommitted(const TopicPartition& where, Offset offset) { *m_partitions.at(where) = {offset, offset}; }

    /// Reads up to `maxRecords` in total. The partitions take turns to be first, so that a busy one cannot starve the
    /// others. This needs a cluster that answers at once, as our broker does. With a remote cluster, call the two steps
    /// below yourself.
    [[nodiscard]] std::vector<Polled> poll(Origin origin, std::int64_t maxRecords);
    /// Where reading starts: at `wanted` if that is inside the log, and otherwise where `auto.offset.reset` says.
    Result<Offset> findStart(Origin origin, const TopicPartition& where, std::optional<Offset> wanted,
                             const PartitionInfo& log) const;
    /// Reads from the position, which must be known, and moves the position past the records. The reply is empty if
    /// the position was moved while the request was on its way.
    void fetch(Origin origin, FetchRequest request, Reply<std::optional<FetchResponse>> reply);

    /// Calls `woken` once, as soon as one of the assigned partitions changes.
    void waitForRecords(std::function<void()> woken);
    void stopWaiting();
    [[nodiscard]] bool isWaiting() const { return m_wait.has_value(); }

    /// Replies with the first failure, if there is one.
    void commit(Origin origin, const Offsets& offsets, Reply<void> done);
    /// The commit counts only when that transaction is committed.
    void commitInTransaction(Origin origin, const Offsets& offsets, const TransactionalIdentity& transaction,
                             Reply<void> done) const;
    /// The last commit that this consumer has made or seen.
    [[nodiscard]] std::optional<Offset> committed(const TopicPartition& where) const
    {
        return isAssigned(where) ? m_partitions.at(where)->committed : std::nullopt;
    }
    /// The positions that differ from their last commit.
    [[nodiscard]] Offsets uncommitted() const;

private:
    struct PartitionState {
        std::optional<Offset> position;
        std::optional<Offset> committed;
        bool isFailing = false; ///< The last poll failed. Only the first failure in a row is reported.
    };

    void sendCommits(Origin origin, const Offsets& offsets, const std::optional<TransactionalIdentity>& transaction,
                     Reply<void> done) const;
    /// Leaves the position unknown while an open transaction may still change the group's commit.
    Result<void> updatePosition(Origin origin, const TopicPartition& where, PartitionState& state,
                                const PartitionInfo& log);

    Cluster& m_cluster;
    const EventSink& m_events;
    std::string m_group;
    ConsumerConfig m_config;
    std::unique_ptr<Membership> m_membership;
    int m_assignedInGeneration = -1;
    /// A request holds the state too, because its reply may arrive after the partition or the consumer is gone.
    std::map<TopicPartition, std::shared_ptr<PartitionState>> m_partitions;
    TopicPartition m_lastPolled;
    std::optional<WaitId> m_wait;
};

} // namespace minikafka

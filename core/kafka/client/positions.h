// Where a member stands in each partition that it owns, and the two things that it does with that: poll and commit.
//
// It needs a cluster that answers reads at once, as our own broker does.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/client/consumer_settings.h"

namespace minikafka {

/// One partition's part of a poll.
struct Polled {
    TopicPartition where;
    FetchResponse fetched;
};

class Positions {
public:
    struct Place {
        std::optional<Offset> next; ///< None until it has asked the broker where to start.
        std::optional<Offset> committed;
        bool isStuck = false; ///< What lies there cannot be read.
    };
    using Places = std::map<TopicPartition, Place>;

    Positions(Cluster& cluster, const EventSink& events, std::string group, Origin origin);
    Positions(const Positions&) = delete;
    Positions& operator=(const Positions&) = delete;
    ~Positions() { stopWaiting(); }

    /// Forgets the other partitions. A new one starts at the group's commit, which is how work is handed over.
    void keepOnly(const group::Partitions& owned);
    /// Up to `maxRecords` in all. The partitions take turns to be first, so that a busy one starves no other.
    [[nodiscard]] std::vector<Polled> poll(std::int64_t maxRecords, OffsetReset reset);
    /// Calls `woken` once, as soon as any of its partitions has changed.
    void wait(std::function<void()> woken);
    void stopWaiting();
    [[nodiscard]] bool isWaiting() const { return m_wait.has_value(); }

    void moveTo(const TopicPartition& where, Offset next);
    /// Somebody has reset the group.
    void restartFrom(const TopicPartition& where, Offset committed);
    [[nodiscard]] bool hasUncommitted() const;
    /// Commits each position that has moved, and answers with the first refusal.
    void commit(const group::MemberIdentity& identity, Reply<void> done);
    void commit(const group::MemberIdentity& identity, const TopicPartition& where, Offset next, Reply<void> done);

    [[nodiscard]] const Places& places() const { return *m_places; }

private:
    Result<void> findStart(const TopicPartition& where, Place& place, const PartitionInfo& log, OffsetReset reset);

    Cluster& m_cluster;
    const EventSink& m_events;
    std::string m_group;
    Origin m_origin;
    std::shared_ptr<Places> m_places = std::make_shared<Places>(); ///< A commit's answer may outlive us.
    TopicPartition m_lastRead;
    std::optional<WaitId> m_wait;
};

} // namespace minikafka

// Group members for clients that have only HTTP. curl cannot send a heartbeat while its user types, so the server keeps
// each member: it heartbeats and rejoins for it, and holds its positions. To the coordinator they are like any other.
#pragma once

#include "core/kafka/client/log_cuts.h"
#include "core/kafka/client/membership.h"
#include "core/kafka/client/positions.h"

namespace minikafka {

class HostedMembers {
public:
    static constexpr Milliseconds lifetime{300'000}; ///< After its last request.
    static constexpr std::size_t maxMembers = 1'000;

    struct Joining {
        std::string group;
        std::vector<std::string> topics;
        std::string name = {}; ///< With none, it is `http-1`, or the next such.
        MemberSettings settings = {};
    };
    /// Where a member stands, which every answer tells.
    struct Standing {
        std::string name;
        std::string group;
        bool isRebalancing = false;
        int generation = 0;
        group::Partitions owned = {};
        std::vector<Polled> polled = {};
        std::map<TopicPartition, Offset> committed = {};
    };
    /// The group may be left out, since no two hosted members have the same name.
    struct Address {
        std::string topic;
        std::string group;
        std::string name;
    };

    /// Heartbeats go by `groupClock`, which may be paused. How long a client has been away goes by `clock`.
    HostedMembers(Cluster& cluster, Clock& clock, Clock& groupClock, const EventSink& events);
    HostedMembers(const HostedMembers&) = delete;
    HostedMembers& operator=(const HostedMembers&) = delete;
    ~HostedMembers();

    /// It does not wait for members that are slow to rebalance. Until they have, it owns nothing.
    Result<Standing> join(Joining request);
    /// A poll with the `pollId` of the one before says that its answer was lost. It reads those records again.
    void poll(const Address& address, std::int64_t maxRecords, std::optional<std::int64_t> pollId,
              const WaitRequest& wait, Reply<Standing> reply);
    /// With no offset, commits each position that has moved.
    void commit(const Address& address, std::optional<std::pair<TopicPartition, Offset>> offset, Reply<Standing> reply);
    Result<Standing> leave(const Address& address);

    [[nodiscard]] bool has(const std::string& name) const { return m_members.contains(name); }
    /// Null if there is none of that name in that group.
    [[nodiscard]] const Positions* positionsOf(const std::string& group, const std::string& name) const;
    /// Answers the polls that wait.
    void finishWaiting();
    void observe(const Event& event);

private:
    class Member;
    Result<std::shared_ptr<Member>> find(const Address& address);
    void remove(const std::string& name, event::MemberNews::Kind why);
    void keepAlive(Member& member);
    /// Lets the group's hosted members learn of a rebalance now, and not with their next heartbeat.
    void prod(const std::string& group);

    Cluster& m_cluster;
    Clock& m_clock;
    Clock& m_groupClock;
    const EventSink& m_events;
    std::map<std::string, std::shared_ptr<Member>> m_members;
    int m_lastNumber = 0;
    LogCuts m_cuts;
};

} // namespace minikafka

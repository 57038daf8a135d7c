// Group members for clients that speak only HTTP. curl cannot send heartbeats while its user is typing, so the server
// runs a Consumer for each client. The server sends the heartbeats and rejoins; the client only polls and commits.
#pragma once

#include "core/kafka/client/consumer.h"
#include "core/kafka/client/truncation_detector.h"

namespace minikafka {

class HostedMembers {
public:
    static constexpr Milliseconds lifetime{300'000}; ///< A member is removed this long after its last request.
    static constexpr std::size_t maxMembers = 1'000;

    struct JoinRequest {
        std::string group;
        std::vector<std::string> topics;
        std::string name = {}; ///< If empty, the member is called `http-1`, `http-2`, …
        /// The user may be typing a commit while the group rebalances, so the positions must survive that.
        ConsumerConfig config = {.keepsPositions = true};
    };
    /// Every reply describes the member.
    struct Status {
        std::string name;
        std::string group;
        bool isRebalancing = false;
        int generation = 0;
        group::Partitions owned = {};
        std::vector<Polled> polled = {};
        Consumer::Offsets committed = {};
    };
    /// The group may be empty, because no two hosted members have the same name.
    struct Address {
        std::string topic;
        std::string group;
        std::string name;
    };

    /// Heartbeats use `groupClock`, which the user can pause. The lifetime of a member uses the clock of `context`.
    HostedMembers(ClientContext context, Clock& groupClock) : m_context(context), m_groupClock(groupClock) {}
    HostedMembers(const HostedMembers&) = delete;
    HostedMembers& operator=(const HostedMembers&) = delete;

    /// Does not wait for other members that are slow to rebalance. Until they finish, the new member owns nothing.
    Result<Status> join(JoinRequest request);
    /// A client that lost the last answer repeats its `pollId`, and gets the same records again.
    void poll(const Address& address, std::int64_t maxRecords, std::optional<std::int64_t> pollId,
              const WaitRequest& wait, Reply<Status> reply);
    /// With no offset, commits each position that has moved.
    void commit(const Address& address, std::optional<std::pair<TopicPartition, Offset>> offset, Reply<Status> reply);
    Result<Status> leave(const Address& address);

    [[nodiscard]] bool has(const std::string& name) const { return m_members.contains(name); }
    /// Null if that group has no hosted member of that name.
    [[nodiscard]] const Consumer* consumerOf(const std::string& group, const std::string& name) const;
    /// Answers the polls that are waiting.
    void finishWaiting();
    /// Call this with every event, so that the members follow deleted topics and truncated logs.
    void observe(const Event& event);

private:
    class Member;
    Result<std::shared_ptr<Member>> find(const Address& address);
    void remove(const std::string& name, event::MemberNews::Kind why);
    void keepAlive(Member& member);
    /// Lets the group's hosted members rebalance now, without waiting for their next heartbeat.
    void rebalanceNow(const std::string& group);

    ClientContext m_context;
    Clock& m_groupClock;
    std::map<std::string, std::shared_ptr<Member>> m_members;
    int m_lastNumber = 0;
    TruncationDetector m_truncations;
};

} // namespace minikafka

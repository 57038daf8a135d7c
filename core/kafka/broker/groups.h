// The broker's coordinators, one for each group that has had members. This gives them what they lack: a clock, somebody
// to carry their answers back, and a voice in Activity.
#pragma once

#include "core/kafka/api/cluster.h"
#include "core/kafka/group/coordinator.h"

#include <deque>

namespace minikafka {

class Groups {
public:
    /// `idSalt` goes into each member id, so that one from before a restart is not taken for a new member's.
    Groups(Clock& clock, const Clock& wall, group::Rules rules, std::uint32_t idSalt, const EventSink& events);

    void join(const std::string& name, group::JoinRequest request, Answer<group::JoinResponse> answer);
    void sync(const std::string& name, const group::SyncRequest& request, Answer<group::SyncResponse> answer);
    group::GroupError heartbeat(const std::string& name, const group::MemberIdentity& identity);
    group::GroupError leave(const std::string& name, const std::string& memberId);

    /// Fails with Conflict, and Kafka's name for the reason, if the group does not accept this commit.
    Result<void> checkCommit(const CommitRequest& request);
    group::GroupError errorOfCommit(const std::string& name, const group::MemberIdentity& identity);
    Result<void> checkEmpty(const std::string& name) const;

    [[nodiscard]] GroupDescription describe(const std::string& name) const;
    /// Those with a member that subscribes to it.
    [[nodiscard]] std::vector<std::string> readersOf(const std::string& topic) const;

    /// Those that have had a member.
    [[nodiscard]] std::set<std::string> names() const;
    /// The one group in which a Kafka client of that id owns the partition, if there is just one.
    [[nodiscard]] std::optional<std::string> ownerNamed(const std::string& clientId, const TopicPartition& where) const;
    /// It must be empty.
    void forget(const std::string& name) { m_groups.erase(name); }

private:
    struct Entry {
        group::Coordinator coordinator;
        std::set<std::string> topics = {}; ///< Of its members, now or when it last had any.
        Timer timer = {};
        std::string protocolType = {};
        std::map<std::string, Milliseconds> heardAt = {}; ///< By the wall clock, for each Kafka client.
    };

    [[nodiscard]] Entry* find(const std::string& name);
    void hear(Entry& entry, const std::string& memberId) const;
    void tick(const std::string& name, Entry& entry);
    /// Delivers what the coordinator has put out.
    void carry(const std::string& name, Entry& entry);
    void tell(const std::string& name, Entry& entry, const group::Change& change);

    Clock& m_clock;
    const Clock& m_wall;
    group::Rules m_rules;
    std::uint32_t m_lastId;
    const EventSink& m_events;
    std::map<std::string, Entry> m_groups;
    group::Ticket m_lastTicket = 0;
    std::map<group::Ticket, Answer<group::JoinResponse>> m_heldJoins;
    std::map<group::Ticket, Answer<group::SyncResponse>> m_heldSyncs;
    std::deque<std::function<void()>> m_deliveries;
    bool m_isDelivering = false;
};

} // namespace minikafka

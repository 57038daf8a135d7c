// The members of all groups. Each group that has had members is one group::Group (group.h), which holds the rules and
// does no I/O. This class gives each of them a clock, delivers their answers, and emits their events.
//
// It also decides a group's type. A group becomes a ConsumerGroup when a member of the newer protocol joins, and a
// ClassicGroup again when only classic members are left.
#pragma once

#include "core/kafka/api/client.h"
#include "core/kafka/group/group.h"
#include "core/kafka/group/topic_directory.h"

#include <deque>

namespace minikafka {

class GroupCoordinator {
public:
    /// `idSalt` goes into each member id, so that an id from before a restart cannot be given out again.
    GroupCoordinator(Clock& clock, const Clock& wall, group::Rules rules, std::uint32_t idSalt,
                     const group::TopicDirectory& topics, const EventSink& events)
        : m_clock(clock)
        , m_wall(wall)
        , m_rules(rules)
        , m_lastId(idSalt)
        , m_topics(topics)
        , m_events(events)
    {
    }

    // The classic protocol.
    void join(const std::string& name, group::JoinRequest request, Answer<group::JoinResponse> answer);
    void sync(const std::string& name, const group::SyncRequest& request, Answer<group::SyncResponse> answer);
    group::GroupError heartbeat(const std::string& name, const group::MemberIdentity& identity);
    group::GroupError leave(const std::string& name, const group::MemberIdentity& identity);
    // The newer one.
    group::ConsumerHeartbeatResponse heartbeat(const std::string& name, const group::ConsumerHeartbeat& request);

    /// Fails with Conflict, and Kafka's name for the reason, if the group does not accept this commit.
    Result<void> checkCommit(const CommitRequest& request);
    group::GroupError errorOfCommit(const std::string& name, const group::MemberIdentity& identity,
                                    const TopicPartition& where, bool isTransactional = false);
    /// Only a consumer group checks who asks for its commits.
    [[nodiscard]] group::GroupError errorOfOffsetFetch(const std::string& name,
                                                       const group::MemberIdentity& identity) const;
    Result<void> checkEmpty(const std::string& name) const;

    [[nodiscard]] GroupDescription describe(const std::string& name) const;
    /// The groups in which a member subscribes to the topic.
    [[nodiscard]] std::vector<std::string> subscribersOf(const std::string& topic) const;
    /// The same for all topics at once.
    [[nodiscard]] std::map<std::string, std::vector<std::string>> subscribersByTopic() const;
    /// The groups that have had a member.
    [[nodiscard]] std::set<std::string> names() const;
    /// The group for which a Kafka client with this id reads the partition. Empty unless there is exactly one.
    [[nodiscard]] std::optional<std::string> groupOf(const std::string& clientId, const TopicPartition& where) const;
    /// The group must have no members.
    void forget(const std::string& name) { m_groups.erase(name); }

    // For the users who have logged in.
    /// The client of the member that has this member id, or else this instance id. Null if there is none.
    [[nodiscard]] const group::ClientInfo* clientOf(const std::string& name,
                                                    const group::MemberIdentity& identity) const;
    /// The group and the member id of each member of that user.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> membersOf(int user) const;

private:
    struct Entry {
        std::unique_ptr<group::Group> group;
        std::set<std::string> topics = {}; ///< The members' subscriptions, or their last ones if all have left.
        Timer timer = {};
        std::string protocolType = {};
        std::map<std::string, Milliseconds> heardAt = {}; ///< Each Kafka client's last request, by the wall clock.
    };

    [[nodiscard]] Entry* find(const std::string& name)
    {
        const auto found = m_groups.find(name);
        return found == m_groups.end() ? nullptr : &found->second;
    }
    /// Null if there is no room for another group.
    Entry* findOrAdd(const std::string& name);
    [[nodiscard]] group::Group::NewId newId()
    {
        return [this](const std::string& start) { return concat(start, "-", hexadecimal(++m_lastId)); };
    }
    /// Replaces the group by one of this type, which takes over its members.
    void convert(const std::string& name, Entry& entry, group::Type type);
    void noteContact(Entry& entry, const std::string& memberId) const;
    void tick(const std::string& name, Entry& entry);
    /// Sends out the group's new answers and events, and sets its next timer.
    void deliver(const std::string& name, Entry& entry);
    /// Emits the group's new events, and queues its new answers.
    void collect(const std::string& name, Entry& entry);
    void announce(const std::string& name, Entry& entry, const group::Change& change);

    Clock& m_clock;
    const Clock& m_wall;
    group::Rules m_rules;
    std::uint32_t m_lastId;
    const group::TopicDirectory& m_topics;
    const EventSink& m_events;
    std::map<std::string, Entry> m_groups;
    std::deque<std::function<void()>> m_deliveries;
    bool m_isDelivering = false;
};

} // namespace minikafka

// The window's members of one group, and their settings. It also checks that each key's records are processed in order.
#pragma once

#include "core/teaching/actors/teaching_consumer.h"

namespace minikafka {

class TeachingGroup {
public:
    using Members = std::vector<std::shared_ptr<TeachingConsumer>>;
    static constexpr std::int64_t maxMembers = 200;

    explicit TeachingGroup(MemberContext context);
    TeachingGroup(const TeachingGroup&) = delete;
    TeachingGroup& operator=(const TeachingGroup&) = delete;

    /// With no name, the member gets the first free one of `consumer-1`, `consumer-2`, … The caller must start it.
    Result<std::shared_ptr<TeachingConsumer>> add(std::string name, const std::vector<std::string>& topics);
    /// Stops a member, and starts one with the same name and topics after `downtime`.
    void restart(TeachingConsumer& member, Milliseconds downtime);
    /// Finds a member that is running or frozen. The name "2" also finds `consumer-2`.
    Result<std::shared_ptr<TeachingConsumer>> find(const std::string& name) const;
    /// Members that have crashed or stopped stay in this list until the next add().
    [[nodiscard]] const Members& members() const { return m_members; }
    /// The members that restart() has stopped on this topic, and not yet started.
    [[nodiscard]] std::vector<std::string> restartingOn(const std::string& topic) const;

    [[nodiscard]] const MemberSettings& settings() const { return m_context.settings; }
    void configure(const MemberSettings& settings);
    /// How many records were first processed after a later record with the same key, from another partition.
    [[nodiscard]] std::int64_t outOfOrder(const std::string& topic) const
    {
        return concerns(topic) ? m_keyOrders.at(topic).outOfOrder : 0;
    }
    /// Whether the group has had members, or settings for members, on that topic.
    [[nodiscard]] bool concerns(const std::string& topic) const { return m_keyOrders.contains(topic); }
    void noteTopic(const std::string& topic) { m_keyOrders.try_emplace(topic); }
    /// Unsubscribes the members from the topic, and forgets its counts.
    void dropTopic(const std::string& topic);

private:
    struct KeyOrder {
        std::map<std::string, std::pair<TimestampMs, int>> newestByKey; ///< The timestamp and the partition.
        std::int64_t outOfOrder = 0;
    };

    struct Restart {
        std::vector<std::string> topics;
        Timer timer;
    };

    [[nodiscard]] std::set<std::string> takenNames(const GroupDescription& group) const;
    void checkKeyOrder(const TopicPartition& where, const Record& record, bool isRepeat);

    MemberContext m_context;
    Members m_members;
    std::map<std::string, Restart> m_restarts;   ///< By name.
    std::map<std::string, KeyOrder> m_keyOrders; ///< By topic.
};

} // namespace minikafka

// The window's members of one group, their settings, and what they have seen of each key.
#pragma once

#include "core/teaching/actors/ledger.h"
#include "core/teaching/actors/teaching_member.h"

namespace minikafka {

class TeachingGroup {
public:
    using Members = std::vector<std::shared_ptr<TeachingMember>>;
    static constexpr std::int64_t maxMembers = 200;

    /// `ledgerOf` gives the group's ledger for a partition. All members write to it, as to one database.
    TeachingGroup(MemberContext context, std::function<Ledger&(const TopicPartition&)> ledgerOf);
    TeachingGroup(const TeachingGroup&) = delete;
    TeachingGroup& operator=(const TeachingGroup&) = delete;

    /// With no name, it is `consumer-1`, or the first such that is free. It has yet to be started.
    Result<std::shared_ptr<TeachingMember>> add(std::string name, const std::vector<std::string>& topics);
    /// One that is running or frozen. A number stands for `consumer-` and that number.
    Result<std::shared_ptr<TeachingMember>> find(const std::string& name) const;
    /// With those that have crashed or stopped, until the next is added.
    [[nodiscard]] const Members& members() const { return m_members; }

    [[nodiscard]] const MemberSettings& settings() const { return m_context.settings; }
    void configure(const MemberSettings& settings);
    /// How many records were first processed after a later one with the same key, in another partition.
    [[nodiscard]] std::int64_t outOfOrder(const std::string& topic) const;
    /// Whether it has had members, or settings for them, on that topic.
    [[nodiscard]] bool concerns(const std::string& topic) const { return m_orders.contains(topic); }
    void noteTopic(const std::string& topic) { m_orders.try_emplace(topic); }
    /// Its members and counts no longer concern that topic.
    void dropTopic(const std::string& topic);

private:
    struct Order {
        std::map<std::string, std::pair<TimestampMs, int>> newestByKey; ///< With its partition.
        std::int64_t broken = 0;
    };

    void process(const TopicPartition& where, const Record& record, OffsetRange gap);

    MemberContext m_context;
    std::function<Ledger&(const TopicPartition&)> m_ledgerOf;
    Members m_members;
    std::map<std::string, Order> m_orders;
};

} // namespace minikafka

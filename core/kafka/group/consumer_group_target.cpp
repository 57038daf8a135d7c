// When the epoch of a consumer group rises, and how the group gets its target.
#include "core/kafka/group/consumer_group.h"

namespace minikafka::group {

std::vector<std::string> ConsumerGroup::Member::allTopics() const
{
    std::set all(topics.begin(), topics.end());
    all.insert(matchedTopics.begin(), matchedTopics.end());
    return {all.begin(), all.end()};
}

void ConsumerGroup::raiseEpoch(Change::Kind why, const std::string& clientId)
{
    const bool starts = m_assignmentEpoch == m_generation++ && !m_members.empty();
    note(why, clientId);
    m_output.changes.back().startsRebalance = starts;
}

void ConsumerGroup::matchPatterns()
{
    if (std::exchange(m_matchedRevision, m_topics.revision()) == m_topics.revision())
        return;
    std::map<std::string, std::vector<std::string>> matches{{"", {}}}; // Members mostly have the same pattern.
    for (auto& [id, member] : m_members) {
        if (const auto [found, isNew] = matches.try_emplace(member.patternText); isNew)
            std::ranges::copy_if(m_topics.names(), std::back_inserter(found->second), member.pattern);
        if (std::exchange(member.matchedTopics, matches.at(member.patternText)) != member.matchedTopics
            && m_assignmentEpoch == m_generation)
            raiseEpoch(Change::Kind::Resubscribed, {});
    }
}

void ConsumerGroup::refreshTarget()
{
    matchPatterns();
    for (const auto& [name, before] : m_assignedTopics) {
        const TopicDirectory::Entry present = m_topics.lookUp(name);
        if (present.id != before.id)
            forgetTopic(name);
        if (present != before && m_assignmentEpoch == m_generation)
            raiseEpoch(Change::Kind::Resubscribed, {});
    }
    if (m_assignmentEpoch == m_generation)
        return;

    Subscriptions subscriptions;
    PartitionCounts counts;
    m_assignedTopics.clear();
    for (const auto& [id, member] : m_members) {
        for (const std::string& name : (subscriptions[id] = {member.allTopics(), member.target}).topics) {
            if (!counts.contains(name))
                counts[name] = (m_assignedTopics[name] = m_topics.lookUp(name)).partitions;
        }
    }
    for (auto& [id, share] : assign(electAssignor(), subscriptions, counts))
        m_members.at(id).target = std::move(share);
    m_assignmentEpoch = m_generation;
    note(Change::Kind::TargetAssigned);
}

/// The topic was deleted. If there is a new one with its name, that one's partitions have no owners yet.
void ConsumerGroup::forgetTopic(const std::string& topic)
{
    const auto isOfTopic = [&](const TopicPartition& it) { return it.topic == topic; };
    std::erase_if(m_owners, [&](const auto& it) { return isOfTopic(it.first); });
    for (auto& [id, member] : m_members) {
        std::erase_if(member.revoking, isOfTopic);
        member.hasNews = std::erase_if(member.assigned, isOfTopic) > 0 || member.hasNews;
    }
}

/// The one that most members have asked for. Members that have not asked for any do not vote.
RemoteAssignor ConsumerGroup::electAssignor() const
{
    const auto votesFor = [this](RemoteAssignor assignor) {
        return std::ranges::count_if(m_members, [&](const auto& it) { return it.second.assignor == assignor; });
    };
    return votesFor(RemoteAssignor::Range) > votesFor(RemoteAssignor::Uniform) ? RemoteAssignor::Range
                                                                               : RemoteAssignor::Uniform;
}

} // namespace minikafka::group

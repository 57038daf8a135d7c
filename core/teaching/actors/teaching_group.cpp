#include "core/teaching/actors/teaching_group.h"

namespace minikafka {

using Health = TeachingConsumer::Health;

TeachingGroup::TeachingGroup(MemberContext context) : m_context(std::move(context))
{
    m_context.onProcessed = std::bind_front(&TeachingGroup::checkKeyOrder, this);
}

/// A member that has ended keeps its name until the coordinator removes it. But a static member's name is what a new
/// process needs in order to take its place.
std::set<std::string> TeachingGroup::takenNames(const GroupDescription& group) const
{
    std::set<std::string> taken;
    for (const MemberDescription& it : group.members) {
        const bool mayBeReplaced
            = m_context.settings.isStatic && !it.isOutside && it.instanceId == it.clientId
              && (m_context.settings.protocol == group::Type::Classic || it.epoch == group::awayEpoch);
        if (!mayBeReplaced)
            taken.insert(it.clientId);
    }
    for (const auto& member : m_members) {
        if (member->isAlive())
            taken.insert(member->name());
    }
    for (const auto& [name, restart] : m_restarts)
        taken.insert(name);
    return taken;
}

Result<std::shared_ptr<TeachingConsumer>> TeachingGroup::add(std::string name, const std::vector<std::string>& topics)
{
    const GroupDescription group = m_context.cluster.describeGroup(m_context.group);
    const std::set<std::string> taken = takenNames(group);
    std::erase_if(m_members, [&](const auto& it) {
        return !it->isAlive() && std::ranges::count(group.members, it->name(), &MemberDescription::clientId) == 0;
    });

    if (std::ssize(m_members) >= maxMembers)
        return fail(ErrorCode::LimitReached, "The limit is ", maxMembers, " of the window's own members in a group.");
    if (taken.contains(name))
        return fail(ErrorCode::Conflict, m_context.group, " already has a member called ", name, ".");
    for (int number = 1; name.empty(); ++number)
        name = taken.contains(concat("consumer-", number)) ? "" : concat("consumer-", number);
    if (auto valid = checkMemberName(name); !valid)
        return fail(valid.error());
    std::erase_if(m_members, [&](const auto& it) { return it->name() == name; });
    return m_members.emplace_back(std::make_shared<TeachingConsumer>(m_context, std::move(name), topics));
}

void TeachingGroup::restart(TeachingConsumer& member, Milliseconds downtime)
{
    member.stop();
    const auto startAgain = [this, name = member.name()] {
        const std::vector<std::string> topics = m_restarts.extract(name).mapped().topics;
        if (const auto added = add(name, topics))
            (*added)->start();
        else
            m_context.events({Origin::Paced,
                              {topics.front()},
                              m_context.group,
                              event::Refused{"restart member", added.error().message}});
    };
    m_restarts[member.name()] = {member.client().membership().topics(), m_context.clock.after(downtime, startAgain)};
}

std::vector<std::string> TeachingGroup::restartingOn(const std::string& topic) const
{
    std::vector<std::string> names;
    for (const auto& [name, restart] : m_restarts) {
        if (std::ranges::count(restart.topics, topic) > 0)
            names.push_back(name);
    }
    return names;
}

Result<std::shared_ptr<TeachingConsumer>> TeachingGroup::find(const std::string& name) const
{
    std::vector<std::string> names;
    for (const auto& member : m_members) {
        if (!member->isAlive())
            continue;
        if (member->name() == name || member->name() == "consumer-" + name)
            return member;
        names.push_back(member->name());
    }
    return fail(ErrorCode::NotFound, "The window runs no member \"", shortened(name, 40), "\" in ", m_context.group,
                ".", didYouMean(name, names));
}

void TeachingGroup::configure(const MemberSettings& settings)
{
    const MemberSettings before = std::exchange(m_context.settings, settings);
    const bool needsRejoin = before.assignor != settings.assignor || before.sessionTimeout != settings.sessionTimeout
                             || before.maxPollInterval != settings.maxPollInterval;
    for (const auto& member : m_members)
        member->settingsChanged(needsRejoin);
}

void TeachingGroup::checkKeyOrder(const TopicPartition& where, const Record& record, bool isRepeat)
{
    constexpr std::size_t mostKeys = 10'000;
    constexpr std::size_t longestKey = 256;
    KeyOrder& order = m_keyOrders[where.topic];
    const auto& key = record.payload.key;
    if (isRepeat || !key || key->size() > longestKey
        || (order.newestByKey.size() >= mostKeys && !order.newestByKey.contains(*key)))
        return;
    auto& newest = order.newestByKey[*key];
    if (record.timestamp < newest.first && where.partition != newest.second) {
        ++order.outOfOrder;
        m_context.events({Origin::Paced, where, m_context.group,
                          event::MemberNews{event::MemberNews::Kind::OutOfOrder, {}, shortened(*key, 40)}});
    }
    newest = std::max(newest, std::pair(record.timestamp, where.partition));
}

void TeachingGroup::dropTopic(const std::string& topic)
{
    for (auto& [name, restart] : m_restarts)
        std::erase(restart.topics, topic);
    std::erase_if(m_restarts, [](const auto& it) { return it.second.topics.empty(); });
    m_keyOrders.erase(topic);
    for (const auto& member : m_members)
        member->loop().dropTopic(topic);
}

} // namespace minikafka
